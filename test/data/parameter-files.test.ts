import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { switchesOfVersion1 } from '../../src/core/files/parameter-formats.ts';
import { textFile, type ReadOptions } from '../../src/core/data/read/options/options.ts';
import { readParameters } from '../../src/core/files/parameter-file.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { writeParameters } from '../../src/core/files/parameters-csv.ts';
import { predict } from '../../src/core/models/predict.ts';
import { largestGap } from '../catalogue/support.ts';
import { csv } from './support.ts';

const dataOf = async (text: string, options?: ReadOptions) =>
  settled(await readData({ file: textFile('answers.csv', text), options })).data;

describe('version 1', () => {
  /** Parameter files and their predictions, both written by release 0.2.0. */
  const { answers, files } = JSON.parse(
    readFileSync(new URL('../fixtures/parameter-files-1.json', import.meta.url), 'utf8'),
  );

  test.each(files)(
    '$label predicts as it did, and again once saved',
    async (file: (typeof files)[0]) => {
      const data = await dataOf(answers);
      const saved = await readParameters(textFile('old.csv', file.text));
      const again = await readParameters(textFile('new.csv', writeParameters(saved)));
      for (const own of [saved, again]) {
        expect(largestGap(file.predictions, predict({ ...own, data }).correct)).toBeLessThan(1e-9);
      }
    },
  );

  test('a switch that was left out keeps its old default, and one that was given is kept', () => {
    expect(switchesOfVersion1('pfa', {})).toEqual({ practice: 'linear', intercept: 'off' });
    expect(switchesOfVersion1('ckt', {})).toEqual({ train: 'separately' });
    expect(switchesOfVersion1('ckt', { train: 'together' })).toEqual({ train: 'together' });
    expect(switchesOfVersion1('kt', {})).toEqual({});
  });
});

test('a pickle is refused, with the call that writes a CSV file', async () => {
  // The start of pickle.dumps({}, protocol=5).
  const bytes = Uint8Array.of(0x80, 5, 0x7d, 0x94, 0x2e);
  await expect(readParameters({ name: 'model.pkl', bytes })).rejects.toThrow(
    /is a Python pickle.*model\.params\(\)\.to_csv/,
  );
});

/** pyBKT's multigs for students who know nothing and never learn, so that a forecast is its guess. */
const multigs = (guesses: Record<string, Record<string, number>>) =>
  readParameters(
    textFile(
      'params.csv',
      [
        'skill,param,class,value',
        ...Object.entries(guesses).flatMap(([skill, byClass]) => [
          ...['prior', 'learns', 'forgets'].map((name) => `${skill},${name},default,0`),
          ...Object.entries(byClass).flatMap(([name, guess]) => [
            `${skill},guesses,${name},${guess}`,
            `${skill},slips,${name},0.1`,
          ]),
        ]),
      ].join('\n'),
    ),
  );

describe('pyBKT’s values by item', () => {
  const TUTOR = `Row,Anon Student Id,Problem Name,Step Name,Correct First Attempt,KC(Default)
1,a,P1,x / 2,1,area
2,a,P1,y,0,ratio
3,a,P1 / b,x,1,area
4,a,P1,z,0,area`;
  const ASSISTMENTS = `order_id,user_id,problem_id,template_id,skill_name,correct
1,a,501,30,area,1
2,a,502,30,ratio,0
3,a,503,31,area,1
4,a,504,30,area,0`;
  const GUESSES = [0.1, 0.3, 0.2, 0.1].map((guess) => expect.closeTo(guess, 12));

  test.each(['', 'Problem Name'])('match a tutor’s problems (item column: %s)', async (name) => {
    const saved = await multigs({ area: { P1: 0.1, 'P1 / b': 0.2 }, ratio: { P1: 0.3 } });
    const data = await dataOf(TUTOR, name ? { columns: { item: [name] } } : {});
    const { correct, notices } = predict({ ...saved, data });
    expect([...correct]).toEqual(GUESSES);
    expect(notices).toEqual([]);
  });

  test('by template are refused, with the option that makes them match', async () => {
    const saved = await multigs({ area: { 30: 0.1, 31: 0.2 }, ratio: { 30: 0.3 } });
    const byProblem = await dataOf(ASSISTMENTS);
    expect(() => predict({ ...saved, data: byProblem })).toThrow('--item-column template_id');
    const data = await dataOf(ASSISTMENTS, { columns: { item: ['template_id'] } });
    expect([...predict({ ...saved, data }).correct]).toEqual(GUESSES);
  });
});

describe('parameters for other data', () => {
  const KT =
    'skill,param,class,value / k,prior,default,0.4 / k,learns,default,0.2 / k,guesses,default,0.1 / k,slips,default,0.1';
  const IRT = 'name,of,estimate,model / a,all,1,irt-1pl / b,q1,0.5,irt-1pl';

  test.each([
    [KT, 'match no skill in the answers. They give prior for "k", and the answers have "other"'],
    [IRT, 'match no item'],
  ])('are refused where they match nothing: %s', async (text, message) => {
    const saved = await readParameters(csv(text));
    const data = await dataOf('student,item,skill,correct\na,q2,other,1\nb,q2,other,0');
    expect(() => predict({ ...saved, data })).toThrow(message);
  });

  test.each([KT, IRT])('are pooled, with a notice, where some match: %s', async (text) => {
    const data = await dataOf('student,item,skill,correct\na,q1,k,1\nb,q2,other,0');
    const { correct, notices } = predict({ ...(await readParameters(csv(text))), data });
    expect(correct[1]).toBe(correct[0]);
    expect(notices.join()).toContain('1 of 2');
  });

  test('by skill still serve every item of that skill', async () => {
    const { parameters } = await readParameters(csv(KT));
    const data = await dataOf('student,item,skill,correct\na,q1,k,1\na,q2,k,0');
    const { correct } = predict({
      model: 'kt',
      switches: { 'guess-by': 'item' },
      parameters,
      data,
    });
    expect(correct).toEqual(predict({ model: 'kt', parameters, data }).correct);
  });
});
