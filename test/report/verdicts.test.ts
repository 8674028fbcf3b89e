import { fileURLToPath } from 'node:url';
import readWorkbook from 'read-excel-file/node';
import { sampleCorrelation, shuffle } from 'simple-statistics';
import { describe, expect, it } from 'vitest';
import { selectAnswers } from '../../src/core/data/dataset.ts';
import { identityQ } from '../../src/core/data/qmatrix.ts';
import { assessClass } from '../../src/core/analysis/report/assess.ts';
import { cautionsOf } from '../../src/core/analysis/report/cautions.ts';
import { findingsOf } from '../../src/core/analysis/report/findings.ts';
import { analyseItems } from '../../src/core/data/item-analysis.ts';
import { writeWorkbook } from '../../src/core/files/workbook.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { datasetOf, oneSkill } from '../support/datasets.ts';
import { readDataset } from '../support/files.ts';
import { practiceLog, quiz } from './classes.ts';
import { report } from './measure.ts';

const input = (name: string) =>
  fileURLToPath(new URL(`../fixtures/inputs/${name}.csv`, import.meta.url));
const oneQuiz = (name = 'one-quiz') => readDataset(input(name), input('one-quiz-topics'));
const verdicts = ({ mastery }, keep = (_row) => true) =>
  mastery.filter(keep).map((row) => row.verdict);
const byCell = ({ mastery }) =>
  Object.fromEntries(mastery.map((row) => [`${row.student} ${row.skill}`, row]));
const answersOf = ({ students, start, item, correct }) =>
  students.map((_, n) =>
    Array.from(item.subarray(start[n], start[n + 1]), (j, t) => [j, correct[start[n] + t]]),
  );

const onlyItems = (data, kept: number[]) => selectAnswers(data, (i) => kept.includes(data.item[i]));

describe('one test', () => {
  it('finds that full marks master every topic and no marks none, in any order of columns', async () => {
    const found = await report({ data: await oneQuiz(), as: 'test' });
    expect(verdicts(found, ({ student }) => student === 'Pupil 01')).toEqual(
      Array(3).fill('mastered'),
    );
    expect(verdicts(found, ({ student }) => student === 'Pupil 02')).toEqual(
      Array(3).fill('not yet'),
    );
    expect(found.items[0]).toMatchObject({ item: 'Q1', right: 17, answers: 28 });
    expect(found.warnings).toEqual([]);
    const reordered = await report({ data: await oneQuiz('one-quiz-reordered'), as: 'test' });
    expect(byCell(reordered)).toEqual(byCell(found));
  });

  it.each([1, 2, 3])(
    'ignores the order of rows and columns that are named by position (%i)',
    async (seed) => {
      const { data } = quiz(seed, { crossed: true, absent: 0.05 });
      const random = createRandom(seed);
      const [rows, columns] = [data.students, data.q.items].map((all) =>
        shuffle([...all.keys()], random),
      );
      const moved = datasetOf(
        { ...data.q, skillsOf: columns.map((j) => data.q.skillsOf[j]) },
        rows.map((n) => answersOf(data)[n].map(([j, right]) => [columns.indexOf(j), right])),
      );
      const [before, after] = [
        await report({ data, as: 'test' }),
        await report({ data: moved, as: 'test' }),
      ];
      after.mastery.forEach(({ verdict, probability }, cell) => {
        const same = before.mastery[3 * rows[Math.floor(cell / 3)] + (cell % 3)];
        expect(verdict).toBe(same.verdict);
        expect(probability).toBeCloseTo(same.probability, 4);
      });
    },
  );

  it.each(['kt', 'ckt', 'lr-dbn', 'dina', 'bkt-plus'])(
    'lets nobody learn, and ignores order, under %s too',
    async (model) => {
      const found = await report({ data: await oneQuiz(), as: 'test', model });
      expect(found.parameters.filter(({ name, high }) => name === 'learn' && high > 0)).toEqual([]);
      const reordered = await report({
        data: await oneQuiz('one-quiz-reordered'),
        as: 'test',
        model,
      });
      expect(byCell(reordered)).toEqual(byCell(found));
    },
  );

  it('says when a topic is too short for any score to show mastery', async () => {
    const { data } = quiz(1, { pupils: 60 });
    const kept = [0, 1, ...[...data.q.items.keys()].filter((j) => data.q.skillsOf[j][0] > 0)];
    const found = await report({ data: onlyItems(data, kept), as: 'test' });
    expect(found.warnings.join()).toMatch(/"skill1", even a perfect score/);
    expect(verdicts(found, ({ skill }) => skill === 'skill1')).not.toContain('mastered');
  });

  it('gives no verdict on a topic answered by tossing coins, or to a pupil who missed a topic', async () => {
    const { data } = quiz(2, { coins: { 0: 0.5 } });
    const [first, ...others] = answersOf(data);
    const absent = first.filter(([j]) => data.q.skillsOf[j][0] !== 1);
    const found = await report({ data: datasetOf(data.q, [absent, ...others]), as: 'test' });
    expect(new Set(verdicts(found, ({ skill }) => skill === 'skill1'))).toEqual(
      new Set(['cannot tell']),
    );
    expect(found.warnings.join()).toContain('"skill1", the answers cannot tell');
    expect(found.mastery[1]).toMatchObject({ answers: 0, verdict: 'cannot tell' });
  });

  it('does not call a pupil ready to move on who missed a topic', async () => {
    const { data } = quiz(2);
    const perfect = data.q.items.map((_, j) => [j, 1]);
    const absent = perfect.filter(([j]) => data.q.skillsOf[j][0] !== 1);
    const all = datasetOf(data.q, [perfect, absent, ...answersOf(data)]);
    const { groups } = await report({ data: all, as: 'test' });
    const needsOf = (n: number) =>
      groups.filter(({ students }) => students.includes(all.students[n])).map(({ need }) => need);
    expect([needsOf(0), needsOf(1)]).toEqual([['move on'], ['check']]);
  });

  it('puts the weakest topic first when nobody has mastered any', async () => {
    const { data } = quiz(3, { shares: [0.5, 0.01, 0.3] });
    const kept = [0, 1, 2].flatMap((k) =>
      [0, 1].map((i) => i + data.q.skillsOf.findIndex(([own]) => own === k)),
    );
    const { skills } = await report({ data: onlyItems(data, kept), as: 'test' });
    expect(skills.map(({ mastered }) => mastered)).toEqual([0, 0, 0]);
    expect(skills[0].skill).toBe('skill2');
  });

  it('flags a miskeyed question, and no other', () => {
    const items = analyseItems(quiz(1, { miskeyed: 5, pupils: 60 }).data);
    expect(items.filter(({ suspectKey }) => suspectKey).map(({ item }) => item)).toEqual(['step6']);
  });

  it('gives the textbook correlation of each question with the total of the rest', () => {
    const { data } = quiz(4);
    const rows = answersOf(data).map((own) => own.map(([, right]) => right));
    analyseItems(data).forEach(({ discrimination }, j) => {
      const rest = rows.map((row) => row.reduce((sum, right) => sum + right) - row[j]);
      expect(discrimination).toBeCloseTo(
        sampleCorrelation(
          rows.map((row) => row[j]),
          rest,
        ),
        10,
      );
    });
  });
});

describe('practice', () => {
  /** The first student's verdict under given values, in a class that plainly differs. */
  function judge(answers: string, values: object, halfWidth = 0) {
    const data = oneSkill(answers, ...Array(10).fill(['11111111', '00000000', '00001111']).flat());
    const estimates = Object.entries({
      prior: 0.4,
      learn: 0.1,
      guess: 0.2,
      slip: 0.1,
      ...values,
    }).map(([name, estimate]) => ({
      name,
      of: 'area',
      estimate,
      low: estimate * (1 - halfWidth),
      high: estimate * (1 + halfWidth),
    }));
    const assessment = assessClass({ data, as: 'practice', model: 'kt', estimates });
    const [{ students, stuck, limit }] = findingsOf(assessment, 0.95).skills;
    const verdict = Object.keys(students).find((key) => students[key].includes(0));
    return { verdict, stuck: stuck.includes(0), limit, probability: assessment.probability[0] };
  }

  it('never calls mostly wrong answers mastery, however sure the model is', () => {
    const found = judge('000010010', { guess: 0.001, slip: 0.4 });
    expect(found.probability).toBeGreaterThan(0.99);
    expect(found.verdict).toBe('cannot tell');
    expect(judge('000010111', { guess: 0.001, slip: 0.4 }).verdict).toBe('mastered');
  });

  it('calls nobody mastered where guessing does nearly as well as knowing', () => {
    const found = judge('1'.repeat(30), { guess: 0.55, slip: 0.35 });
    expect(found.probability).toBeGreaterThan(0.99);
    expect(found).toMatchObject({ verdict: 'cannot tell', limit: 'indistinct' });
  });

  it('withdraws a narrow verdict when the parameters are uncertain', () => {
    expect(judge('0111', { guess: 0.205 }).verdict).toBe('mastered');
    expect(judge('0111', { guess: 0.205 }, 0.9).verdict).toBe('cannot tell');
  });

  it('says "not yet" of wrong answers, although the last may have taught the skill', () => {
    expect(judge('00000', { learn: 0.3 })).toMatchObject({ verdict: 'not yet', stuck: false });
  });

  it('finds a student stuck after ten tries without three right in a row', () => {
    const stuck = ['0100100110', '010010011', '0000000111', '1101101101'].map(
      (s) => judge(s, {}).stuck,
    );
    expect(stuck).toEqual([true, false, false, false]);
  });

  it.each([
    ['0000100000', 'too hard', 'so few recent answers are right'],
    ['1010110101', 'indistinct', 'the answers cannot tell'],
    ['1111011111', 'too easy', 'no sign of a need to reteach'],
  ])('says why a class that all answer %s has no master', (answers, limit, why) => {
    const data = oneSkill(...Array(20).fill(answers));
    const share = answers.replaceAll('0', '').length / answers.length;
    const estimates = Object.entries({ prior: 0.5, learn: 0.1, guess: share, slip: 1 - share }).map(
      ([name, estimate]) => ({ name, of: 'area', estimate }),
    );
    const assessment = assessClass({ data, as: 'practice', model: 'kt', estimates });
    const findings = findingsOf(assessment, 0.95);
    expect(findings.skills[0].limit).toBe(limit);
    expect(cautionsOf(assessment, findings).join()).toContain(why);
  });

  it('reports on skills, not on sets of them, where an item needs several', async () => {
    const { data } = quiz(1, { crossed: true });
    const { skills } = await report({ data, as: 'practice' });
    expect(skills.map(({ skill }) => skill).toSorted()).toEqual(data.q.skills);
  });
});

it.each([
  [{ threshold: 1 }, 'threshold'],
  [{ threshold: NaN }, 'threshold'],
  [{ as: 'quiz' }, 'test, practice'],
  [{ model: 'irt-2pl' }, 'does not track'],
])('refuses %j', async (change, message) => {
  await expect(report({ data: quiz(1).data, as: 'test', ...change })).rejects.toThrow(message);
});

it('writes every table to a workbook, with names as text', async () => {
  const { data } = practiceLog(1);
  const q = identityQ(['=SUM(A1:A9)', '007', '<b>&\u0001']);
  const found = await report({ data: { ...data, q }, as: 'practice' });
  const sheets = await readWorkbook(Buffer.from(await writeWorkbook(found)));
  const rowsOf = (name: string) => sheets.find(({ sheet }) => sheet === name).data.slice(1);
  expect(sheets.map(({ sheet }) => sheet).join()).toBe(
    'Skills,Groups,Students,Verdicts,Questions,About,Parameters',
  );
  expect(rowsOf('Verdicts').slice(0, 2)).toEqual(found.mastery.slice(0, 2).map(Object.values));
  expect(rowsOf('Verdicts')).toHaveLength(found.mastery.length);
});
