import type { Dataset } from '../../data/dataset.ts';
import { count } from '../../text/wording.ts';
import { InputError } from '../../text/errors.ts';
import { logLikelihoodAt } from '../../inference/problem.ts';
import type { Switches } from '../../inference/types.ts';
import type { Parameters } from '../../inference/parameters.ts';
import { forecast, logLikelihoodOf } from '../base/tracing.ts';
import { exactWork, groupAnswers, linkedSkills } from './likelihood/groups.ts';
import { marginalOf } from './likelihood/marginal.ts';
import { MAX_JOINT_SKILLS, trackedDesign } from './base/structure.ts';
import { tracerMaker } from './tracer.ts';
import { findVariant, structureOf } from './variants.ts';

interface Fitted {
  readonly model: string;
  readonly switches?: Switches;
  readonly parameters: Parameters;
}

/** The log-likelihood from the tracer, which has a factored form for any number of skills. */
export function filteredLogLikelihood(request: Fitted & { readonly data: Dataset }): number {
  const { data, parameters } = request;
  const structure = structureOf(findVariant(request.model), request.switches);
  return logLikelihoodOf(data, forecast(data, tracerMaker(structure, data, parameters)));
}

const MAX_WORK = 100_000_000;

/**
 * Exact smoothing: mastery at every step, given all of the student's answers, later ones too. It is
 * indexed by response × skills + skill.
 */
export function smoothMastery(request: Fitted & { readonly data: Dataset }): Float64Array {
  const structure = structureOf(findVariant(request.model), request.switches);
  const data = trackedDesign(structure, request.data);
  const linked = linkedSkills(structure, data.q);
  const { length: answers } = data.item;
  const work = linked.reduce(
    (sum, { length }) =>
      sum + exactWork(structure, length, answers, data.q.items.length / linked.length),
    0,
  );
  if (work > MAX_WORK) {
    throw new InputError(
      `Mastery at every step is worked out exactly, for at most ${MAX_JOINT_SKILLS} linked skills and ${count(MAX_WORK, 'pattern update')}. Use fewer skills or answers.`,
    );
  }
  const groups = groupAnswers(data, linked, true);
  const width = data.q.skills.length;
  const known = new Float64Array(data.correct.length * width);
  const marginal = marginalOf(structure, groups, {
    onMastery({ skills, student, time }, sequence, step, posterior) {
      const first = (data.start[student[sequence]] + time[step]) * width;
      skills.forEach((skill, k) => {
        let sum = 0;
        for (let bit = 1 << k, s = bit; s < posterior.length; s = (s + 1) | bit)
          sum += posterior[s];
        known[first + skill] = Math.min(sum, 1);
      });
    },
  });
  // An evaluation calls `onMastery`, which fills `known`.
  logLikelihoodAt(marginal, data, request.parameters);
  return known;
}

/** Shares of all students, steps and skills at which mastery is called rightly. */
export interface MasteryAccuracy {
  /** By smoothing at the fitted values. */
  readonly fitted: number;
  /** By smoothing at the true values, which no fit can beat on average. */
  readonly ceiling: number;
  /** By calling every skill mastered at every step. */
  readonly alwaysMastered: number;
}

export interface MasteryRequest extends Fitted {
  /** Made with `recordKnowledge`. */
  readonly simulation: {
    readonly data: Dataset;
    readonly truth: Parameters;
    readonly knowledge?: Uint8Array;
  };
}

/** The α accuracy of Xu & Mostow 2014, Tables 6 to 8, with the smoothed mastery behind it. */
export function masteryAccuracy(
  request: MasteryRequest,
): MasteryAccuracy & { readonly known: Float64Array } {
  const { data, truth, knowledge } = request.simulation;
  if (!knowledge) throw new InputError('This simulation did not record what students knew.');
  const shareRight = (chanceAt: (cell: number) => number): number =>
    knowledge.reduce(
      (sum, state, cell) => sum + Number(chanceAt(cell) >= 0.5 === (state === 1)),
      0,
    ) / knowledge.length;
  const known = smoothMastery({ ...request, data });
  const best = smoothMastery({ ...request, data, parameters: truth });
  return {
    fitted: shareRight((cell) => known[cell]),
    ceiling: shareRight((cell) => best[cell]),
    alwaysMastered: shareRight(() => 1),
    known,
  };
}
