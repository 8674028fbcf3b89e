/** The library. docs/library.md shows how the pieces fit together. */
export { InputError } from './text/errors.ts';
export type { Report, Runner } from './runner.ts';
export { inlineRunner } from './run/tasks.ts';

export {
  countAnswers,
  groupItemsBySkills,
  selectAnswers,
  type Counts,
  type Dataset,
  type Design,
} from './data/dataset.ts';
export { identityQ, numberedQ, PAPER_Q, type QMatrix } from './data/qmatrix.ts';
export { textFile, type ReadOptions, type SourceFile } from './data/read/options/options.ts';
export { readParameters, type ParameterFile } from './files/parameter-file.ts';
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
} from './analysis/report/class-report.ts';
export type { Verdict } from './analysis/report/verdicts.ts';
export { writeWorkbook } from './files/workbook.ts';
export { writeKcModel } from './files/kc-model.ts';
export { writeDataset, writeQMatrix } from './files/dataset-csv.ts';
export { writeMastery } from './files/mastery-csv.ts';
export { writeParameters } from './files/parameters-csv.ts';
export { writePredictions } from './files/predictions-csv.ts';

export { spellRecipe, type Recipe } from './models/base/recipe.ts';
export {
  catalogue,
  findModel,
  registerModel,
  resolveModel,
  type ModelChoice,
} from './models/catalogue.ts';
export { fitModel, fitPoint, type Fit, type FitRequest, type FitSettings } from './models/fit.ts';
export { PAPER_PRIORS } from './models/cdm/sampler/priors.ts';
export type { Estimate, Switches } from './inference/types.ts';
export type { Dimensions, Learner, Model, Tracer } from './models/base/model.ts';
export {
  toParameters,
  type Parameters,
  type ParameterSpec,
  type Prior,
} from './inference/parameters.ts';
export { predict, type Prediction, type PredictRequest } from './models/predict.ts';
export { simulate, type Simulation, type SimulationRequest } from './models/simulate.ts';

export {
  compareModels,
  type Comparison,
  type ComparisonRequest,
  type ComparisonRow,
} from './analysis/evaluation/compare.ts';
export {
  checkFit,
  type CheckRequest,
  type FitCheck,
  type Misfit,
} from './analysis/evaluation/check-fit.ts';
export { writeFolds } from './analysis/evaluation/folds-csv.ts';
export { splitAnswers, type Folds } from './analysis/evaluation/splits.ts';
export { parseVariant } from './analysis/evaluation/variants.ts';
export type { Metrics } from './analysis/evaluation/metrics.ts';

export type { Plan } from './analysis/planning/goal.ts';
export { planStudents } from './analysis/planning/one-skill.ts';
export { planFromData } from './analysis/planning/resampling.ts';
export { runStudy, type Study, type StudyRequest } from './analysis/coetzee/study.ts';

export { assessRule, type RuleOutcome, type RuleRequest } from './analysis/tutor/exact.ts';
export type { Rule } from './models/stopping.ts';
export { simulateRule, type SimulatedRuleRequest } from './analysis/tutor/scenario.ts';
export { replayRule, type Replay, type ReplayRequest } from './analysis/tutor/replay.ts';

export { planModel, type ModelGoal, type ModelPlan } from './analysis/planning/plan.ts';
export { analyticErrors, type ValueError } from './analysis/planning/precision.ts';
export { eachItemOnce, type StudyDesign } from './analysis/planning/design.ts';

export {
  compareSkillModels,
  type SkillComparisonRequest,
  type SkillScores,
} from './analysis/skills/compare.ts';
export { rivalsOf, underTable } from './analysis/skills/rivals.ts';
export {
  improveSkills,
  type Improvement,
  type ImproveRequest,
  type Suggestion,
} from './analysis/skills/improve.ts';
export { chooseJudge, type JudgeRequest } from './analysis/skills/judge.ts';
export { applyChange, type Change } from './analysis/skills/changes.ts';
export { readOtherColumns, type SkillModel } from './data/read/other-columns.ts';
