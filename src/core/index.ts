/** The library. docs/library.md shows how the pieces fit together. */
export { InputError } from './errors.ts';
export type { Report, Runner } from './runner.ts';
export { inlineRunner } from './tasks.ts';

export {
  countAnswers,
  groupItemsBySkills,
  selectAnswers,
  type Counts,
  type Dataset,
  type Design,
} from './data/dataset.ts';
export { identityQ, numberedQ, PAPER_Q, type QMatrix } from './data/qmatrix.ts';
export { textFile, type ReadOptions, type SourceFile } from './data/read/options.ts';
export { readParameters, type ParameterFile } from './data/read/parameter-file.ts';
export {
  readData,
  readQMatrix,
  settled,
  type Reading,
  type ReadRequest,
  type Unsettled,
} from './data/read/read-data.ts';
export {
  reportClass,
  type ClassReport,
  type ClassReportRequest,
} from './data/report/class-report.ts';
export type { Verdict } from './data/report/verdicts.ts';
export { writeWorkbook } from './data/report/workbook.ts';
export { writeDataset } from './data/write/dataset-csv.ts';
export { writeMastery } from './data/write/mastery-csv.ts';
export { writeParameters } from './data/write/parameters-csv.ts';
export { writePredictions } from './data/write/predictions-csv.ts';

export { catalogue, findModel, resolveModel, type ModelChoice } from './models/catalogue.ts';
export { fitModel, fitPoint, type Fit, type FitRequest, type FitSettings } from './models/fit.ts';
export { PAPER_PRIORS } from './models/mcmc/priors.ts';
export type { Estimate, Switches } from './estimation/types.ts';
export type { Dimensions, Model, Tracer } from './models/model.ts';
export {
  toParameters,
  type Parameters,
  type ParameterSpec,
  type Prior,
} from './models/parameters.ts';
export { predict, type Prediction, type PredictRequest } from './models/predict.ts';
export { simulate, type Simulation, type SimulationRequest } from './models/simulate.ts';

export {
  compareModels,
  type Comparison,
  type ComparisonRequest,
  type ComparisonRow,
} from './evaluation/compare.ts';
export { checkFit, type CheckRequest, type FitCheck, type Misfit } from './evaluation/check-fit.ts';
export { scoreInterval } from './evaluation/bootstrap.ts';
export type { Metrics } from './evaluation/metrics.ts';

export { planStudents, type Plan } from './studies/planner.ts';
export { planFromData } from './studies/resampling.ts';
export { runStudy, type Study, type StudyRequest } from './studies/study.ts';
