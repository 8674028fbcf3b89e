/** Files in the manner of other tools, languages and hands than the samples in fixtures/exports. */
import { diceOf, times } from './random/class.ts';

const dice = diceOf(7);
const FIRST = 'Ana Ben Chloe Dev Emil Farah Gus Hana Ivo Jin Kofi Lena Mo Nia'.split(' ');
const LAST = 'Abara Berg Costa Diaz Eze Fox Gill Haas Ito Juric Khan Lund Moss Novak'.split(' ');
const NAMES = FIRST.map((name, n) => `${name} ${LAST[n]}`);
/** Whether each of 14 students got each of 6 questions right. */
const RIGHT = times(14, (n) => times(6, (j) => Number(dice.chance(0.85 - j / 15 - (n % 3) / 10))));
export const ANSWERS = RIGHT.map((row) => row.join(''));

const total = (n: number) => RIGHT[n].reduce((x, y) => x + y);
const facility = (j: number) => RIGHT.reduce((sum, row) => sum + row[j], 0) / 14;
const TOPICS = ['area', 'area', 'area', 'ratio', 'ratio', 'ratio'];
const KEY = 'BDACCA';
const chosen = (n: number, j: number) =>
  RIGHT[n][j] ? KEY[j] : 'ABCD'.replace(KEY[j], '')[(n + j) % 3];
const MARKS = [4, 10, 5, 20, 10, 8];
/** At least 60% of the marks where the answer is right. */
const score = (n: number, j: number) =>
  Math.round(MARKS[j] * ((RIGHT[n][j] ? 0.76 : 0.1) + ((n * 7 + j * 3) % 5) * 0.06));

const questions = (cell: (j: number) => unknown, separator = ',') =>
  times(6, cell).flat().join(separator);
const pupils = (line: (n: number) => string) => times(14, line).join('\n');
const log = (line: (n: number, j: number) => string) =>
  pupils((n) => questions((j) => line(n, j), '\n'));
const marks = (n: number, separator = ',') => questions((j) => RIGHT[n][j], separator);

/** Each holds ANSWERS. `answer` is the label of the right answer to the question that it raises. */
export const FRESH_FILES: {
  name: string;
  text: string;
  options?: object;
  skills?: number;
  answer?: string;
}[] = [
  {
    name: 'Socrative',
    text: `Angles quiz\nMonday March 2 2026\nRoom: 7B\n\nStudent Name,Student ID,Score (%),Score (#),${questions((j) => `What is angle ${'ABCDEF'[j]}?`)}\n,,,,${questions(() => '1 point')}\n${pupils((n) => `"${LAST[n]}, ${FIRST[n]}",-,${Math.round(total(n) / 0.06)},${total(n)},${marks(n)}`)}\nClass Scoring,,66.7%,4.0,${questions((j) => `${(100 * facility(j)).toFixed(1)}%`)}`,
  },
  {
    name: 'Brightspace grades',
    text: `OrgDefinedId,Username,${questions((j) => `Check ${'ABCDEF'[j]} Points Grade <Numeric MaxPoints:${MARKS[j]} Weight:10>`)},Calculated Final Grade Numerator,Calculated Final Grade Denominator,End-of-Line Indicator\n${pupils((n) => `#90${n + 10},#${FIRST[n]},${questions((j) => score(n, j))},${times(6, (j) => score(n, j)).reduce((x, y) => x + y)},57,#`)}`,
    options: { passMark: '60%' },
  },
  {
    name: 'Blackboard Grade Centre',
    text: `Last Name,First Name,Username,Student ID,Last Access,Availability,Weighted Total [Total Pts: up to 0 Percentage] |1000,${questions((j) => `Lab ${j + 1} [Total Pts: ${MARKS[j]} Score] |${1001 + j}`)}\n${pupils((n) => `${LAST[n]},${FIRST[n]},u${n},,2026-03-02 10:${10 + n}:00,Yes,,${questions((j) => score(n, j))}`)}`,
    options: { passMark: '60%' },
  },
  {
    name: 'Google Forms, linked sheet in Spanish',
    text: `Marca temporal,Puntuación total,Nombre,${questions((j) => ['', ' [Puntuación]', ' [Comentarios]'].map((end) => `¿Cuánto es ${j + 2} por 3?${end}`))}\n${pupils((n) => `2026/03/02 9:${10 + n}:05,${total(n)}.00 / 6,${NAMES[n]},${questions((j) => [3 * (j + 2) + (RIGHT[n][j] ? 0 : 1 + (n % 3)), `${RIGHT[n][j]}.00 / 1`, ''])}`)}`,
  },
  {
    name: 'Microsoft Forms in Finnish, with numbers for responses',
    text: `Tunnus;Alkamisaika;Sähköposti;Nimi;Yhteensä;${questions((j) => ['', 'Pisteet – ', 'Palaute – '].map((start) => `${start}Laske ${'abcdef'[j]}`), ';')}\n${pupils((n) => `${n + 1};2.3.2026 9:${10 + n};${FIRST[n]}@example.org;${NAMES[n]};${total(n)};${questions((j) => [RIGHT[n][j] ? j + 4 : 1 + (n % 3), RIGHT[n][j], ''], ';')}`)}`,
  },
  {
    name: 'Moodle in Polish',
    text: `Nazwisko,Imię,Stan,Rozpoczęto,"Ocena/10,00",${questions((j) => `"P. ${j + 1} /1,67"`)}\n${pupils((n) => `${LAST[n]},${FIRST[n]},Zakończone,2 marca 2026 10:${10 + n},"${(total(n) / 0.6).toFixed(2).replace('.', ',')}",${questions((j) => (RIGHT[n][j] ? '"1,67"' : '"0,00"'))}`)}\nOgólna średnia,,,,"6,50",${questions((j) => `"${(facility(j) * 1.67).toFixed(2).replace('.', ',')}"`)}`,
  },
  {
    name: 'a scanner’s letters under a key',
    text: `ID,${questions((j) => j + 1)}\nKEY,${questions((j) => KEY[j])}\n${pupils((n) => `${4400 + 3 * n},${questions((j) => chosen(n, j))}`)}`,
  },
  {
    name: 'letters under a key in Swedish',
    text: `Elev,${questions((j) => `Fråga ${j + 1}`)}\nFacit,${questions((j) => KEY[j])}\n${pupils((n) => `${NAMES[n]},${questions((j) => chosen(n, j))}`)}`,
    answer: 'The answer key',
  },
  {
    name: 'students in columns',
    text: `Year 7 check\nQuestion,Topic,Max,${FIRST.join()},Mean\n${questions((j) => `${j + 1},${TOPICS[j]},${MARKS[j]},${times(14, (n) => score(n, j)).join()},${(times(14, (n) => score(n, j)).reduce((x, y) => x + y) / 14).toFixed(1)}`, '\n')}\nTotal,,57,${times(14, (n) => times(6, (j) => score(n, j)).reduce((x, y) => x + y)).join()},`,
    options: { passMark: '60%' },
    skills: 2,
  },
  {
    name: 'students in columns, in Finnish',
    text: `,${FIRST.join()}\n${questions((j) => `Tehtävä ${j + 1},${times(14, (n) => RIGHT[n][j]).join()}`, '\n')}`,
    answer: 'A student',
  },
  {
    name: 'topics that span their questions',
    text: `,Area,,,Ratio,,,\nName,${questions((j) => `Q${(j % 3) + 1}`)},Total\n${pupils((n) => `${NAMES[n]},${marks(n)},${total(n)}`)}`,
    skills: 2,
  },
  {
    name: 'two header rows, with a score and its full marks under each test',
    text: `Leerling,${questions((j) => [`Toets ${j + 1}`, ''])}\n,${questions(() => ['behaald', 'van'])}\n${pupils((n) => `${NAMES[n]},${questions((j) => [score(n, j), MARKS[j]])}`)}`,
    options: { passMark: '60%' },
  },
  {
    name: 'full marks and dates above the header',
    text: `,${questions((j) => `${j + 10}/09/2026`)}\nBarème,${questions((j) => MARKS[j])}\nÉlève,${questions((j) => `Ex ${j + 1}`)}\n${pupils((n) => `${NAMES[n]},${questions((j) => score(n, j))}`)}`,
    options: { passMark: '60%' },
  },
  {
    name: 'ticks and gaps',
    text: `Name,${questions((j) => `Task ${j + 1}`)}\n${pupils((n) => `${FIRST[n]},${questions((j) => (RIGHT[n][j] ? '✓' : ''))}`)}`,
    answer: 'Wrong answers',
  },
  {
    name: 'pluses and minuses',
    text: `№;Фамилия;${questions((j) => j + 1, ';')};Оценка\n${pupils((n) => `${n + 1};${LAST[n]};${questions((j) => '-+'[RIGHT[n][j]], ';')};${Math.max(2, total(n) - 1)}`)}`,
    answer: 'Wrong answers',
  },
  {
    name: 'circles and crosses',
    text: `番号,氏名,${questions((j) => `問${'１２３４５６'[j]}`)},合計\n${pupils((n) => `${n + 1},${LAST[n]},${questions((j) => '×○'[RIGHT[n][j]])},${total(n)}`)}\n,正答率,${questions((j) => `${Math.round(100 * facility(j))}%`)},`,
  },
  {
    name: 'two classes on one sheet, each with its mean',
    text: [0, 7]
      .map(
        (from) =>
          `Luokka 7${'AB'[from / 7]}\nNimi,${questions((j) => `T${j + 1}`)}\n${times(7, (i) => `${NAMES[from + i]},${marks(from + i)}`).join('\n')}\nkeskiarvo,${questions((j) => (times(7, (i) => RIGHT[from + i][j]).reduce((x, y) => x + y) / 7).toFixed(2))}\n`,
      )
      .join('\n'),
  },
  {
    name: 'subtotals between the questions',
    text: `Öğrenci,S1,S2,S3,Bölüm 1,S4,S5,S6,Bölüm 2,Başarı,Geçti\n${pupils((n) => `${NAMES[n]},${[0, 3].map((j) => `${RIGHT[n].slice(j, j + 3).join()},${RIGHT[n][j] + RIGHT[n][j + 1] + RIGHT[n][j + 2]}`).join()},${Math.round(total(n) / 0.06)}%,${Number(total(n) > 3)}`)}`,
  },
  {
    name: 'an experiment’s accuracy and speed',
    text: `subject,age,${questions((j) => [`item${j + 1}_acc`, `item${j + 1}_rt`])}\n${pupils((n) => `${n + 1},${19 + (n % 4)},${questions((j) => [RIGHT[n][j], 400 + ((n * 91 + j * 37) % 500)])}`)}`,
  },
  {
    name: 'a pupil called Max, first on the list',
    text: `Name,${questions((j) => `Q${j + 1}`)}\n${pupils((n) => `${n === 0 ? 'Max' : n === 13 ? 'Min' : FIRST[n]},${marks(n)}`)}`,
  },
  {
    name: 'a log in Hungarian',
    text: `tanuló;feladat;témakör;mikor;helyes;másodperc\n${log((n, j) => `${NAMES[n]};F${j + 1};${TOPICS[j]};2026.03.02. 10:${10 + j};${RIGHT[n][j]};${5 + ((n * 13 + j * 7) % 60)}`)}`,
    skills: 2,
  },
  {
    name: 'a log in Finnish words, question by question',
    text: `kysymys,oppilas,tulos\n${questions((j) => pupils((n) => `K${j + 1},${NAMES[n]},${RIGHT[n][j] ? 'oikein' : 'väärin'}`), '\n')}`,
    options: { rightValues: ['oikein'] },
  },
  {
    name: 'Eedi, with the response and the key',
    text: `QuestionId,UserId,AnswerId,CorrectAnswer,AnswerValue\n${log((n, j) => `${700 + j},${9000 + n},${50_000 + 6 * n + j},${KEY[j]},${chosen(n, j)}`)}`,
  },
  {
    name: 'Duolingo-like flags beside the outcome',
    text: `learner_id,exercise_id,used_hint,is_review,got_it_right,ms\n${log((n, j) => `${LAST[n]},e${j},${(n + j) % 4 ? 0 : 1},${j % 2},${RIGHT[n][j]},${900 + n * 31 + j * 170}`)}`,
  },
  {
    name: 'a log whose names are written once',
    text: `Pupil,Topic,Question,Mark,Out of\n${log((n, j) => `${j ? '' : NAMES[n]},${TOPICS[j]},Q${j + 1},${score(n, j)},${MARKS[j]}`)}`,
    options: { passMark: '60%' },
    skills: 2,
  },
  {
    name: 'a log with a row for each option, in Italian',
    text: `studente,domanda,opzione,punteggio\n${log((n, j) => times(4, (k) => `${NAMES[n]},D${j + 1},${'ABCD'[k]},${RIGHT[n][j]}`).join('\n'))}`,
    answer: 'The same answer',
  },
  {
    name: 'a log without a header',
    text: log((n, j) => `${NAMES[n]}\tq${j + 1}\t${TOPICS[j]}\t${RIGHT[n][j]}`),
    skills: 2,
  },
];
