import { asSingleSkill } from '../../data/dataset.ts';
import { withTasks } from '../../runner.ts';
import { runChains } from './sampler/run.ts';
import type { Dimensions, Model } from '../model.ts';
import { fitSeconds } from './cost.ts';
import { fitPatterns } from './fit.ts';
import { learnerMaker } from './learner.ts';
import type { filteredLogLikelihood } from './smooth.ts';
import { specsOf } from './specs.ts';
import { filterNotices, tracerMaker } from './tracer.ts';
import { structureOf, switchesOf, variants, type Variant } from './variants.ts';

type Tasks = { filteredLogLikelihood: typeof filteredLogLikelihood };

const NOISE = { dina: 'DINO', nida: 'NIDO', llm: 'none' } as const;

function dimensionsOf({ emission, trait, dynamic, skillSets }: Variant): Dimensions {
  const credit = emission === 'llm' ? 'sigmoid' : 'product';
  return {
    time: dynamic ? 'dynamic' : 'static',
    skills: skillSets ? 'single' : 'multiple',
    credit: skillSets ? 'student + skill' : credit,
    trait: trait ? 'latent trait' : 'no trait',
    noise: skillSets ? 'slip/guess' : NOISE[emission],
  };
}

/** MCMC, for the models in which skills are learned. */
function samplerOf(variant: Variant): Model['sample'] {
  const { id, emission: noise, dynamic, trait = false, skillSets } = variant;
  if (!dynamic || noise === 'llm') return undefined;
  return (data, options, runner, report) => {
    const clock = options.switches.clock === 'step' ? 'step' : 'practice';
    // HO-KT is sampled as HOT-NIDA on its sets of skills.
    const specs = specsOf({ ...structureOf(variant), skillSets: false });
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

function modelOf(variant: Variant): Model {
  const { id, name, card } = variant;
  return {
    id,
    name,
    card,
    dimensions: dimensionsOf(variant),
    tracks: variant.skillSets ? 'skill sets' : 'skills',
    switches: switchesOf(variant),
    parameters: (switches) => specsOf(structureOf(variant, switches)),
    fit: (data, options, report) =>
      fitPatterns(structureOf(variant, options.switches), data, options, report),
    fitSeconds: (q, answersByItem) => fitSeconds(variant, q, answersByItem),
    sample: samplerOf(variant),
    tracer: (design, parameters, switches) =>
      tracerMaker(structureOf(variant, switches), design, parameters),
    learner: (design, parameters, switches) =>
      learnerMaker(structureOf(variant, switches), design, parameters),
    notices: (design, switches) => filterNotices(structureOf(variant, switches), design),
  };
}

export const latentClassModels: readonly Model[] = variants.map(modelOf);
