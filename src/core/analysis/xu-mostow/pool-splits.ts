/** Tables 10 and 11 and Figures 2 to 4 of Xu & Mostow 2014, pooled over several block splits. */
import type { Dataset } from '../../data/dataset.ts';
import { combineSkills } from '../../data/qmatrix.ts';
import { accuracyInBands, type Band } from '../evaluation/curves.ts';
import type { Resampled } from '../evaluation/bootstrap.ts';
import type { Metrics } from '../evaluation/metrics.ts';
import { scoreHeldOut } from '../evaluation/score.ts';
import { NEVER_TESTED } from '../evaluation/splits.ts';

export interface PoolRequest {
  readonly data: Dataset;
  /** For each split, which answers it tests. */
  readonly foldsOf: readonly Int8Array[];
  /** One model's forecasts in each split. */
  readonly predictions: readonly Float64Array[];
  readonly resampleSeed?: number;
}

/** `answers`, the bands' counts and the scores' log-likelihoods are means over the splits. */
export interface PooledScores extends Resampled {
  /** Figure 2: by the number of the student's test step. */
  readonly byStep: readonly Band[];
  /** Figure 3: by the training answers on the step's set of skills. */
  readonly bySkillData: readonly Band[];
  /** Figure 4: by the student's training answers. */
  readonly byStudentData: readonly Band[];
}

/** The marks on Figure 2's axis. */
const STEP_EDGES = [1, 2, 5, 8, 10, 12, 15, 18, 20, 25, 30, 40, 50, 100, 150, Infinity];
const MOST_BANDS = 8;

/** A tested answer, with the three amounts that the figures sort by. */
interface Tested {
  readonly split: number;
  readonly response: number;
  readonly step: number;
  readonly skillData: number;
  readonly studentData: number;
}

/** Each student's tested answers from all splits, so that a student stays one cluster. */
function testedByStudent({ data, foldsOf }: PoolRequest): Tested[][] {
  const sets = combineSkills(data.q);
  const setOf = (response: number): number => sets.skillsOf[data.item[response]][0];
  const tested = data.students.map((): Tested[] => []);
  foldsOf.forEach((foldOf, split) => {
    const trained = new Int32Array(sets.skills.length);
    foldOf.forEach((fold, i) => (trained[setOf(i)] += Number(fold === NEVER_TESTED)));
    tested.forEach((own, student) => {
      const folds = foldOf.subarray(data.start[student], data.start[student + 1]);
      const studentData = folds.filter((fold) => fold === NEVER_TESTED).length;
      for (let t = 0, step = 0; t < folds.length; t++) {
        if (folds[t] === NEVER_TESTED) continue;
        const response = data.start[student] + t;
        own.push({
          split,
          response,
          step: ++step,
          skillData: trained[setOf(response)],
          studentData,
        });
      }
    });
  });
  return tested;
}

/** Upper edges that share the distinct amounts evenly among the bands. */
function evenEdges(amounts: readonly number[]): number[] {
  const distinct = [...new Set(amounts)].toSorted((x, y) => x - y);
  const bands = Math.min(MOST_BANDS, distinct.length);
  return Array.from(
    { length: bands },
    (_, i) => distinct[Math.ceil(((i + 1) * distinct.length) / bands) - 1],
  );
}

export function poolSplits(request: PoolRequest): PooledScores {
  const { data, resampleSeed } = request;
  const splits = request.foldsOf.length;
  const byStudent = testedByStudent(request);
  const tested = byStudent.flat();
  const start = new Int32Array(byStudent.length + 1);
  byStudent.forEach((own, student) => (start[student + 1] = start[student] + own.length));
  const heldOut = {
    data: {
      ...data,
      start,
      item: Int32Array.from(tested, ({ response }) => data.item[response]),
      correct: Uint8Array.from(tested, ({ response }) => data.correct[response]),
    },
    predictions: Float64Array.from(
      tested,
      ({ split, response }) => request.predictions[split][response],
    ),
    foldOf: Int8Array.from(tested, ({ split }) => split),
  };

  const bandsBy = (amount: 'step' | 'skillData' | 'studentData'): Band[] => {
    const amounts = tested.map((answer) => answer[amount]);
    const edges = amount === 'step' ? STEP_EDGES : evenEdges(amounts);
    const bands = accuracyInBands(heldOut, (i) => amounts[i], edges);
    return bands.map((band) => ({ ...band, count: band.count / splits }));
  };
  const scores = scoreHeldOut({ ...heldOut, resampleSeed });
  const perSplit = <Own extends Partial<Metrics>>(own: Own): Own => ({
    ...own,
    logLikelihood: (own.logLikelihood ?? 0) / splits,
  });
  return {
    students: scores.students,
    answers: scores.answers / splits,
    byStudent: scores.byStudent,
    metrics: perSplit(scores.metrics),
    resamples: scores.resamples.map(perSplit),
    byStep: bandsBy('step'),
    bySkillData: bandsBy('skillData'),
    byStudentData: bandsBy('studentData'),
  };
}
