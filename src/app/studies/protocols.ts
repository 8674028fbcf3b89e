import { useMemo } from 'react';
import {
  PROTOCOLS,
  type Cohort,
  type Experiment,
  type Protocol,
} from '../../core/analysis/coetzee/design.ts';
import { useSetting } from '../state/settings.ts';
import { LARGE_CLASS, simulationSettings } from './fields.ts';

/** Each cohort under each chosen protocol in turn. Both protocols fit the same samples. */
export function useExperiments(
  cohorts: readonly Cohort[],
  replicates: number,
  largeReplicates = replicates,
): readonly Experiment[] {
  const chosen = useSetting(simulationSettings.protocol);
  const iterations = useSetting(simulationSettings.iterations);
  return useMemo(
    () =>
      (chosen === 'both' ? PROTOCOLS : [chosen]).flatMap((protocol) =>
        cohorts.map((cohort, stream) => ({
          ...cohort,
          replicates: cohort.students > LARGE_CLASS ? largeReplicates : replicates,
          protocol,
          iterations,
          stream,
        })),
      ),
    [cohorts, replicates, largeReplicates, chosen, iterations],
  );
}

export interface ProtocolResults<Summary> {
  readonly protocol: Protocol;
  /** For a title. */
  readonly label: string;
  /** By cohort. */
  readonly summaries: readonly (Summary | undefined)[];
}

export function byProtocol<Summary>(
  experiments: readonly Experiment[],
  summaries: readonly (Summary | undefined)[] = [],
): ProtocolResults<Summary>[] {
  return PROTOCOLS.flatMap((protocol) => {
    const places = [...experiments.keys()].filter((at) => experiments[at].protocol === protocol);
    if (places.length === 0) return [];
    const label = protocol === 'paper' ? 'the paper’s protocol' : 'converged fits';
    return [{ protocol, label, summaries: places.map((place) => summaries[place]) }];
  });
}
