import type { OptionValues } from 'commander';
import { missingParameter } from '../core/files/parameter-formats.ts';
import { readParametersAs } from '../core/files/parameter-file.ts';
import type { Design } from '../core/data/dataset.ts';
import { quotedList } from '../core/text/wording.ts';
import { InputError } from '../core/text/errors.ts';
import {
  findModel,
  resolveModel,
  switchesFor,
  type ModelChoice,
} from '../core/models/catalogue.ts';
import type { Parameters } from '../core/inference/parameters.ts';
import { loadFile } from './files.ts';
import { chosenSwitches } from './options.ts';

export interface LoadedParameters extends ModelChoice {
  readonly parameters: Parameters;
  /** The model and switches that the file records. */
  readonly savedAs: ModelChoice;
}

/** A parameter file, under the model and switches that it records unless the options name others. */
export async function loadParameters(
  path: string,
  flags: OptionValues & { readonly model?: string },
): Promise<LoadedParameters> {
  const chosen = chosenSwitches(flags);
  const saved = await readParametersAs(await loadFile(path), {
    model: flags.model,
    switches: chosen,
  });
  const id = flags.model ?? saved.model;
  const { model, switches } = resolveModel({
    model: id,
    switches: { ...switchesFor(findModel(id), saved.switches), ...chosen },
  });
  const missing = missingParameter(model.parameters(switches), saved.parameters);
  if (missing) {
    throw new InputError(
      `${model.name} needs values of "${missing.name}", and "${path}" holds none. It was saved from ${saved.model}.`,
    );
  }
  return {
    model: id,
    switches,
    parameters: saved.parameters,
    savedAs: { model: saved.model, switches: saved.switches },
  };
}

/**
 * For a file that is taken as the truth. A model's own values can be pooled for a skill or item that
 * they lack. Those of another model, or of another kind of owner, say nothing of the missing ones.
 */
export function checkAsTruth(
  { parameters, savedAs, ...chosen }: LoadedParameters,
  design: Design,
): void {
  const [{ model, switches }, saved] = [resolveModel(chosen), resolveModel(savedAs)];
  const savedSpecs = saved.model.id === model.id ? model.parameters(saved.switches) : [];
  for (const spec of model.parameters(switches)) {
    const { name, per, drawn } = spec;
    if (drawn || savedSpecs.some((own) => own.name === name && own.per === per)) continue;
    const missing = spec.keys(design).filter((key) => !parameters.get(name)?.has(key));
    if (missing.length === 0) continue;
    const source = saved.model.id === model.id ? 'with other switches' : `from ${saved.model.id}`;
    throw new InputError(
      `${model.name} needs ${name} for ${quotedList(missing)}, which the parameter file does not give. It was saved ${source}. Use a file that was fitted with the same model and switches.`,
    );
  }
}
