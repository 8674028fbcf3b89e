export { exampleFiles } from '../example.ts';
export { writeForecasts } from '../write/forecasts-csv.ts';
export { writeMastery } from '../write/mastery-csv.ts';
export { assessClass } from './assess.ts';
export { summariseClass } from './class-summary.ts';
export { traceStudent } from './student-trace.ts';
export { writeWorkbook } from './workbook.ts';
