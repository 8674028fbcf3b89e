export { assessClass } from './assess.ts';
export { summariseClass } from './class-summary.ts';
export { traceStudent } from './student-trace.ts';
