/** How much of a chain to remember. */
export interface Capacity {
  /** The values at the head of the vector whose draws are kept. The rest keep sums. */
  readonly traced: number;
  /** The most draws to keep. Even. */
  readonly rows: number;
}

/** A chain's sweeps, in memory that does not grow with their number. */
export interface SweepRecord extends Capacity {
  sweeps: number;
  /** Every `stride`th sweep's traced values, a row to a sweep. */
  draws: Float32Array;
  stride: number;
  /** For each value that is not traced, its sums over `BATCHES` batches of `batchSize` sweeps. */
  readonly sums: Float64Array;
  readonly squares: Float64Array;
  batchSize: number;
}

export const BATCHES = 8;

export function createRecord({ traced, rows }: Capacity, size: number): SweepRecord {
  return {
    traced,
    rows,
    sweeps: 0,
    draws: new Float32Array(0),
    stride: 1,
    sums: new Float64Array((size - traced) * BATCHES),
    squares: new Float64Array(size - traced),
    batchSize: 1,
  };
}

export function rowsOf({ sweeps, stride }: SweepRecord): number {
  return Math.floor(sweeps / stride);
}

/** Makes room for `sweeps` more calls of `addSweep`. */
export function reserve(record: SweepRecord, sweeps: number): void {
  const rows = Math.min(record.rows, Math.floor((record.sweeps + sweeps) / record.stride));
  if (rows * record.traced <= record.draws.length) return;
  const draws = new Float32Array(rows * record.traced);
  draws.set(record.draws);
  record.draws = draws;
}

/** When the rows or the batches are full, it halves their number and doubles their spacing. */
export function addSweep(record: SweepRecord, vector: Float64Array): void {
  const { traced, draws, sums, squares } = record;
  const untraced = squares.length;
  if (record.sweeps === BATCHES * record.batchSize) {
    for (let batch = 0; batch < BATCHES / 2; batch++) {
      for (let i = 0; i < untraced; i++) {
        sums[batch * untraced + i] =
          sums[2 * batch * untraced + i] + sums[(2 * batch + 1) * untraced + i];
      }
    }
    sums.fill(0, (BATCHES / 2) * untraced);
    record.batchSize *= 2;
  }
  const batch = Math.floor(record.sweeps / record.batchSize);
  for (let i = 0; i < untraced; i++) {
    sums[batch * untraced + i] += vector[traced + i];
    squares[i] += vector[traced + i] ** 2;
  }

  record.sweeps++;
  if (rowsOf(record) > record.rows) {
    for (let row = 0; row < record.rows / 2; row++) {
      draws.copyWithin(row * traced, (2 * row + 1) * traced, (2 * row + 2) * traced);
    }
    record.stride *= 2;
  }
  if (record.sweeps % record.stride !== 0) return;
  const row = (rowsOf(record) - 1) * traced;
  for (let i = 0; i < traced; i++) draws[row + i] = vector[i];
}
