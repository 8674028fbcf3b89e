/** What can be said of analytic and simulated errors. A verdict must stand clear of the noise. */
import { mean } from 'simple-statistics';
import type { KtName } from '../../core/hmm/values.ts';
import {
  LARGEST_TRUSTED_SD,
  precisionOf,
  whyUndetermined,
  whyUntrusted,
} from '../../core/analysis/coetzee/analytic.ts';
import type { Cohort, Experiment } from '../../core/analysis/coetzee/design.ts';
import type { Distribution } from '../../core/analysis/coetzee/shape.ts';
import { count, decimal, list, percent, sentences, significant, whole } from '../ui/format.ts';
import type { ErrorPoint, Panel } from './panels.ts';

interface Simulated extends ErrorPoint {
  readonly parameter: KtName;
  readonly simulated: number;
}

/** Errors within this ratio of each other agree. */
const AGREEMENT = 1.1;
/** A chart has up to hundreds of points, so noise is allowed this many standard errors. */
const NOISE = 4;

function simulatedPoints({ curves }: Panel): Simulated[] {
  return curves.flatMap(({ parameter, points }) =>
    points.flatMap(({ simulated, ...point }) =>
      simulated === undefined ? [] : [{ ...point, parameter, simulated }],
    ),
  );
}

/** The relative standard error of a simulated standard deviation. */
const noiseOf = ({ replicates }: Pick<ErrorPoint, 'replicates'>): number =>
  1 / Math.sqrt(2 * (replicates - 1));

/** Whether the simulated error is further from the analytic one than noise can explain. */
export function departs(point: Pick<Simulated, 'simulated' | 'analytic' | 'replicates'>): boolean {
  // The cube root of a variance is close to normal (Wilson and Hilferty).
  const gap = 1.5 * Math.abs((point.simulated / point.analytic) ** (2 / 3) - 1);
  return gap > Math.log(AGREEMENT) + NOISE * noiseOf(point);
}

/** Adds how little a sentence rests on, where simulations are missing. */
function soFar({ finished, simulations }: Panel, sentence: string): string {
  return finished < simulations
    ? `From only ${whole(finished)} of ${count(simulations, 'simulation')}: ${sentence[0].toLowerCase()}${sentence.slice(1)}`
    : sentence;
}

function hopeless(point: ErrorPoint, what: string): string {
  return `No class could determine ${what}, because ${whyUndetermined(point)}; any narrow spread here only shows that the fits start at the truth.`;
}

export type Fitted = Cohort & Pick<Experiment, 'protocol'>;

/** For the estimates of one experiment. */
export function describeSpread(
  experiment: Fitted,
  parameter: KtName,
  summary: Distribution,
): string {
  const { skew, normality } = summary.shape[parameter];
  const found = `Classes of ${count(experiment.students, 'student')} put ${parameter} at ${decimal(summary.mean[parameter], 4)} on average`;
  const { unitSd } = precisionOf(experiment);
  if (unitSd[parameter] === Infinity) {
    return `${found}, but these fits start at the truth. No class could determine ${parameter}, because ${whyUndetermined(experiment)}.`;
  }
  const paper = experiment.protocol === 'paper';
  if (skew === undefined) {
    const stuck = paper && [0, 1].includes(experiment.truth[parameter]);
    return `${found}, and every fit agrees${stuck ? ' only because EM cannot leave 0 or 1' : ''}.`;
  }
  const sd = summary.sd[parameter];
  const verdict = (normality ?? 1) < 0.05 ? 'rejects an exactly' : 'cannot tell it from a';
  return sentences(
    `${found}, with a standard deviation of ${significant(sd)} and a skew of ${decimal(skew)}; a test ${verdict} normal curve.`,
    paper &&
      whyUntrusted(experiment, unitSd) !== undefined &&
      'EM starts at the truth and may stop early, so the real error can be far larger.',
  );
}

/** For errors against class size. */
export function describeBySize(panel: Panel): string {
  const firsts = panel.curves.map(({ points }) => points[0]);
  if (firsts.some(({ analytic }) => analytic === Infinity)) return hopeless(firsts[0], 'all four');
  const paper = panel.protocol === 'paper';
  if (!panel.curves[0].points.some(({ trusted }) => trusted)) {
    return `The analytic lines do not hold at any of these class sizes, ${paper ? 'and the paper’s protocol can understate the error, so go by converged fits' : 'so trust only the simulated points'}.`;
  }
  const points = simulatedPoints(panel).filter(({ trusted }) => trusted);
  if (points.length === 0)
    return 'No class large enough for the analytic lines has been simulated.';
  const times = ({ analytic, simulated }: Simulated): number => analytic / simulated;
  const departing = points.filter(departs);
  const [worst] = departing.toSorted((a, b) => times(b) - times(a));
  if (paper && worst && times(worst) >= 1.5) {
    return soFar(
      panel,
      `Stopping EM early makes the error in ${worst.parameter} look up to ${significant(times(worst), 2)} times smaller than it is.`,
    );
  }
  const lastApart = Math.max(0, ...departing.map(({ students }) => students));
  const from = Math.min(...points.map(({ students }) => students).filter((n) => n > lastApart));
  return soFar(
    panel,
    from === Infinity
      ? `At ${count(lastApart, 'student')} the simulated error is still apart from the analytic lines.`
      : `At ${count(from, 'student')} and above, the error follows the analytic lines to within the noise of simulation: four times the students halves it.`,
  );
}

/** For one error at several class sizes, multiplied by √n. */
export function describeSizes(panel: Panel): string {
  const { curves } = panel;
  const [{ parameter, points: first }] = curves;
  if (first.every(({ analytic }) => analytic === Infinity)) {
    return hopeless(first[first.length >> 1], parameter);
  }
  if (new Set(curves.map(({ points }) => points[0].students)).size === 1) {
    return 'The classes are all of one size, so they cannot test the 1/√n law.';
  }
  const lawful = [...first.keys()].filter((i) => curves.every(({ points }) => points[i].trusted));
  if (lawful.length === 0) {
    return 'The analytic figure is unreliable everywhere in the smallest class, so these sizes cannot test the 1/√n law.';
  }
  const common = lawful.filter((i) => curves.every(({ points }) => points[i].simulated));
  if (common.length === 0) return 'No reliable value has been simulated at all three sizes.';
  const compared = curves.map(({ points }) => common.map((i) => points[i]));
  const scaled = compared.map((points) =>
    points.map(({ simulated = 0, students }) => simulated * Math.sqrt(students)),
  );
  const means = scaled.map((errors) => mean(errors));
  const noises = scaled.map(
    (errors, i) => (noiseOf(compared[i][0]) * Math.hypot(...errors)) / (means[i] * errors.length),
  );
  const gap = Math.log(Math.max(...means) / Math.min(...means) / AGREEMENT);
  const verdict =
    gap <= 0
      ? 'so class size only rescales the error, as the 1/√n law says'
      : gap < NOISE * Math.max(...noises)
        ? 'and it would take more replicates to tell whether they differ'
        : 'so these sizes differ by more than the 1/√n law says';
  return soFar(
    panel,
    `At the ${count(common.length, 'value')} where the analytic figure is reliable, the scaled errors average ${list(means.map((value) => decimal(value, value < 0.1 ? 3 : 2)))}, ${verdict}.`,
  );
}

/** For errors as one parameter, or else each curve's own, runs from 0 to 1. */
export function describePeak(panel: Panel, varied?: KtName): string {
  const all = panel.curves.flatMap((curve) => curve.points);
  if (all.every(({ analytic }) => analytic === Infinity)) {
    return hopeless(all[panel.curves[0].points.length >> 1], 'these values');
  }
  const points = simulatedPoints(panel);
  if (points.length === 0) return 'The lines are analytic. No simulation has finished.';
  const peak = points.reduce((best, point) => (point.simulated > best.simulated ? point : best));
  if (peak.simulated < 1e-9) return soFar(panel, 'Every fit stays at the truth, where it starts.');
  const opening = `The largest simulated error is ${significant(peak.simulated, 2)}, in ${peak.parameter}, where ${varied ?? peak.parameter} is ${decimal(peak.x)}`;
  const onLine = points.filter(({ truth }) => Math.abs(truth.guess + truth.slip - 1) < 0.03);
  const hidden = onLine.some(({ simulated, analytic }) => analytic > 10 * simulated);
  const paper = panel.protocol === 'paper';
  const stuck = paper && onLine.every(({ simulated }) => simulated < LARGEST_TRUSTED_SD);
  const causes: [boolean, string][] = [
    [hidden && stuck, 'it looks small near guess + slip = 1 only because EM stays where it began'],
    [hidden, 'at guess + slip = 1, knowing the skill makes no difference to the answers'],
    [peak.analytic === Infinity, 'no class could determine it there'],
    [paper && !peak.trusted, 'EM is stopped early, so the real error can be larger'],
  ];
  const cause = causes.find(([applies]) => applies);
  return soFar(panel, cause ? `${opening}; ${cause[1]}.` : `${opening}.`);
}

/** For a map of the analytic error, of which the share `untrusted` does not hold. */
export function describeMap(cohort: Cohort, parameter: KtName, untrusted: number): string {
  const { unitSd } = precisionOf(cohort);
  const doubt = whyUntrusted(cohort, unitSd);
  const here =
    unitSd[parameter] === Infinity
      ? `${parameter} cannot be estimated, because ${doubt}`
      : doubt
        ? `only simulation can give the error, because ${doubt}`
        : `the standard deviation is ${significant(unitSd[parameter] / Math.sqrt(cohort.students), 2)}`;
  const part = Math.min(Math.max(untrusted, 0.01), 0.99);
  return sentences(
    `At the true values ${here}.`,
    untrusted === 1 && 'The analytic figure holds nowhere on this map.',
    untrusted > 0 &&
      untrusted < 1 &&
      `The analytic figure is unreliable on ${percent(part)} of the map, past the dotted line.`,
  );
}
