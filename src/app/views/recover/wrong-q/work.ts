/** One simulated class, fitted with its true Q-matrix and with another, and the search for the difference. */
import { matchTruth, type Recovered } from '../../../../core/analysis/evaluation/recovery.ts';
import { keyInWords } from '../../../../core/models/base/compound-keys.ts';
import { applyChange } from '../../../../core/analysis/skills/changes.ts';
import {
  improveSkills,
  type Improvement,
  type Suggestion,
} from '../../../../core/analysis/skills/improve.ts';
import { selectAnswers, type Dataset } from '../../../../core/data/dataset.ts';
import type { QMatrix } from '../../../../core/data/qmatrix.ts';
import { SHARED, type ParameterSpec } from '../../../../core/inference/parameters.ts';
import { fitModel } from '../../../../core/models/fit.ts';
import { InputError } from '../../../../core/text/errors.ts';
import type { Work } from '../../../../worker/job.ts';
import type { SimulatedClass } from '../../../simulation/request.ts';
import { wrongCells } from './mistakes.ts';

/** One value, as each Q-matrix estimates it. */
export interface Shift {
  readonly spec: ParameterSpec;
  readonly right: Recovered;
  readonly wrong: Recovered;
  /** Set where its interval has left both the truth and the other estimate behind. */
  readonly bent: boolean;
}

export const nameOf = ({ spec, right: { of } }: Shift): string =>
  `${spec.label.toLowerCase()}${of === SHARED ? '' : ` of ${keyInWords(of)}`}`;

export interface Misled {
  /** The clearest first. */
  readonly shifts: readonly Shift[];
  /** What has true values, and no place in the wrong Q-matrix. */
  readonly lost: readonly string[];
  readonly wrongCells: number;
}

/** The same answers under `given`, without the steps to which it gives no skill. */
function retagged(data: Dataset, given: QMatrix): Dataset {
  const skillsOf = data.q.items.map((item) => given.skillsOf[given.items.indexOf(item)]);
  if (skillsOf.flat().length === 0) throw new InputError('The fit needs a step with a skill.');
  const q = { items: data.q.items, skills: given.skills, skillsOf };
  return selectAnswers({ ...data, q }, (answer) => skillsOf[data.item[answer]].length > 0);
}

const keyOf = ({ name, of }: Recovered): string => `${name} ${of}`;

/** The move, in widths of the two intervals. */
const sizeOf = ({ right, wrong }: Shift): number =>
  Math.abs(wrong.estimate - right.estimate) /
  (right.high - right.low + wrong.high - wrong.low || 1);

export function mislead(
  { specs, request }: SimulatedClass,
  given: QMatrix,
  mle: boolean,
): Work<Misled> {
  return async (runner) => {
    const { data, truth } = await runner.run('simulate', request);
    const { model, switches, seed } = request;
    const chosen = new Map(specs.filter(({ drawn }) => !drawn).map((spec) => [spec.name, spec]));
    const [rights, wrongs] = await Promise.all(
      [data, retagged(data, given)].map(async (answers) => {
        const fit = await fitModel(
          { data: answers, model, switches, seed, mle, method: 'em' },
          runner,
        );
        return matchTruth(fit.estimates, truth);
      }),
    );
    const wrongOf = new Map(wrongs.map((value) => [keyOf(value), value]));
    const shifts = rights.flatMap((right) => {
      const [spec, wrong] = [chosen.get(right.name), wrongOf.get(keyOf(right))];
      if (!spec || !wrong) return [];
      const bent = !wrong.covered && (right.estimate < wrong.low || right.estimate > wrong.high);
      return { spec, right, wrong, bent };
    });
    const lost = rights.filter((right) => chosen.has(right.name) && !wrongOf.has(keyOf(right)));
    return {
      shifts: shifts.toSorted((x, y) => Number(y.bent) - Number(x.bent) || sizeOf(y) - sizeOf(x)),
      lost: [...new Set(lost.map(({ of }) => of))],
      wrongCells: wrongCells(given, request.q),
    };
  };
}

export interface Searched {
  readonly changes: readonly Suggestion[];
  /** How many cells are wrong at first, and after each change. */
  readonly wrong: readonly number[];
  readonly gain?: Improvement['gain'];
}

/** The search sees the answers and the wrong Q-matrix, and nothing of the truth. */
export function searchFor({ request }: SimulatedClass, given: QMatrix): Work<Searched> {
  return async (runner, report) => {
    const data = retagged((await runner.run('simulate', request)).data, given);
    const marked = ({ changes, gain }: Improvement): Searched => {
      const stages = [data.q];
      for (const change of changes) stages.push(applyChange(stages[stages.length - 1], change));
      return { changes, gain, wrong: stages.map((q) => wrongCells(q, request.q)) };
    };
    const { model, switches, seed } = request;
    return marked(
      await improveSkills({ data, model, switches, seed }, runner, (fraction, soFar) =>
        report(fraction, marked(soFar)),
      ),
    );
  };
}
