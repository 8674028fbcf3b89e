export { classErrors } from './classes.ts';
export { informationOf } from './information.ts';
