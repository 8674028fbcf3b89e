/** One line of the benchmark's report. */
export interface Row {
  readonly work: string;
  /** What was measured here, with its unit. */
  readonly ours: string;
  /** The peer's name and figure in the same run, or why it was not run. */
  readonly peer?: string;
  /** The ratio that the target is stated in. */
  readonly ratio?: number;
  readonly target?: { readonly atLeast: number } | { readonly atMost: number };
}

/** A file in `bench/cases` exports one of these as its default. */
export type BenchCase = () => AsyncGenerator<Row>;

/** The median seconds of `work`, after one run to warm up. It repeats for about `budget` seconds. */
export async function secondsOf(
  work: () => unknown,
  budget = 1,
  clock = () => performance.now(),
): Promise<number> {
  await work();
  const times: number[] = [];
  const deadline = performance.now() + budget * 1000;
  do {
    const began = clock();
    await work();
    times.push((clock() - began) / 1000);
  } while (performance.now() < deadline);
  return times.toSorted((x, y) => x - y)[times.length >> 1];
}

export function duration(seconds: number): string {
  if (seconds >= 1) return `${seconds.toPrecision(3)} s`;
  return seconds >= 1e-3
    ? `${(seconds * 1e3).toPrecision(3)} ms`
    : `${(seconds * 1e6).toPrecision(3)} µs`;
}

/** The bytes of typed arrays that `work` creates, freed or not. They are nearly all of its memory. */
export function bytesOf(work: () => unknown): number {
  const names = ['Float64Array', 'Float32Array', 'Int32Array', 'Uint8Array'] as const;
  const originals = Object.fromEntries(names.map((name) => [name, globalThis[name]]));
  let bytes = 0;
  const construct = (type: new (...args: unknown[]) => ArrayBufferView, args: unknown[]) => {
    const array = new type(...args);
    bytes += array.byteLength;
    return array;
  };
  Object.assign(
    globalThis,
    Object.fromEntries(names.map((name) => [name, new Proxy(originals[name], { construct })])),
  );
  try {
    work();
  } finally {
    Object.assign(globalThis, originals);
  }
  return bytes;
}
