import { useMemo } from 'react';
import { findModel, resolveModel, switchesFor } from '../../core/models/catalogue.ts';
import type { Switches } from '../../core/inference/types.ts';
import type { Model } from '../../core/models/base/model.ts';
import type { Parameters } from '../../core/inference/parameters.ts';
import { defaultQ, type SimulationRequest } from '../../core/models/simulate.ts';
import { usablePart } from '../q-editor/edits.ts';
import { useAddress } from '../state/address.ts';
import type { ChoiceField } from '../state/fields.ts';
import {
  readSettings,
  useSettings,
  type defineSettings,
  type Setting,
  type Values,
} from '../state/settings.ts';
import type { simulationFields } from './fields.ts';
import type { EditedQ } from './lineage.ts';
import { stopField } from './stop-field.ts';
import { truthOf, type Truth } from './truth.ts';

export type SimulationSettings = ReturnType<typeof defineSettings<typeof simulationFields>>;

/** A view may also let practice end by a rule. */
export type Stoppable = SimulationSettings & { readonly stop?: ChoiceField & Setting<string> };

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
  values: Omit<Values<SimulationSettings>, 'editing'> & { readonly stop?: string },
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
  const stop = values.stop === stopField.default ? undefined : values.stop;
  return {
    ...truth,
    model,
    editedQ,
    request: { model: id, switches, q, students, steps, seed, parameters, stop },
  };
}

/** What a view's simulation settings ask for. It keeps its identity until one of them changes. */
export function useSimulatedClass(settings: Stoppable): SimulatedClass {
  const { model, switches, students, steps, seed, q, truth, stop } = settings;
  const values = useSettings({ model, switches, students, steps, seed, q, truth });
  const rule = useAddress(({ params }) => stop && readSettings({ stop }, params).stop);
  return useMemo(() => simulatedClassOf({ ...values, stop: rule }), [values, rule]);
}
