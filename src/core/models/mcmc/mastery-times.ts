import type { Noise } from './noise.ts';
import { variableOf } from './problem.ts';
import type { Reading } from './reading.ts';
import type { Chain } from './state.ts';
import * as transitions from './transitions.ts';

const { LEARNED, STAYED, LEARNED_SLOPE, STAYED_SLOPE } = transitions;

/** Evidence beyond this is carried as a power of it, so that no track is too long. */
const HUGE = 1e100;
const LOG_HUGE = Math.log(HUGE);

/**
 * The mastery times of one skill at a time, given those of the others. With no forgetting, a track
 * is then a two-state chain. A backward pass sums its mastery time out, and a forward pass either
 * differentiates that sum or draws the time. Each is linear in the entries that are read.
 */
export class MasteryTimes {
  /** By track: P(what is held of it | unknown at the start) / P(the same | known). At most `HUGE`. */
  readonly against: Float64Array;
  /** By track: the odds against knowing the skill at the start. They come before a forward pass. */
  readonly odds: Float64Array;
  private readonly chain: Chain;
  private readonly noise: Noise;
  private readonly reading: Reading;
  private readonly learn: Float64Array;
  private readonly rows: Float64Array;
  /** By entry: the noise's kind of answer. */
  private readonly kind: Int32Array;
  /** By entry: P(answers from here | unknown at the one before) / P(the same | known). */
  private readonly ahead: Float64Array;
  /** By entry: the chance of being unknown at the start, for a track's first, and otherwise 0. */
  private readonly opening: Float64Array;

  constructor(chain: Chain, noise: Noise, reading: Reading) {
    const { layout, state, problem } = chain;
    this.chain = chain;
    this.noise = noise;
    this.reading = reading;
    this.learn = variableOf(problem, state.vector, 'learn').values;
    this.rows = transitions.createTransitions(layout);
    this.against = new Float64Array(state.onset.length);
    this.odds = new Float64Array(state.onset.length);
    this.kind = new Int32Array(reading.row.length);
    this.ahead = new Float64Array(reading.row.length);
    this.opening = new Float64Array(reading.row.length);
    for (let skill = 0; skill < problem.skills; skill++) noise.count(skill, 1);
  }

  /** Lets go of the skill's mastery times, until `draw`. */
  open(skill: number): void {
    const { opportunity, from, to } = this.reading;
    this.reading.list(skill);
    this.opening.fill(0, from[skill], to[skill]);
    this.noise.count(skill, -1);
    this.noise.open(skill, opportunity, this.kind, from[skill], to[skill]);
  }

  /** The backward pass. It fills `against`, and returns the rest of the log-likelihood. */
  sum(skill: number): number {
    const { firstTrack } = this.chain.layout;
    const { row, head, late } = this.reading;
    const { rows, kind, ahead, against } = this;
    const { ratio } = this.noise;
    const from = this.reading.from[skill];
    this.tabulate(skill);
    let sum = this.noise.weigh(skill);
    for (let i = this.reading.to[skill] - 1, p = firstTrack[skill + 1] - 1; i >= from;) {
      let value = 0;
      for (; i >= from && value <= HUGE; i--) {
        ahead[i] = value = rows[row[i] + LEARNED] + rows[row[i] + STAYED] * ratio[kind[i]] * value;
      }
      if (value <= HUGE) break;
      while (head[p] > i + 1) p--;
      sum += this.finishHuge(head[p], i + 1);
      i = head[p] - 1;
    }
    for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
      against[p] = late[p] ? HUGE : ahead[head[p]];
      if (late[p]) sum += Math.log(ahead[head[p]]) - LOG_HUGE;
    }
    return sum;
  }

  /** Adds to the noise's `expected` answers, and returns the log-likelihood's slope for learn. */
  differentiate(skill: number): number {
    const { firstTrack } = this.chain.layout;
    const { row, head, from, to } = this.reading;
    const { rows, ahead, kind, opening } = this;
    const { expected } = this.noise;
    for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
      opening[head[p]] = this.unknownAtStart(p);
    }
    let slope = 0;
    for (let i = from[skill], end = to[skill], unknown = 0; i < end; i++) {
      const at = row[i];
      const before = unknown + opening[i];
      const hazard = rows[at + LEARNED] / (ahead[i] + 1e-300);
      unknown = before * (1 - hazard);
      expected[kind[i]] += unknown;
      slope += rows[at + LEARNED_SLOPE] * before * hazard - rows[at + STAYED_SLOPE] * unknown;
    }
    return slope / (1 - this.learn[skill]);
  }

  /** Draws each track's mastery time. It follows a `sum` at the present values. */
  draw(skill: number): void {
    const { layout, state, random } = this.chain;
    const { first, firstTrack } = layout;
    const { row, head } = this.reading;
    const { rows, ahead } = this;
    for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
      const level = random();
      let unknown = this.unknownAtStart(p);
      let i = head[p];
      while ((unknown *= 1 - rows[row[i] + LEARNED] / ahead[i]) > level) i++;
      state.onset[p] = first[p] + i - head[p];
    }
    this.noise.close(skill);
    this.noise.count(skill, 1);
  }

  /** Fills `against` from the mastery times themselves. One may have come before its track's first answer. */
  hold(skill: number): void {
    const { first, firstTrack, gap } = this.chain.layout;
    const { onset } = this.chain.state;
    this.tabulate(skill);
    for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
      const headStart = this.rows[transitions.rowOf(gap[first[p]]) + LEARNED];
      this.against[p] = onset[p] > first[p] ? HUGE : headStart;
    }
  }

  /** Takes the pass from entry `at` back to its track's `head`. Returns the log of what the cap there left out. */
  private finishHuge(head: number, at: number): number {
    const { rows, kind, ahead } = this;
    const { row } = this.reading;
    const { ratio } = this.noise;
    let value = ahead[at] / HUGE;
    let power = 1;
    for (let i = at - 1, scale = HUGE; i >= head; i--) {
      value = rows[row[i] + LEARNED] / scale + rows[row[i] + STAYED] * ratio[kind[i]] * value;
      if (value > HUGE || (value < 1 && power > 0)) {
        for (; value > HUGE; power++) value /= HUGE;
        for (; value < 1 && power > 0; power--) value *= HUGE;
        scale = HUGE ** power;
      }
      ahead[i] = value * scale;
    }
    if (power === 0) return 0;
    ahead[head] = HUGE;
    return Math.log(value) + (power - 1) * LOG_HUGE;
  }

  private tabulate(skill: number): void {
    transitions.fillTransitions(this.chain.layout, skill, this.learn[skill], this.rows);
  }

  private unknownAtStart(p: number): number {
    const odds = this.odds[p] * this.against[p];
    return odds / (1 + odds);
  }
}
