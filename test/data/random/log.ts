/** A random class, written with one row per answer. */
import { sharesOf, times, titlesOf, type Dice, type Written } from './class.ts';

export function randomLog(dice: Dice): Written {
  const { between, chance, pick, word, words, shuffled, random } = dice;
  const [students, items] = [between(8, 25), between(4, 10)];
  const isKnown = chance(0.4);
  const heading = (known: string) => (isKnown ? known : word());
  const [first, last, skills, stem, rooms] = [
    words(students),
    words(students),
    words(between(2, 3)),
    word(),
    words(2),
  ];
  const nameOf = pick([
    (n) => `${first[n]} ${last[n]}`,
    (n) => `s${n + 1}`,
    (n) => `${50_000 + 13 * n}`,
    (n) => `${first[n].toLowerCase()}@example.org`,
  ]);
  const [isTimed, hasSkills, isScored] = [chance(0.6), chance(0.7), isKnown && chance(0.25)];
  const rounds = isTimed && chance(0.4) ? 2 : 1;
  const absence = chance(0.2) ? pick(['', 'NA', word().toLowerCase()]) : undefined;
  const answers = sharesOf(dice, students, items).flatMap((shares, n) =>
    times(rounds, () => shuffled([...shares.keys()]))
      .flat()
      .map((j, t) => {
        const score = isScored ? Math.round(shares[j] * 10) : Number(random() < shares[j]);
        return { n, j, t, score, absent: t > 0 && absence !== undefined && chance(0.04) };
      }),
  );
  type Answer = (typeof answers)[number];
  const outcomes = pick([
    [0, 1],
    [0, 1],
    ['FALSE', 'TRUE'],
    ['incorrect', 'correct'],
    ['✗', '✓'],
  ]);
  const clock = pick([
    ({ n, t }: Answer) => `2026-03-${10 + (t >> 2)} ${10 + (t % 4)}:${10 + n}:00`,
    ({ n, t }: Answer) => `${13 + (t >> 2)}/03/2026 ${8 + (t % 4)}:${10 + n}`,
    ({ n, t }: Answer) => 1_770_000_000 + 600 * t + n,
  ]);
  type Column = [string, (answer: Answer, row: number) => string | number];
  const maybe = (is: boolean, column: Column): Column[] => (is ? [column] : []);
  const room = word();
  const columns: Column[] = [
    ...maybe(chance(0.2), [word(), (_, row) => row + 1]),
    [heading('student'), ({ n }) => nameOf(n)],
    ...shuffled<Column>([
      [heading('item'), ({ j }) => `${stem} ${j + 1}`],
      [
        heading(isScored ? 'score' : 'correct'),
        ({ score, absent }) => (absent ? absence : isScored ? score : outcomes[score]),
      ],
      ...maybe(hasSkills, [
        chance(0.5) ? heading('skill') : word(),
        ({ j }) => skills[j % skills.length],
      ]),
      ...maybe(isTimed, [chance(0.5) ? heading('timestamp') : word(), clock]),
      ...maybe(chance(0.2), [word(), () => room]),
      ...maybe(chance(0.2), [word(), ({ n }) => rooms[n % 2]]),
      ...maybe(chance(0.2), [word(), () => between(3, 200)]),
    ]),
  ];
  const rows = isTimed && chance(0.4) ? shuffled(answers) : answers;
  const copies = isTimed && chance(0.1) ? rows : [];
  const order = [...new Set(rows.filter(({ absent }) => !absent).map(({ n }) => n))];
  return {
    rows: [
      ...titlesOf(dice, columns.length),
      columns.map(([name]) => name),
      ...[...rows, ...copies].map((answer, row) => columns.map(([, cell]) => cell(answer, row))),
    ],
    options: isScored ? { passMark: 6 } : {},
    answers: order.map((n) =>
      answers
        .filter((answer) => answer.n === n && !answer.absent)
        .map(({ score }) => (isScored ? Number(score >= 6) : score))
        .join(''),
    ),
    items,
    skills: hasSkills ? skills.length : 1,
  };
}
