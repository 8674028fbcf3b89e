import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as edits from '../../src/app/q-editor/edits.ts';
import { whyUnidentified } from '../../src/app/q-editor/identify.ts';
import { fillFrom, NAMES, replaceAll } from '../../src/app/q-editor/paste.ts';
import { Q_LIMITS, simulationFields } from '../../src/app/simulation/fields.ts';
import { edited, type EditedQ } from '../../src/app/simulation/lineage.ts';
import { simulatedClassOf } from '../../src/app/simulation/request.ts';
import { defineSettings, readSettings } from '../../src/app/state/settings.ts';
import { numberedQ, PAPER_Q, type QMatrix } from '../../src/core/data/qmatrix.ts';
import { typicalParameters } from '../../src/core/inference/parameters.ts';
import { catalogue, findModel } from '../../src/core/models/catalogue.ts';
import { patternShares } from '../../src/core/models/cdm/base/class-table.ts';
import { simulatedDesign } from '../../src/core/models/simulate.ts';

const DEFAULTS = { ...readSettings(defineSettings(simulationFields), new Map()), students: 2 };
type Values = typeof DEFAULTS;
const classOf = (values: Partial<Values>) => simulatedClassOf({ ...DEFAULTS, ...values });
const valuesOf = (values: Partial<Values>, name: string) =>
  Object.fromEntries(classOf(values).parameters.get(name)!);

/** As the page does it, through the link. */
function after(q: EditedQ, edit: edits.Edit, truth: Values['truth'] = []): EditedQ {
  edits.checkEdit(q, edit.q, Q_LIMITS);
  const field = simulationFields.q;
  return field.decode(field.encode(edited(q, edit, truth)))!;
}

test('a link holds each name once, however the Q-matrix is edited', () => {
  const q = { ...PAPER_Q, items: PAPER_Q.items.map((item) => `Long ${item}`) };
  const renamed = { ...edits.toggleCell(q, 0, 1), items: q.items.with(0, 'Short') };
  const changed = edited(q, { q: renamed, inPlace: true }, []);
  const text = simulationFields.q.encode(changed);
  expect(text.match(/Long/g)).toHaveLength(q.items.length);
  expect(simulationFields.q.decode(text)).toEqual(changed);
});

const from = (q: QMatrix, row: number, column: number) => ({
  rows: [NAMES, ...q.items.keys()].slice(row + 1),
  columns: [NAMES, ...q.skills.keys()].slice(column + 1),
});
const fill = (q: QMatrix, text: string, row: number, column: number, fixedSteps = false) =>
  fillFrom(q, text, from(q, row, column), { limits: Q_LIMITS, fixedSteps });

describe('true values', () => {
  const CHOICES = [
    ...catalogue.map(({ id }) => ({ model: id, switches: {} })),
    { model: 'kt', switches: { 'guess-by': 'item', 'learn-by': 'pair', 'prior-by': 'group' } },
  ];

  test('a link without edits has the typical values, dealt along the part that is used', () => {
    const q = { ...PAPER_Q, skillsOf: PAPER_Q.skillsOf.with(0, []) };
    for (const choice of CHOICES) {
      const { specs, parameters, request } = classOf({ ...choice, q });
      expect(request.q.items).toEqual(q.items.slice(1));
      expect(parameters).toEqual(typicalParameters(specs, simulatedDesign(request.q, 2)));
    }
    const truth = [['guess', 'step3', 0.01] as const];
    expect(valuesOf({ model: 'hot-dina', q, truth }, 'guess')).toMatchObject({
      step2: 0.35,
      step3: 0.01,
    });
  });

  const KINDS = [
    'tick',
    'step',
    'skill',
    'drop step',
    'drop skill',
    'name step',
    'name skill',
    'paste',
    'type',
  ];
  const move = fc.tuple(fc.constantFrom(...KINDS), fc.nat(99), fc.nat(99));
  /** Steps and skills draw on the same names, and on the ones that they began with. */
  const POOL = ['step1', 'skill1', 'skill2', 'step15', 'a', 'zz', 'x | y', '#1'];

  // The test gives each step and skill a label that no edit changes, and reads the values under those.
  test.for(CHOICES)(
    '$model: random edits change no value but of what they add or remove',
    (choice) => {
      fc.assert(
        fc.property(fc.array(move, { minLength: 6, maxLength: 14 }), (moves) => {
          let q: EditedQ = numberedQ([[1], [2], [3], [1, 2], [2, 3], [1]]);
          let truth: Values['truth'] = [];
          let labels = {
            items: q.items.map((_, j) => `J${j}`),
            skills: q.skills.map((_, k) => `K${k}`),
          };
          const read = (): Map<string, number> => {
            const { specs, parameters } = classOf({ ...choice, q, truth });
            const design = simulatedDesign(edits.usablePart({ ...q, ...labels }), 2);
            return new Map(
              specs.flatMap((spec) =>
                [...(parameters.get(spec.name)?.values() ?? [])].map(
                  (value, i) => [`${spec.name} ${spec.keys(design)[i]}`, value] as const,
                ),
              ),
            );
          };
          for (const [at, [kind, x, y]] of moves.entries()) {
            const [j, k, before] = [x % q.items.length, y % q.skills.length, read()];
            const typed = 0.9 + at / 1000;
            if (kind === 'type') {
              const all = [...classOf({ ...choice, q }).ids].flatMap(([name, keys]) =>
                keys.map((key) => [name, key, typed] as const),
              );
              if (all.length > 0) truth = [...truth, all[(100 * x + y) % all.length]];
              continue;
            }
            const make: Record<string, () => edits.Edit> = {
              tick: () => ({ q: edits.toggleCell(q, j, k) }),
              step: () => fill(q, '1\n1', q.items.length - 1, k),
              skill: () => ({ q: edits.toggleCell(edits.addSkill(q), j, q.skills.length) }),
              'drop step': () => ({ q: edits.removeStep(q, j) }),
              'drop skill': () => ({ q: edits.removeSkill(q, k) }),
              'name step': () => edits.renameStep(q, j, POOL[y % POOL.length]),
              'name skill': () => edits.renameSkill(q, k, POOL[x % POOL.length]),
              paste: () => fill(q, `${q.items.toReversed().join('\n')}`, 0, NAMES),
            };
            try {
              q = after(q, make[kind](), truth);
            } catch (error) {
              if (!/already a|at least one/.test(String(error))) throw error;
              continue;
            }
            const { items, skills } = labels;
            labels = {
              items:
                kind === 'step'
                  ? [...items, `NJ${at}`]
                  : items.filter((_, i) => kind !== 'drop step' || i !== j),
              skills:
                kind === 'skill'
                  ? [...skills, `NK${at}`]
                  : skills.filter((_, i) => kind !== 'drop skill' || i !== k),
            };
            const now = read();
            const wrong = [...now].filter(([key, value]) => {
              if (before.has(key)) return Math.abs(value - before.get(key)!) > 1e-12;
              const inherited =
                new RegExp(`N[JK]${at}\\b`).test(key) && truth.some((entry) => entry[2] === value);
              return /name|paste/.test(kind) || inherited;
            });
            expect(wrong).toEqual([]);
          }
        }),
        { seed: 17, numRuns: 8 },
      );
    },
  );

  test('a new step does not take the values that were typed for a removed one', () => {
    const tickedStep = (q: QMatrix) => ({
      q: edits.toggleCell(edits.addStep(q), q.items.length, 0),
    });
    let [q, truth]: [EditedQ, Values['truth']] = [PAPER_Q, []];
    for (let round = 0; round < 3; round++) {
      truth = [...truth, ['guess', classOf({ model: 'dina', q }).ids.get('guess')![13], 0.77]];
      expect(valuesOf({ model: 'dina', q, truth }, 'guess').step14).toBe(0.77);
      q = after(q, { q: edits.removeStep(q, 13) }, truth);
      q = after(q, tickedStep(q), truth);
      expect(valuesOf({ model: 'dina', q, truth }, 'guess').step14).toBeLessThan(0.5);
    }
  });

  test('without one of DINA’s skills, each pattern of the others is as common as it was', () => {
    const truth = [['prior', 'skill2 | skill1=1', 0.95] as const];
    const shares = (q: EditedQ) =>
      patternShares(Object.values(valuesOf({ model: 'dina', q, truth }, 'prior')));
    const whole = shares(PAPER_Q);
    shares(after(PAPER_Q, { q: edits.removeSkill(PAPER_Q, 0) })).forEach((share, pattern) =>
      expect(share).toBeCloseTo(whole[2 * pattern] + whole[2 * pattern + 1], 12),
    );
  });
});

describe('paste', () => {
  const q = numberedQ([[1], [2], [3]]);

  test.for(['1\t0\r\n\t1\r\n', '1,0\n0,1', 'x;\n;x', '1 0\n0 1', 'TRUE\tFALSE\nFALSE\tTRUE'])(
    '%j fills from the focused cell, and no further',
    (text) => expect(fill(q, text, 0, 1).q).toEqual({ ...q, skillsOf: [[0, 1], [2], [2]] }),
  );

  test('a column keeps its empty cells, names go onto names, and the grid grows', () => {
    expect(fill(q, '\n\nx\n', 0, 0).q.skillsOf).toEqual([[], [1], [0, 2]]);
    expect(fill(q, 'Step 0\nStep 1\nadd, then carry\n', 1, NAMES).q.items).toEqual([
      'step1',
      'Step 0',
      'Step 1',
      'add, then carry',
    ]);
    expect(fill(q, 'a\tb', NAMES, 1).q).toEqual({ ...q, skills: ['skill1', 'a', 'b'] });
    expect(fill(q, 'sum\t0\t1', 0, NAMES).q).toMatchObject({
      items: ['sum', 'step2', 'step3'],
      skillsOf: [[1], [1], [2]],
    });
  });

  test('what does not belong is refused by its place', () => {
    expect(() => fill(q, '1\t0.5\n0\t0.5', 0, 0)).toThrow(
      'Row 1, column 2 of the paste holds "0.5"',
    );
    expect(() => fill(q, '0,5\n0,5', 0, 0)).toThrow('holds "0,5"');
    expect(() => fill(q, 'add\ncarry', 0, 0)).toThrow('Paste names onto a name');
    expect(() => fill(q, '1\t0\t1', 0, NAMES)).toThrow('Those are ticks');
    expect(() => fill(q, '1\n1', 2, 0, true)).toThrow('run off the grid');
    expect(() => fill(q, '1\n'.repeat(100_000), 0, 0)).toThrow('up to 60 steps');
  });

  test.for([
    ['1\t0\t1', 'One row'],
    ['step1\t1\t0\n', 'One row'],
    ['add\ncarry\nborrow', 'one column'],
    ['add two\ncarry one', 'one column'],
    ['0.5\n0.5', 'one column'],
    ['0,5\n0,5', 'gives no item a skill'],
    ['\ta\tb\nq1\t1\t0.5\nq2\t1\t0.5', 'under "b"'],
    ['q1\t0.5\nq2\t0.5', 'holds "0.5"'],
  ])('%j is no whole Q-matrix', ([text, message]) => {
    expect(() => replaceAll(q, text, {})).toThrow(message);
  });

  test('a whole Q-matrix leaves alone the fixed items that it does not name', () => {
    expect(replaceAll(q, 'item\tnew\nstep2\t1\nother\t1', { fixedSteps: true }).q).toEqual({
      ...q,
      skills: ['skill1', 'skill3', 'new'],
      skillsOf: [[0], [2], [1]],
    });
  });
});

test.for([
  ['1 2 12', false, undefined],
  ['12 12 3', false, '"skill1", "skill2" are needed by the very same steps'],
  ['1 12', false, 'No step needs "skill2" alone'],
  ['1 2 12 1', true, 'Fewer than 3 items need "skill2"'],
  ['1 2 12 12', true, 'But for one item each'],
  ['1 2 12 12 1', true, undefined],
] as const)('what %s cannot identify (one test: %s)', ([rows, oneTest, reason]) => {
  const why = whyUnidentified(
    numberedQ(rows.split(' ').map((row) => row.split('').map(Number))),
    oneTest,
  );
  expect(why?.slice(0, reason?.length)).toBe(reason);
});

test('a skill must stand alone only where a step needs all of its skills', () => {
  const warned = ['dina', 'hot-dina', 'ckt', 'lfa', 'llm', 'kt'].filter((id) =>
    whyUnidentified(numberedQ([[1], [1, 2]]), false, findModel(id)),
  );
  expect(warned).toEqual(['dina', 'hot-dina', 'ckt']);
});
