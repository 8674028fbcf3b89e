export { checkFit } from './check-fit.ts';
export { readPredictions, writeFolds } from './folds-csv.ts';
export { scoreOnNewClass } from './recovery.ts';
export { forecastFold, scoreHeldOut } from './score.ts';
export { splitAnswers } from './splits.ts';
