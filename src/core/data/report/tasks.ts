export { exampleFile } from '../example.ts';
export { writeMastery } from '../write/mastery-csv.ts';
export { assessClass } from './assess.ts';
export { summariseClass } from './class-summary.ts';
export { traceStudent } from './student-trace.ts';
export { writeWorkbook } from './workbook.ts';
