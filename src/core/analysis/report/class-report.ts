/** The class report from end to end, for the command and the library. The page takes the same steps. */
import { checkChoice, checkNumber, InputError } from '../../text/errors.ts';
import type { checkFit, Misfit } from '../evaluation/check-fit.ts';
import { resolveModel } from '../../models/catalogue.ts';
import { fitModel, type FitSettings } from '../../models/fit.ts';
import type { Switches } from '../../inference/types.ts';
import { withTasks, type Runner } from '../../runner.ts';
import type { Dataset } from '../../data/dataset.ts';
import type { SavedEstimate, SavedParameters } from '../../models/saved.ts';
import type { Kind } from '../../data/read/kind.ts';
import type { assessClass, Assessment } from './assess.ts';
import type { ClassRequest } from './class-summary.ts';
import { cautionsOf } from './cautions.ts';
import { answersToFit, KINDS, settingsFor, usualModel } from './fitting.ts';
import { findingsOf } from './findings.ts';
import { tablesOf, type ReportTables } from './tables.ts';
import { DEFAULT_THRESHOLD, THRESHOLD_RULE } from './verdicts.ts';

type Tasks = { assessClass: typeof assessClass; checkFit: typeof checkFit };

export interface ClassReportRequest extends Partial<FitSettings> {
  readonly data: Dataset;
  /** A reading's `kind`, unless the user knows better. */
  readonly as: Kind;
  readonly threshold?: number;
}

export interface ClassReport extends ReportTables {
  readonly as: Kind;
  readonly model: string;
  readonly switches: Switches;
  readonly threshold: number;
  readonly warnings: readonly string[];
  readonly parameters: readonly SavedEstimate[];
}

export async function reportClass(
  request: ClassReportRequest,
  runner: Runner,
): Promise<ClassReport> {
  const { data, as, threshold = DEFAULT_THRESHOLD, ...given } = request;
  checkChoice('"as"', as, KINDS);
  checkNumber('The threshold', threshold, THRESHOLD_RULE);
  const settings = settingsFor(as, data.q, given);
  const { name, tracks } = resolveModel(settings).model;
  if (tracks === 'nothing') {
    throw new InputError(
      `${name} does not track whether a skill is known. Leave the model out, or choose one that does, such as ${usualModel(as, data.q)}.`,
    );
  }
  const fit = await fitModel({ ...settings, data: answersToFit(data, as) }, runner);
  const examined = await examineClass({ ...fit, data, as, seed: settings.seed }, runner);
  return assembleReport(examined, fit, data.students, threshold);
}

export interface Examination {
  readonly assessment: Assessment;
  /** The ways in which the answers depart from the model. */
  readonly misfits: readonly Misfit[];
}

/** All the costly work that follows a fit. */
export async function examineClass(
  request: ClassRequest & { readonly as: Kind; readonly seed?: number },
  runner: Runner,
): Promise<Examination> {
  const { data, as, model, switches, estimates, seed } = request;
  const fit = { model, switches, estimates };
  const [assessment, { misfits }] = await Promise.all([
    withTasks<Tasks>(runner).run('assessClass', { ...fit, data, as }),
    withTasks<Tasks>(runner).run('checkFit', { ...fit, data: answersToFit(data, as), seed }),
  ]);
  // The check reads answers in order, so what it says of practice and streaks has no meaning in a test.
  const ordered = ({ kind }: Misfit): boolean => kind === 'practice' || kind === 'streaks';
  return { assessment, misfits: misfits.filter((misfit) => as === 'practice' || !ordered(misfit)) };
}

export function assembleReport(
  { assessment, misfits }: Examination,
  fit: SavedParameters & { readonly warnings?: readonly string[] },
  students: readonly string[],
  threshold: number,
): ClassReport {
  const findings = findingsOf(assessment, threshold);
  return {
    as: assessment.as,
    model: fit.model,
    switches: resolveModel(fit).switches,
    threshold,
    warnings: [
      ...cautionsOf(assessment, findings),
      ...misfits.map(({ finding, advice }) => `${finding} ${advice}`.trim()),
      ...(fit.warnings ?? []),
    ],
    ...tablesOf(assessment, findings, students),
    parameters: fit.estimates,
  };
}
