export { classErrors } from './classes.ts';
export { informationOf } from './information.ts';
export { classMargin, planForRanges, planStudents } from './one-skill.ts';
export { resampleSkill } from './resampling.ts';
