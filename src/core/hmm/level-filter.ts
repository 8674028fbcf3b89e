/**
 * KT for a student with a hidden level, and its derivatives by running the filter in reverse.
 *
 * Each level runs its own KT on every skill, and the forecast is their weighted mean. Between answers
 * the level is redrawn with the chance `drift`, from a mix of the population and the student's past:
 *
 *     past ← past + (posterior − past) / (memory + answers so far)
 *     weight = (1 − drift) posterior + drift × past
 *
 * Without drift this is the exact likelihood. With it, each level's beliefs are still those of a
 * student who was always at that level.
 */
import { scratch } from '../math/scratch.ts';
import * as underflow from '../math/underflow.ts';
import * as values from './values.ts';

// Copied, because an unbundled import is looked up afresh at each use in the hot loops.
const { LEAST_PROBABILITY, LEAST_WEIGHT, TINY } = underflow;
const { FORGET, GUESS, LEARN, PRIOR, SIZE, SLIP } = values;

/** Tables have a row for each level, and a column for each of KT's parameters. */
export interface Levels {
  readonly weights: Float64Array;
  readonly z: Float64Array;
}

export interface Population extends Levels {
  /** What a level adds to the log-odds: slope × z. */
  readonly shifts: Float64Array;
  readonly drift: number;
  readonly memory: number;
}

export interface LinkedAnswers {
  readonly start: Int32Array;
  readonly correct: Uint8Array;
  /** The same student's previous answer on the same skill, or −1. */
  readonly previous: Int32Array;
}

/** An answer's scores: by each parameter's log-odds, by each slope, by drift's log-odds and by memory. */
export const SCORES = { slopes: SIZE, drift: 2 * SIZE, width: 2 * SIZE + 2 } as const;

/** What the forward pass keeps for each answer and level, in the order that it writes them. */
const TAPE = 9;

export class LevelFilter {
  /** To be filled before each `run`: the odds that govern each answer, before the level's `ratios`. */
  readonly odds: Float64Array;
  readonly scores: Float32Array;
  /** The sums of the last student's scores. */
  readonly totals = scratch(SCORES.width);
  /** The weights of the levels after the last answer of a `run`. */
  readonly posterior: Float64Array;
  private readonly answers: LinkedAnswers;
  private readonly tape: Float64Array;
  /** By answer and level: the derivative by the chance that the skill is known after it. */
  private readonly byKnown: Float64Array;
  /** By answer: one over its forecast chance. */
  private readonly scales: Float64Array;
  private readonly past: Float64Array;
  private readonly byPosterior: Float64Array;
  private readonly byPast: Float64Array;

  constructor(answers: LinkedAnswers, levels: number) {
    const { start, correct } = answers;
    const longest = start.reduce((most, at, n) => Math.max(most, at - (start[n - 1] ?? 0)), 0);
    this.answers = answers;
    this.odds = scratch(longest * SIZE);
    this.scores = new Float32Array(correct.length * SCORES.width);
    this.tape = scratch(longest * levels * TAPE);
    this.byKnown = scratch(longest * levels);
    this.scales = scratch(longest);
    [this.posterior, this.past, this.byPosterior, this.byPast] = [0, 1, 2, 3].map(() =>
      scratch(levels),
    );
  }

  /**
   * Returns the log-likelihood of one student's answers, and writes their scores.
   * @param ratios What each level multiplies the odds by.
   */
  run(from: number, to: number, population: Population, ratios: Float64Array): number {
    const { weights, z, drift, memory } = population;
    const { posterior, scales } = this;
    const likelihood = new underflow.LogProduct();
    posterior.set(weights);
    this.past.set(weights);
    this.forward(from, to, ratios, drift, memory, likelihood);
    for (let n = 0; to > from && n < weights.length; n++) posterior[n] *= scales[to - from - 1];
    this.byKnown.fill(0, 0, (to - from) * weights.length);
    this.byPosterior.fill(0);
    this.byPast.fill(0);
    this.totals.fill(0);
    this.reverse(from, to, z, drift, memory);
    return likelihood.log();
  }

  /** `posterior` is left short of its factor `scale`. A chance is odds / (1 + odds). */
  private forward(
    from: number,
    to: number,
    ratios: Float64Array,
    drift: number,
    memory: number,
    likelihood: underflow.LogProduct,
  ): void {
    const { odds, tape, posterior, past, scales } = this;
    const { correct, previous } = this.answers;
    const levels = posterior.length;
    let scale = 1;
    for (let t = 0, at = 0; t < to - from; t++) {
      // A first answer follows a chance to learn, at the rate `prior`, from knowing nothing.
      const first = previous[from + t] < 0;
      const gain = first ? PRIOR : LEARN;
      const gainOdds = odds[t * SIZE + gain];
      const lossOdds = odds[t * SIZE + FORGET];
      const guessOdds = odds[t * SIZE + GUESS];
      const slipOdds = odds[t * SIZE + SLIP];
      const y = correct[from + t];
      const sign = 2 * y - 1;
      const share = t > 0 ? 1 / (memory + t) : 0;
      let before = (previous[from + t] - from) * levels * TAPE;
      let total = 0;
      for (let n = 0, row = 0; n < levels; n++, row += SIZE, at += TAPE, before += TAPE) {
        const wasKnown = first ? 0 : tape[before];
        const wasUnknown = first ? 1 : tape[before + 1];
        const learn = 1 - 1 / (1 + gainOdds * ratios[row + gain]);
        const forget = 1 - 1 / (1 + lossOdds * ratios[row + FORGET]);
        const ifUnknown = y - sign / (1 + guessOdds * ratios[row + GUESS]) + LEAST_PROBABILITY;
        const ifKnown = 1 - y + sign / (1 + slipOdds * ratios[row + SLIP]) + LEAST_PROBABILITY;
        const moved = wasUnknown * learn - wasKnown * forget;
        const known = (wasKnown + moved) * ifKnown;
        const unknown = (wasUnknown - moved) * ifUnknown;
        const inverse = 1 / (known + unknown);
        const soFar = posterior[n] * scale + LEAST_WEIGHT;
        const towardsPast = (past[n] += share * (soFar - past[n])) - soFar;
        total += posterior[n] = (soFar + drift * towardsPast) * (known + unknown);
        tape[at] = known * inverse + TINY;
        tape[at + 1] = unknown * inverse + TINY;
        tape[at + 2] = learn;
        tape[at + 3] = forget;
        tape[at + 4] = ifKnown;
        tape[at + 5] = ifUnknown;
        tape[at + 6] = inverse;
        tape[at + 7] = soFar;
        tape[at + 8] = towardsPast;
      }
      likelihood.times(total);
      scale = scales[t] = 1 / total;
    }
  }

  /** Reverse-mode differentiation of `forward`. Each `byX` is the log-likelihood's derivative by X. */
  private reverse(from: number, to: number, z: Float64Array, drift: number, memory: number): void {
    const { tape, byKnown, scales, byPosterior, byPast, scores, totals } = this;
    const { correct, previous } = this.answers;
    const levels = byPast.length;
    let mean = 0;
    for (let t = to - from - 1; t >= 0; t--) {
      const first = previous[from + t] < 0;
      const gain = first ? PRIOR : LEARN;
      const before = (previous[from + t] - from) * levels;
      const sign = 2 * correct[from + t] - 1;
      const share = t > 0 ? 1 / (memory + t) : 0;
      const offset = 1 - mean;
      const scale = scales[t];
      let byGain = 0, byLoss = 0, byGuess = 0, bySlip = 0, byDrift = 0, byShare = 0; // prettier-ignore
      let zGain = 0, zLoss = 0, zGuess = 0, zSlip = 0; // prettier-ignore
      mean = 0;
      for (let n = 0, row = 0, at = t * levels * TAPE; n < levels; n++, row += SIZE, at += TAPE) {
        const known = tape[at];
        const unknown = tape[at + 1];
        const learn = tape[at + 2];
        const forget = tape[at + 3];
        const ifKnown = tape[at + 4];
        const ifUnknown = tape[at + 5];
        const inverse = tape[at + 6];
        const soFar = tape[at + 7];
        const towardsPast = tape[at + 8];

        const byWeight = ((byPosterior[n] + offset) * scale) / inverse;
        const byOwnPast = byPast[n] + drift * byWeight;
        byDrift += byWeight * towardsPast;
        byShare -= byOwnPast * towardsPast;
        byPast[n] = (1 - share) * byOwnPast;
        mean += soFar * (byPosterior[n] = (1 - drift) * byWeight + share * byOwnPast);

        // The chance of this level at this answer, given all of the student's answers.
        const smoothed = byWeight * (soFar + drift * towardsPast);
        const later = byKnown[t * levels + n];
        const guessed = sign * unknown * (smoothed - later * known) * (1 - ifUnknown);
        const slipped = -sign * known * (smoothed + later * unknown) * (1 - ifKnown);
        const byMoved =
          (smoothed * (ifKnown - ifUnknown) + later * ifKnown * ifUnknown * inverse) * inverse;
        let learnt = byMoved * learn * (1 - learn);
        if (!first) {
          byKnown[before + n] = byMoved * (1 - learn - forget);
          learnt *= tape[(before + n) * TAPE + 1];
          const lost = byMoved * forget * (forget - 1) * tape[(before + n) * TAPE];
          byLoss += lost;
          zLoss += lost * z[row + FORGET];
        }
        byGain += learnt;
        zGain += learnt * z[row + gain];
        byGuess += guessed;
        zGuess += guessed * z[row + GUESS];
        bySlip += slipped;
        zSlip += slipped * z[row + SLIP];
      }
      const out = (from + t) * SCORES.width;
      totals[gain] += scores[out + gain] = byGain;
      totals[FORGET] += scores[out + FORGET] = byLoss;
      totals[GUESS] += scores[out + GUESS] = byGuess;
      totals[SLIP] += scores[out + SLIP] = bySlip;
      totals[SCORES.slopes + gain] += scores[out + SCORES.slopes + gain] = zGain;
      totals[SCORES.slopes + FORGET] += scores[out + SCORES.slopes + FORGET] = zLoss;
      totals[SCORES.slopes + GUESS] += scores[out + SCORES.slopes + GUESS] = zGuess;
      totals[SCORES.slopes + SLIP] += scores[out + SCORES.slopes + SLIP] = zSlip;
      totals[SCORES.drift] += scores[out + SCORES.drift] = byDrift * drift * (1 - drift);
      // share = 1 / (memory + t), and the past moved by −towardsPast × share / (1 − share).
      totals[SCORES.drift + 1] += scores[out + SCORES.drift + 1] =
        (-byShare * share * share) / (1 - share + TINY);
    }
  }
}
