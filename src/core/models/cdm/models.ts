import { asSingleSkill } from '../../data/dataset.ts';
import { withTasks } from '../../runner.ts';
import { runChains } from './sampler/run.ts';
import type { Model } from '../base/model.ts';
import { builtCard } from './built-card.ts';
import { fitSeconds } from './cost.ts';
import { fitPatterns } from './fit.ts';
import { learnerMaker } from './learner.ts';
import { variants, type Variant } from './named.ts';
import type { filteredLogLikelihood } from './smooth.ts';
import { specsOf } from './base/specs.ts';
import { filterNotices, tracerMaker } from './tracer.ts';
import { structureOf, switchesOf } from './variants.ts';

type Tasks = { filteredLogLikelihood: typeof filteredLogLikelihood };

/** MCMC, for the models in which skills are learned and multiplied. */
function samplerOf({ id, point }: Variant): Model['sample'] {
  const structure = structureOf(point);
  const { emission: noise, skillSets } = structure;
  const trait = structure.start === 'trait';
  if (point.time !== 'dynamic' || noise === 'llm' || structure.credit || structure.shared)
    return undefined;
  return (data, options, runner, report) => {
    const clock = options.switches.clock === 'step' ? 'step' : 'practice';
    // HO-KT is sampled as HOT-NIDA on its sets of skills.
    const specs = specsOf({ ...structure, skillSets: false });
    return runChains({
      data: skillSets ? asSingleSkill(data) : data,
      structure: { noise, trait, clock, specs },
      options,
      runner,
      report,
      logLikelihoodAt: (parameters) =>
        withTasks<Tasks>(runner).run('filteredLogLikelihood', {
          model: id,
          switches: { clock },
          data,
          parameters,
        }),
    });
  };
}

export function patternModel(variant: Variant): Model {
  const { id, name, point } = variant;
  const { testLength: _, ...dimensions } = point;
  return {
    id,
    name,
    card: { ...builtCard(point, structureOf(point)), ...variant.card },
    dimensions,
    tracks: point.skills === 'single' ? 'skill sets' : 'skills',
    switches: switchesOf(point),
    parameters: (switches) => specsOf(structureOf(point, switches)),
    fit: (data, options, report) =>
      fitPatterns(structureOf(point, options.switches), data, options, report),
    fitSeconds: (q, answersByItem) => fitSeconds(structureOf(point), q, answersByItem),
    sample: samplerOf(variant),
    tracer: (design, parameters, switches) =>
      tracerMaker(structureOf(point, switches), design, parameters),
    learner: (design, parameters, switches) =>
      learnerMaker(structureOf(point, switches), design, parameters),
    notices: (design, switches) => filterNotices(structureOf(point, switches), design),
  };
}

export const latentClassModels: readonly Model[] = variants.map(patternModel);
