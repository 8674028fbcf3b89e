/** A model as layers of a graph, from what is hidden down to the answer. It reads no model's id. */
import type { Model } from '../../../../core/models/base/model.ts';
import type { ParameterSpec } from '../../../../core/inference/parameters.ts';

export interface Layer {
  readonly title: string;
  readonly kind: 'hidden' | 'seen' | 'rule';
  /** One for each node at a step. */
  readonly symbols: readonly string[];
  /** `once` is shared by all steps, `chain` passes from step to step, and `each` starts afresh. */
  readonly time: 'once' | 'chain' | 'each';
  readonly parameters: readonly ParameterSpec[];
  /** Set where nothing in the layer above moves this one. */
  readonly apart?: boolean;
  /** Set where proficiency moves this layer directly, past the one above. */
  readonly byProficiency?: boolean;
}

/** A layer, with the roles of the parameters that belong to it. */
type Plan = Omit<Layer, 'parameters'> & { readonly takes?: readonly ParameterSpec['role'][] };

const COMBINERS: Readonly<Record<string, readonly [string, string]>> = {
  product: ['×', 'All skills are needed'],
  minimum: ['min', 'The weakest decides'],
  maximum: ['max', 'The strongest decides'],
  sum: ['+', 'Skills add up equally'],
  'weighted average': ['Σw', 'Skills add up by weight'],
};

function plansOf({ dimensions, tracks }: Model, specs: readonly ParameterSpec[]): Plan[] {
  const { time, skills, credit, trait, noise } = dimensions;
  const several = skills === 'multiple';
  const hasState = tracks !== 'nothing';
  const hasTrait = trait === 'latent trait' || specs.some(({ role }) => role === 'curve');
  const drifts = specs.some(({ role, drawn }) => role === 'proficiency' && !drawn);
  const sloped = (...roles: ParameterSpec['role'][]): boolean =>
    specs.some(({ name, role }) => name.endsWith('-by-proficiency') && roles.includes(role));
  const passes = time === 'static' ? 'once' : 'chain';
  const [symbol, title] = COMBINERS[credit] ?? ['σ', several ? 'Skills add up' : 'Item curve'];
  const rule = { kind: 'rule', time: 'each' } as const;

  const proficiency: Plan = {
    title: trait === 'latent trait' ? 'Proficiency' : 'The student’s level',
    kind: 'hidden',
    symbols: ['θ'],
    time: hasState ? (drifts ? 'chain' : 'once') : passes,
    takes: hasState ? ['proficiency', 'curve'] : ['proficiency'],
  };
  const inputs: Plan = hasState
    ? { title: 'Skills in the step', kind: 'seen', symbols: ['q₁', 'q₂'], time: 'each' }
    : { title: 'Practice so far', kind: 'seen', symbols: ['n₁', 'n₂'], time: 'chain' };
  const state: Plan = {
    title: tracks === 'skills' ? 'Skills known' : `${several ? 'Step' : 'Skill'} known`,
    kind: 'hidden',
    symbols: tracks === 'skills' ? ['K₁', 'K₂'] : ['K'],
    time: passes,
    takes: ['initial', 'transition'],
    apart: sloped('guess', 'slip') && !sloped('initial', 'transition'),
  };
  const combiner: Plan = { ...rule, title, symbols: [symbol], takes: ['term'] };
  const luck: Plan = {
    ...rule,
    title: noise === 'NIDO' ? 'Luck on each skill' : 'Luck on the step',
    symbols: noise === 'NIDO' ? ['±', '±'] : ['±'],
    takes: ['guess', 'slip'],
    byProficiency: sloped('guess', 'slip'),
  };
  const combinesFirst = several && tracks === 'skill sets';
  return [
    hasTrait && proficiency,
    (combinesFirst || (!hasState && !hasTrait)) && inputs,
    combinesFirst && combiner,
    hasState && state,
    noise === 'NIDO' && luck,
    !combinesFirst && (several || !hasState) && combiner,
    (noise === 'DINO' || noise === 'slip/guess') && luck,
    { title: 'Answer', kind: 'seen', symbols: ['y'], time: 'each' } as const,
  ].filter((plan) => plan !== false);
}

/** A parameter that no layer takes goes to the first rule. */
export function layersOf(model: Model, specs: readonly ParameterSpec[]): Layer[] {
  const plans = plansOf(model, specs);
  const homeOf = ({ role }: ParameterSpec): Plan | undefined =>
    plans.find(({ takes }) => takes?.includes(role)) ?? plans.find(({ kind }) => kind === 'rule');
  return plans.map((plan) => ({
    ...plan,
    parameters: specs.filter((spec) => homeOf(spec) === plan),
  }));
}
