/** Random classes, and words for writing them down that are on none of the reader's lists. */
import { createRandom } from '../../../src/core/math/random.ts';

export function diceOf(seed: number) {
  const random = createRandom(seed);
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
  const pick = <T>(list: readonly T[]): T => list[between(0, list.length - 1)];
  const shuffled = <T>(list: readonly T[]): T[] =>
    list
      .map((member) => [random(), member] as const)
      .sort(([x], [y]) => x - y)
      .map(([, member]) => member);
  const word = () => {
    const syllables = ['ku', 'zo', 'vil', 'rä', 'tep', 'ymo', 'gwa', 'lö', 'shi', 'bru', 'nek'];
    const text = times(between(3, 4), () => pick(syllables)).join('');
    return text[0].toUpperCase() + text.slice(1);
  };
  const words = (count: number) => {
    const all = new Set<string>();
    while (all.size < count) all.add(word());
    return [...all];
  };
  return { random, between, pick, shuffled, word, words, chance: (p: number) => random() < p };
}
export type Dice = ReturnType<typeof diceOf>;

export const times = <T>(count: number, make: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** Each student's share of the marks on each question. */
export function sharesOf({ random }: Dice, students: number, questions: number): number[][] {
  const ease = times(questions, () => random() * 0.4 - 0.2);
  return times(students, () => {
    const ability = 0.35 + random() * 0.6;
    return ease.map((own) => Math.min(1, Math.max(0, ability + own + (random() - 0.5) * 0.5)));
  });
}

/** A file, the options that its author would give, and each student's right result. */
export interface Written {
  readonly rows: (string | number)[][];
  readonly options: { passMark?: number | `${number}%` };
  /** As in "0110", in the order in which the students first appear. */
  readonly answers: string[];
  readonly items: number;
  readonly skills: number;
}

export function titlesOf({ chance, pick, word, between }: Dice, width: number): string[][] {
  const wide = () => times(width, (c) => (c % 2 ? pick([word(), '7B', '2026']) : `${word()}:`));
  const narrow = () =>
    pick([[`${word()} ${word()}`], [`${word()}:`, word()], [word(), '', '2026']]);
  return chance(0.3)
    ? [
        ...times(between(1, 2), () => (chance(0.3) ? wide() : narrow())),
        ...(chance(0.5) ? [[]] : []),
      ]
    : [];
}

export function toText({ pick }: Dice, rows: Written['rows']): string {
  const separator = pick([',', ',', ';', '\t']);
  const cell = (value: string | number) => {
    const text =
      typeof value === 'number' && separator === ';' ? `${value}`.replace('.', ',') : `${value}`;
    return text.includes(separator) ? `"${text}"` : text;
  };
  const width = Math.max(...rows.map((row) => row.length));
  const padded = pick([true, false]);
  return rows
    .map((row) => times(padded ? width : row.length, (c) => cell(row[c] ?? '')).join(separator))
    .join('\n');
}
