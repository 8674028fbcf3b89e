import { checkNumber } from '../../../text/errors.ts';
import { clamp } from '../../../math/clamp.ts';
import type { FitOptions } from '../../../inference/types.ts';
import type { ChainReport } from '../../../inference/chain-report.ts';
import type { Problem } from './problem.ts';
import type { Capacity } from './record.ts';

export const CHAINS_RULE = { min: 1, max: 16, whole: true } as const;
export const DRAWS_RULE = { min: 10, max: 1_000_000, whole: true } as const;
export const BURN_IN_RULE = { min: 0, max: 1_000_000, whole: true } as const;
export const DEFAULT_CHAINS = 4;
export const DEFAULT_BURN_IN = 500;

/** The stopping rule. The limit on MC error, as a share of the sd, is Xu & Mostow's (Section 4.2). */
export const RHAT_LIMIT = 1.01;
export const ERROR_LIMIT = 0.05;
/** Below this many draws from each chain, the diagnostics are too noisy to end a run. */
export const LEAST_DRAWS = 400;

/** A run is given up after 1 / this of its budget, if it seems to need this many budgets. */
const HOPELESS = 4;

export type Progress = Pick<ChainReport, 'draws' | 'rhat' | 'errorShare'>;

export function meetsRule({ rhat, errorShare }: Pick<ChainReport, 'rhat' | 'errorShare'>): boolean {
  return rhat < RHAT_LIMIT && errorShare < ERROR_LIMIT;
}

/** A guess at the draws that will meet the rule: R-hat − 1 and the squared MC error fall as 1 / draws. */
export function drawsNeeded({ draws, rhat, errorShare }: Progress): number {
  return draws * Math.max(1, (rhat - 1) / (RHAT_LIMIT - 1), (errorShare / ERROR_LIMIT) ** 2);
}

/** Whether a run has used a good part of its budget, and the rest is plainly far too little. */
export function isHopeless(progress: Progress, budget: number): boolean {
  const tried = progress.draws >= Math.max(LEAST_DRAWS, budget / HOPELESS);
  return tried && drawsNeeded(progress) > HOPELESS * budget;
}

// Work is counted for one chain, in opportunities. Other things cost about this many.
const SKILL_WORK = 100;
const SEQUENCE_WORK = 45;
const VALUE_WORK = 3;
/** Summarising one draw of one value costs about an eighth of this. */
const SUMMARY_WORK = 70;
const BUDGET_WORK = 3e9;
const ROUND_WORK = 25e6;
/** Seconds of one core for each unit of work. */
export const WORK_SECONDS = 1.2e-8;
const BUDGET_DRAWS = [100, 50_000] as const;
const FIRST_ROUND = 100;
const LEAST_ROUND = 10;
/** A round adds at most this share to the draws, which limits how far a run passes its stopping point. */
const GROWTH = 0.25;

/** The draws kept in memory, over all chains and values. */
const CELLS = 6e6;
const ROWS = [1024, 2048] as const;

/** The lengths of a run. They follow from the data and the options, never from the clock. */
export interface Plan {
  readonly chains: number;
  readonly burnIn: number;
  /** The most draws from each chain. */
  readonly budget: number;
  readonly capacity: Capacity;
  /** The sweeps of the round that follows the first `done`. */
  round(done: number): number;
  /** Whether sampling has cost enough since the last summary to pay for one of `kept` draws. */
  affordsSummary(sweepsSince: number, kept: number): boolean;
}

/** The options, checked, or the defaults for a sweep of so much work. */
export function runLengths(
  work: number,
  options: Pick<FitOptions, 'chains' | 'draws' | 'burnIn'>,
): Pick<Plan, 'chains' | 'burnIn' | 'budget'> {
  const affordable = clamp(100 * Math.round(BUDGET_WORK / work / 100), ...BUDGET_DRAWS);
  const usualBurnIn = clamp(affordable / 2, FIRST_ROUND, DEFAULT_BURN_IN);
  return {
    chains: checkNumber('The number of chains', options.chains ?? DEFAULT_CHAINS, CHAINS_RULE),
    budget: checkNumber('The number of draws', options.draws ?? affordable, DRAWS_RULE),
    burnIn: checkNumber('The burn-in', options.burnIn ?? usualBurnIn, BURN_IN_RULE),
  };
}

export function planRun(problem: Problem, options: FitOptions): Plan {
  const work = workPerSweep(problem);
  const { chains, burnIn, budget } = runLengths(work, options);
  const rows = clamp(2 * Math.floor(CELLS / chains / problem.size / 2), ...ROWS);
  const traced = Math.min(problem.size, Math.floor(CELLS / chains / rows));
  const longest = Math.max(LEAST_ROUND, Math.round(ROUND_WORK / work));
  return {
    chains,
    burnIn,
    budget,
    capacity: { traced, rows },
    affordsSummary: (sweepsSince, kept) =>
      sweepsSince >= (GROWTH / 2) * kept || sweepsSince * work >= SUMMARY_WORK * kept * traced,
    round(done) {
      const end = done < burnIn ? burnIn : burnIn + budget;
      const growing =
        done < burnIn
          ? Math.max(FIRST_ROUND, 4 * done)
          : Math.max(burnIn + LEAST_DRAWS - done, FIRST_ROUND, GROWTH * (done - burnIn));
      return Math.min(end - done, longest, Math.ceil(growing));
    },
  };
}

/** An opportunity is one skill at one answer, and a sequence is one skill of one student. */
export function sweepWork(opportunities: number, sequences: number, skills: number): number {
  return opportunities + SEQUENCE_WORK * sequences + SKILL_WORK * skills;
}

function workPerSweep({ start, item, skillsOf, skills, size }: Problem): number {
  const lastStudent = new Int32Array(skills).fill(-1);
  let sequences = 0;
  let opportunities = 0;
  for (let student = 0; student + 1 < start.length; student++) {
    for (let i = start[student]; i < start[student + 1]; i++) {
      for (const skill of skillsOf[item[i]]) {
        opportunities++;
        if (lastStudent[skill] !== student) sequences++;
        lastStudent[skill] = student;
      }
    }
  }
  return sweepWork(opportunities, sequences, skills) + VALUE_WORK * size;
}
