import { useMemo } from 'react';
import type { QMatrix } from '../../core/data/qmatrix.ts';
import type { Design } from '../../core/data/dataset.ts';
import { findModel, resolveModel, switchesFor } from '../../core/models/catalogue.ts';
import type { Switches } from '../../core/inference/types.ts';
import type { Model } from '../../core/models/model.ts';
import {
  typicalParameters,
  type Parameters,
  type ParameterSpec,
} from '../../core/inference/parameters.ts';
import { defaultQ, simulatedDesign, type SimulationRequest } from '../../core/models/simulate.ts';
import { usablePart } from '../q-editor/edits.ts';
import { useSettings, type defineSettings, type Values } from '../state/settings.ts';
import type { simulationFields, TrueValue } from './fields.ts';

export type SimulationSettings = ReturnType<typeof defineSettings<typeof simulationFields>>;

export function trueParameters(
  specs: readonly ParameterSpec[],
  design: Design,
  chosen: readonly TrueValue[],
): Parameters {
  const typical = [...typicalParameters(specs, design)];
  const parameters = new Map(typical.map(([name, values]) => [name, new Map(values)]));
  for (const [name, of, value] of chosen) {
    const values = parameters.get(name);
    for (const key of values?.keys() ?? []) if (of === null || of === key) values?.set(key, value);
  }
  return parameters;
}

export interface SimulatedClass {
  readonly model: Model;
  readonly specs: readonly ParameterSpec[];
  /** The Q-matrix as it stands in the editor. The request has only its usable part. */
  readonly editedQ: QMatrix;
  readonly request: SimulationRequest & {
    readonly switches: Switches;
    readonly parameters: Parameters;
  };
}

export function simulatedClassOf(
  values: Omit<Values<SimulationSettings>, 'editing'>,
): SimulatedClass {
  const { model: id, students, steps, seed } = values;
  const { model, switches } = resolveModel({
    model: id,
    switches: switchesFor(findModel(id), values.switches),
  });
  const specs = model.parameters(switches);
  const editedQ = values.q ?? defaultQ(model);
  const q = usablePart(editedQ);
  const parameters = trueParameters(specs, simulatedDesign(q, students), values.truth);
  return {
    model,
    specs,
    editedQ,
    request: { model: id, switches, q, students, steps, seed, parameters },
  };
}

/** What a view's simulation settings ask for. It keeps its identity until one of them changes. */
export function useSimulatedClass(settings: SimulationSettings): SimulatedClass {
  const { model, switches, students, steps, seed, q, truth } = settings;
  const values = useSettings({ model, switches, students, steps, seed, q, truth });
  return useMemo(() => simulatedClassOf(values), [values]);
}
