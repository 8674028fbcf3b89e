/**
 * Whether plans for any model cover their confidence, on random settings and fresh classes:
 * `npx tsx scripts/plans.ts [--families dina,2pl] [--settings 4] [--classes 400] [--seed 1]`.
 */
import { parseArgs } from 'node:util';
import { marginFor, studentsFor } from '../src/core/analysis/planning/goal.ts';
import { MODEL_MARGIN_RULE, planModel, valuesFor } from '../src/core/analysis/planning/plan.ts';
import { analyticErrors, leastCertain } from '../src/core/analysis/planning/precision.ts';
import { createRandom } from '../src/core/math/random.ts';
import { inlineRunner } from '../src/core/run/tasks.ts';
import { coverage, FAMILIES, randomRequest } from '../test/planning/coverage.ts';

const { values: flags } = parseArgs({
  options: {
    families: { type: 'string', default: Object.keys(FAMILIES).join() },
    settings: { type: 'string', default: '4' },
    classes: { type: 'string', default: '400' },
    seed: { type: 'string', default: '1' },
  },
});
/** Each setting's margin is the one that the 1/√n law gives to one of these classes. */
const SIZES = [60, 200, 600, 1500];
const classes = Number(flags.classes);

console.log('| Model | Goal | By the law | Plan | Confidence | Covered | z | Worst value |');
console.log(`|${' --- |'.repeat(8)}`);
for (const family of flags.families.split(',') as (keyof typeof FAMILIES)[]) {
  for (let i = 0; i < Number(flags.settings); i++) {
    const random = createRandom(Number(flags.seed), Object.keys(FAMILIES).indexOf(family), i);
    const drawn = randomRequest(family, random);
    const { confidence = 0.95 } = drawn;
    const { unitSd } = leastCertain(
      valuesFor((await analyticErrors(drawn, inlineRunner)).values, drawn),
    );
    const margin = Number(marginFor(unitSd, SIZES[i % SIZES.length], confidence).toPrecision(2));
    const request = { ...drawn, margin: Math.min(margin, MODEL_MARGIN_RULE.max) };
    const { students, of, warnings } = await planModel(request, inlineRunner);
    const row = [family, `${drawn.parameter} ± ${request.margin}`, studentsFor(unitSd, request)];
    if (students === null) {
      console.log(`| ${[...row, warnings[0]].join(' | ')} |`);
      continue;
    }
    const shares = coverage(request, students, classes);
    const share = shares.get(of)!;
    const z = (share - confidence) / Math.sqrt((confidence * (1 - confidence)) / classes);
    const found = [share.toFixed(3), z.toFixed(1), Math.min(...shares.values()).toFixed(3)];
    console.log(`| ${[...row, students, confidence, ...found].join(' | ')} |`);
  }
}
