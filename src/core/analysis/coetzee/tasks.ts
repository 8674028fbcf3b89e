export { precisions } from './analytic.ts';
export { classMargin, planForRanges, planStudents } from './planner.ts';
export { fitBatches } from './replicates.ts';
export { resampleSkill } from './resample-skill.ts';
export { distributionOf } from './shape.ts';
export { emPath, likelihoodSurface } from './surface.ts';
