/** What the reader and the writer of parameter files agree on. See docs/formats.md. */

import { checkNumber, InputError } from '../text/errors.ts';
import { findModel, resolveModel, switchesFor } from '../models/catalogue.ts';
import type { Switches } from '../inference/types.ts';
import { toParameters, type Parameters, type ParameterSpec } from '../inference/parameters.ts';
import type { SavedParameters } from '../models/saved.ts';
import { identityQ } from '../data/qmatrix.ts';
import { quoted, quotedList } from '../text/wording.ts';

export const PYBKT_COLUMNS = ['skill', 'param', 'class', 'value'] as const;

/** pyBKT's name for each KT parameter, in the order in which `model.params()` lists them. */
export const PYBKT_NAMES: ReadonlyMap<string, string> = new Map([
  ['prior', 'prior'],
  ['learn', 'learns'],
  ['guess', 'guesses'],
  ['slip', 'slips'],
  ['forget', 'forgets'],
]);

/** pyBKT's class for a value that a whole skill shares. */
export const DEFAULT_CLASS = 'default';

/** The switch that gives a parameter one value for each item: pyBKT's multigs and multilearn. */
export const ITEM_SWITCHES: ReadonlyMap<string, string> = new Map([
  ['guess', 'guess-by'],
  ['slip', 'guess-by'],
  ['learn', 'learn-by'],
  ['forget', 'learn-by'],
]);

export const PARAMETER_COLUMNS = [
  'name',
  'of',
  'estimate',
  'low',
  'high',
  'model',
  'switches',
  'version',
] as const;
export const PARAMETER_FILE_VERSION = 2;

/** What a switch was in version 1 when it was left out, where that is not today's default. */
const DEFAULTS_OF_VERSION_1: Switches = {
  practice: 'linear',
  intercept: 'off',
  train: 'separately',
};

/** The switches that mean today what `switches` meant in a parameter file or project of version 1. */
export function switchesOfVersion1(modelId: string, switches: Switches): Switches {
  return { ...switchesFor(findModel(modelId), DEFAULTS_OF_VERSION_1), ...switches };
}

/** A parameter that has no values here may be missing from a file. */
const SMALLEST_DESIGN = { students: ['student'], q: identityQ(['skill']) };

/** The first parameter that a model needs, and of which `parameters` holds no value. */
export function missingParameter(
  specs: readonly ParameterSpec[],
  parameters: Parameters,
): ParameterSpec | undefined {
  return specs.find(
    (spec) => !spec.drawn && spec.keys(SMALLEST_DESIGN).length > 0 && !parameters.has(spec.name),
  );
}

/** Refuses values that the model lacks, needs or cannot take. `place` says where each was found. */
export function checkParameters(
  saved: SavedParameters,
  place = (i: number): string => `Value ${i + 1}`,
): { model: string; switches: Switches; parameters: Parameters } {
  const { model, switches } = resolveModel(saved);
  const specs = model.parameters(switches);
  const parameters = toParameters(saved.estimates);
  saved.estimates.forEach(({ name, of, estimate }, i) => {
    const spec = specs.find((candidate) => candidate.name === name);
    if (!spec) {
      const names = quotedList(
        specs.map((candidate) => candidate.name),
        specs.length,
      );
      throw new InputError(
        `${place(i)}: ${model.name} has no parameter ${quoted(name)}. It has ${names}.`,
      );
    }
    const [[min, max], label] = [spec.domain, `${place(i)}: ${name} of ${quoted(of)}`];
    checkNumber(label, estimate, { min, max });
    if (parameters.get(name)?.get(of) !== estimate) {
      throw new InputError(`${label} is given again, with another value.`);
    }
  });
  const missing = missingParameter(specs, parameters);
  if (missing)
    throw new InputError(`The parameter file has no ${missing.name}, which ${model.name} needs.`);
  return { model: model.id, switches, parameters };
}
