import type { Chain } from './state.ts';
import { BARRED, END_ROW, FORCED, rowOf } from './transitions.ts';

/** One sweep in this many reads every answer. */
const FULL_SWEEP_EVERY = 6;
/** Horizons are used only after this many sweeps of burn-in. */
const SETTLING_SWEEPS = 50;
/** During burn-in, each reach comes halfway back to its mastery time once in this many sweeps. */
const SHRINK_EVERY = 32;
/** A horizon lies this many opportunities beyond the track's reach. */
const MARGIN = 4;

/**
 * The opportunities that a sweep reads, as one run of *entries* for each skill. A track's last entry
 * leaves nobody unknown, so a pass can run from one track into the next without a branch.
 *
 * Most tracks are mastered long before they end. A short sweep conditions on which side of a horizon
 * each mastery time lies, so that an early track is read only that far. Horizons do not depend on
 * the present state, so the posterior is exact.
 */
export class Reading {
  /** By entry: the opportunity, and the row of transitions that leads to it. */
  readonly opportunity: Int32Array;
  readonly row: Int32Array;
  /** By track: its first entry, and 1 if its mastery time is beyond the horizon. */
  readonly head: Int32Array;
  readonly late: Uint8Array;
  /** Skill k's entries run from from[k] to to[k]. */
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** Whether this sweep stops at the horizons. */
  short = false;
  private readonly chain: Chain;

  constructor(chain: Chain) {
    const { first, firstTrack, answer, studentOf } = chain.layout;
    this.chain = chain;
    this.opportunity = new Int32Array(answer.length + studentOf.length);
    this.row = new Int32Array(this.opportunity.length);
    this.head = new Int32Array(studentOf.length);
    this.late = new Uint8Array(studentOf.length);
    this.from = firstTrack.map((p) => first[p] + p);
    this.to = new Int32Array(chain.problem.skills);
  }

  /** Decides whether the coming sweep is short. During burn-in, it also tunes the horizons. */
  plan(burnIn: number): void {
    const { sweeps, onset, reach } = this.chain.state;
    this.short = Math.min(sweeps, burnIn) >= SETTLING_SWEEPS && sweeps % FULL_SWEEP_EVERY !== 0;
    if (sweeps >= burnIn) return;
    const shrinks = sweeps % SHRINK_EVERY === 0 && sweeps + SHRINK_EVERY < burnIn;
    for (let p = 0; p < onset.length; p++) {
      if (onset[p] > reach[p]) reach[p] = onset[p];
      else if (shrinks) reach[p] -= (reach[p] - onset[p]) >> 1;
    }
  }

  list(skill: number): void {
    const { first, firstTrack, gap } = this.chain.layout;
    const { onset, reach } = this.chain.state;
    const { opportunity, row, head, short } = this;
    let i = this.from[skill];
    for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
      const last = first[p + 1];
      const horizon = short ? Math.min(last, reach[p] + MARGIN) : last;
      const late = onset[p] >= horizon && horizon < last;
      const end = late ? last : horizon;
      head[p] = i;
      this.late[p] = late ? 1 : 0;
      for (let o = first[p]; o < end; o++, i++) {
        opportunity[i] = o;
        row[i] = rowOf(gap[o]);
      }
      if (late) for (let o = first[p]; o < horizon; o++) row[head[p] + o - first[p]] += BARRED;
      if (end < last) row[i - 1] += FORCED;
      else {
        opportunity[i] = first[p];
        row[i++] = END_ROW;
      }
    }
    this.to[skill] = i;
  }
}
