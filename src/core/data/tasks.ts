export { exampleFile } from './example.ts';
export { readProject, writeProject } from './project.ts';
export { readParameters } from './read/parameter-file.ts';
export { readData } from './read/read-data.ts';
export { summariseClass } from './report/class-summary.ts';
export { traceStudent } from './report/student-trace.ts';
export { writeDataset } from './write/dataset-csv.ts';
export { writeMastery } from './write/mastery-csv.ts';
export { predictionPieces } from './write/predictions-csv.ts';
