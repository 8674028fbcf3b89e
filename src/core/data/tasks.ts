export { readProject, writeProject } from './project.ts';
export { contentsOf } from './read/contents.ts';
export { readParameters } from './read/parameter-file.ts';
export { readData } from './read/read-data.ts';
export * from './report/tasks.ts';
export { writeDataset } from './write/dataset-csv.ts';
export { predictionPieces } from './write/predictions-csv.ts';
