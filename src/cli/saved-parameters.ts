import type { OptionValues } from 'commander';
import { missingParameter } from '../core/files/parameter-formats.ts';
import { readParametersAs } from '../core/files/parameter-file.ts';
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

/** A parameter file, under the model and switches that it records unless the options name others. */
export async function loadParameters(
  path: string,
  flags: OptionValues & { readonly model?: string },
): Promise<ModelChoice & { readonly parameters: Parameters }> {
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
  return { model: id, switches, parameters: saved.parameters };
}
