/** A random class, written with one row per student. */
import { max, mean, median, min, sampleStandardDeviation, sum } from 'simple-statistics';
import { sharesOf, times, titlesOf, type Dice, type Written } from './class.ts';

type Cell = string | number;
interface Column {
  readonly heading: string;
  readonly cells: Cell[];
}

const rounded = (value: number, digits: number) => Number(value.toFixed(digits));

function namesOf(dice: Dice, count: number): Column[] {
  const { word, words, pick, chance, between } = dice;
  const [first, last, stem] = [words(count), words(count), word()];
  const heading = (known: string) => (chance(0.3) ? known : word());
  const one = (name: (n: number) => string) => [
    { heading: heading('Name'), cells: times(count, name) },
  ];
  const columns: Column[] = pick([
    () => one((n) => `${first[n]} ${last[n]}`),
    () => one((n) => `${last[n]}, ${first[n]}`),
    () => one((n) => first[n]),
    () => one((n) => `${stem} ${String(n + 1).padStart(2, '0')}`),
    () => [last.with(3, last[1]), first].map((cells) => ({ heading: word(), cells })),
  ])();
  if (chance(0.15)) for (const { cells } of columns) cells[between(3, count - 1)] = cells[2];
  return columns;
}

export function randomGradebook(dice: Dice): Written {
  const { between, chance, pick, word, words, shuffled, random } = dice;
  const [students, width] = [between(12, 35), between(4, 14)];
  const scale = pick(['binary', 'binary', 'percent', 'same', 'own', 'own']);
  const same = pick([5, 10, 20]);
  const marks = times(
    width,
    () => ({ binary: 1, percent: 100, same })[scale] ?? pick([4, 5, 10, 20, 25, 50]),
  );
  const scores = sharesOf(dice, students, width).map((row) =>
    row.map((share, j) =>
      scale === 'binary' ? Number(random() < share) : Math.round(share * marks[j]),
    ),
  );
  const absence = chance(0.3) ? pick(['', '-', 'abs', word().toLowerCase()]) : undefined;
  const present = scores.map((row) =>
    row.map((_, j) => j === 0 || absence === undefined || !chance(0.05)),
  );
  const stated =
    scale === 'own'
      ? pick(['heading', 'row', 'fraction', 'percent', 'beside'])
      : scale === 'same'
        ? pick(['heading', 'row', '', ''])
        : '';
  const cellOf = (n: number, j: number): Cell => {
    if (!present[n][j]) return absence;
    if (stated === 'fraction') return `${scores[n][j]}/${marks[j]}`;
    return stated === 'percent' ? `${rounded((100 * scores[n][j]) / marks[j], 0)}%` : scores[n][j];
  };

  const stem = word();
  const isNumbered = chance(0.75);
  const numbering = pick([
    (j) => `${stem} ${j + 1}`,
    (j) => `${stem[0]}${j + 1}`,
    (j) => `${stem}_${1 + (j >> 1)}${'ab'[j % 2]}`,
  ]);
  const titles = isNumbered ? times(width, numbering) : words(width);
  const [unit, outOf] = [
    pick(['(#)', '/#', '[#]', `(# ${word().toLowerCase()})`, '(# pts)']),
    word(),
  ];
  const questions = times(width, (j) => ({
    heading: stated === 'heading' ? `${titles[j]} ${unit.replace('#', `${marks[j]}`)}` : titles[j],
    cells: times(students, (n) => cellOf(n, j)),
  }));
  const block = questions.flatMap((column, j) =>
    stated === 'beside'
      ? [column, { heading: `${titles[j]} - ${outOf}`, cells: times(students, () => marks[j]) }]
      : [column],
  );

  const got = scores.map((row, n) => row.filter((_, j) => present[n][j]));
  const extra = (make: (n: number) => Cell): Column => ({
    heading: word(),
    cells: times(students, make),
  });
  const [room, rooms, verdicts, id] = [
    between(2, 30),
    words(2),
    words(2),
    between(10_000, 900_000),
  ];
  const some = (list: (() => Column)[], p: number) =>
    list.filter(() => chance(p)).map((make) => make());
  const names = namesOf(dice, students);
  const before = [
    ...some([() => extra((n) => n + 1)], 0.25),
    ...names,
    ...some(
      [() => extra((n) => id + n * 37), () => extra(() => room), () => extra(() => pick(rooms))],
      0.15,
    ),
  ];
  const after = shuffled(
    some(
      [
        () => extra((n) => sum(got[n])),
        () => extra((n) => rounded((100 * sum(got[n])) / sum(marks), 0)),
        () => extra((n) => rounded(mean(got[n]), 2)),
        () => extra((n) => verdicts[Number(sum(got[n]) > sum(marks) * 0.6)]),
        () => extra(() => (chance(0.3) ? `${word()} ${word().toLowerCase()}` : '')),
        // A count on the questions' own scale, among headings that are only words, is beyond anyone.
        ...(isNumbered || scale === 'binary' || scale === 'percent'
          ? [() => extra((n) => (n === 5 ? 4 : between(0, 4)))]
          : []),
      ],
      0.2,
    ),
  );
  const columns = [...before, ...block, ...after];
  const rowOf = (label: string, valueOf: (j: number) => Cell): Cell[] =>
    columns.map((column) =>
      column === names[0]
        ? label
        : questions.includes(column)
          ? valueOf(questions.indexOf(column))
          : '',
    );

  const skills = chance(0.15) ? words(between(2, 3)) : undefined;
  const digits = scale === 'binary' ? 2 : between(0, 2);
  const statistics =
    chance(0.35) && !['fraction', 'percent'].includes(stated)
      ? shuffled([
          mean,
          ...[max, min, median, sum, sampleStandardDeviation].filter(() => chance(0.25)),
        ])
      : [];
  const described = [
    ...(stated === 'row' ? [rowOf(word(), (j) => marks[j])] : []),
    ...(skills ? [rowOf(word(), (j) => skills[j % skills.length])] : []),
    ...(chance(0.1) ? [rowOf(word(), (j) => `2026-09-${10 + j}`)] : []),
  ];
  const share = pick([50, 60, 70]);
  const isRight = (n: number, j: number) =>
    Number(scale === 'binary' ? scores[n][j] : 100 * scores[n][j] >= share * marks[j]);
  return {
    rows: [
      ...titlesOf(dice, columns.length),
      columns.map(({ heading }) => heading),
      ...shuffled(described),
      ...times(students, (n) => columns.map(({ cells }) => cells[n])),
      ...(chance(0.3) ? [[]] : []),
      ...statistics.map((statistic) =>
        rowOf(word(), (j) =>
          rounded(statistic(scores.flatMap((row, n) => (present[n][j] ? [row[j]] : []))), digits),
        ),
      ),
    ],
    options:
      scale === 'binary' ? {} : { passMark: stated ? `${share}%` : (share * marks[0]) / 100 },
    answers: times(students, (n) =>
      times(width, (j) => (present[n][j] ? isRight(n, j) : '')).join(''),
    ),
    items: width,
    skills: skills?.length ?? 1,
  };
}
