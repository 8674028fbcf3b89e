import { Command, type OptionValues } from 'commander';
import { namedQ, numberedQ, SKILL_JOINER, type QMatrix } from '../../core/data/qmatrix.ts';
import { readQMatrix } from '../../core/data/read/read-data.ts';
import { writeDataset } from '../../core/files/dataset-csv.ts';
import { InputError } from '../../core/text/errors.ts';
import { resolveModel, type ModelChoice } from '../../core/models/catalogue.ts';
import type { Parameters } from '../../core/inference/parameters.ts';
import { unseenNotices } from '../../core/models/predict.ts';
import { defaultQ, simulate as simulateClass } from '../../core/models/simulate.ts';
import { RULE_FORMS } from '../../core/models/stopping.ts';
import { loadFile } from '../files.ts';
import {
  chosenSwitches,
  number,
  withCommonOptions,
  withSwitchOptions,
  type CommonOptions,
} from '../options.ts';
import { note } from '../output.ts';
import { checkAsTruth, loadParameters } from '../saved-parameters.ts';
import { writeOut } from '../streams.ts';

interface Flags extends CommonOptions, OptionValues {
  readonly model: string;
  readonly students: number;
  readonly steps: number;
  readonly params?: string;
  readonly qmatrix?: string;
  readonly stop?: string;
}

type Truth = ModelChoice & { readonly parameters?: Parameters };

/** One step for each name, needing the skills that the name joins. */
const qOfNames = (items: readonly string[]): QMatrix =>
  namedQ(
    items,
    items.map((item) => item.split(SKILL_JOINER)),
  );

/** The model's usual Q-matrix or else the one that the parameters' names imply, if they fit it. */
export function impliedQ(truth: Truth): QMatrix {
  const { model, switches } = resolveModel(truth);
  const usual = model.id === 'kt' ? numberedQ([[1]]) : defaultQ(model);
  const { parameters } = truth;
  if (!parameters) return usual;
  const specs = model.parameters(switches).filter(({ per }) => per === 'item' || per === 'skill');
  const named = specs.map(({ name }) => [...(parameters.get(name)?.keys() ?? [])]);
  const fits = (q: QMatrix): boolean =>
    specs.every((spec, at) => {
      const keys = new Set(spec.keys({ students: [], q }));
      return keys.size === named[at].length && named[at].every((key) => keys.has(key));
    });
  const q = [usual, ...named.map(qOfNames)].find(fits);
  if (q) return q;
  throw new InputError('The parameters do not say which skills each item needs. Give --qmatrix.');
}

const command = new Command('simulate')
  .description('print the answers of a simulated class as CSV')
  .requiredOption('--model <id>', 'one of those that `models` lists')
  .requiredOption('--students <n>', 'the number of students', number)
  .requiredOption('--steps <t>', 'answers by each student, to items drawn at random', number)
  .option('--params <file>', "the true parameters; by default, the model's typical ones")
  .option('--qmatrix <file>', 'the skills of each item')
  .option('--stop <rule>', `end practice on each skill at mastery: ${RULE_FORMS}`);

export const simulate: Command = withSwitchOptions(withCommonOptions(command)).action(
  async (flags: Flags) => {
    const { students, steps, seed, params, qmatrix, stop } = flags;
    const loaded = params === undefined ? undefined : await loadParameters(params, flags);
    const truth: Truth = loaded ?? { model: flags.model, switches: chosenSwitches(flags) };
    const q = qmatrix === undefined ? impliedQ(truth) : await readQMatrix(await loadFile(qmatrix));
    const { data } = simulateClass({ ...truth, q, students, steps, seed, stop });
    if (loaded) checkAsTruth(loaded, data);
    writeOut(writeDataset(data));
    const { model, switches } = resolveModel(truth);
    const chosen = model.parameters(switches).filter((spec) => !spec.drawn);
    if (truth.parameters) note(unseenNotices(chosen, data, truth.parameters));
  },
);
