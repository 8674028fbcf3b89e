import { useMemo } from 'react';
import { findModel, resolveModel, switchesFor } from '../../core/models/catalogue.ts';
import type { Switches } from '../../core/inference/types.ts';
import type { Model } from '../../core/models/model.ts';
import type { Parameters } from '../../core/inference/parameters.ts';
import { defaultQ, type SimulationRequest } from '../../core/models/simulate.ts';
import { usablePart } from '../q-editor/edits.ts';
import { useSettings, type defineSettings, type Values } from '../state/settings.ts';
import type { simulationFields } from './fields.ts';
import type { EditedQ } from './lineage.ts';
import { truthOf, type Truth } from './truth.ts';

export type SimulationSettings = ReturnType<typeof defineSettings<typeof simulationFields>>;

export interface SimulatedClass extends Truth {
  readonly model: Model;
  /** The Q-matrix as it stands in the editor. The request has only its usable part. */
  readonly editedQ: EditedQ;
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
  const editedQ = values.q ?? defaultQ(model);
  const q = usablePart(editedQ);
  const truth = truthOf(model.parameters(switches), editedQ, values.truth, students);
  const { parameters } = truth;
  return {
    ...truth,
    model,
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
