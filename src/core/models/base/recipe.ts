/** A built model, and the id that spells it. docs/models/builder.md gives the grammar. */
import { checkNumber, InputError } from '../../text/errors.ts';
import { quoted } from '../../text/wording.ts';
import { FACTORS, type Dependencies } from './dependencies.ts';
import type { Dimensions } from './model.ts';

/** A point on the five dimensions. At fixed time points, every test has `testLength` answers. */
export interface Point extends Dimensions {
  readonly testLength?: number;
}

/** Either of Xu & Mostow's spaces: their own five dimensions, or what KT's parameters depend on. */
export type Recipe = Point | Dependencies;

export const TEST_LENGTH = { min: 1, max: 1000, whole: true, default: 10 } as const;
export const BUILT_CITATION = 'Built on the dimensions of Xu & Mostow 2014';
export const KT_PARAMETERS = ['prior', 'learn', 'forget', 'guess', 'slip'] as const;

export const FLAGS = ['drift', 'history'] as const;

/** Plain KT's. */
export const BY_SKILL: Dependencies = {
  prior: ['skill'],
  learn: ['skill'],
  guess: ['skill'],
  slip: ['skill'],
};

/** The word for each value, in the order of an id. */
const WORDS = {
  time: { static: 'static', 'time points': 'points', dynamic: 'dynamic' },
  skills: { single: 'single', multiple: 'multiple' },
  credit: {
    'per student': 'per-student',
    'per skill': 'per-skill',
    'student + skill': 'student-skill',
    product: 'product',
    minimum: 'minimum',
    maximum: 'maximum',
    sum: 'sum',
    'weighted average': 'average',
    sigmoid: 'sigmoid',
  },
  trait: { 'no trait': 'no-trait', 'latent trait': 'trait' },
  noise: { none: 'no-noise', 'slip/guess': 'slip-guess', NIDO: 'nido', DINO: 'dino' },
} satisfies { [Name in keyof Dimensions]: Partial<Record<Dimensions[Name], string>> };

export const DIMENSIONS = Object.keys(WORDS) as (keyof Dimensions)[];

const wordsOn = (name: keyof Dimensions): Readonly<Record<string, string>> => WORDS[name];

export const isRecipeId = (id: string): boolean => typeof id === 'string' && id.includes('.');

export const hasTrait = (dependencies: Dependencies): boolean =>
  KT_PARAMETERS.some((name) => dependencies[name]?.includes('proficiency'));

/** The id of a recipe, such as `dynamic.multiple.maximum.trait.dino` or `kt.prior.learn-skill.guess-item.slip`. */
export function spellRecipe(recipe: Recipe): string {
  if ('time' in recipe) {
    const [time, ...rest] = DIMENSIONS.map((name) => wordsOn(name)[recipe[name]] ?? recipe[name]);
    const length = recipe.time === 'time points' ? (recipe.testLength ?? TEST_LENGTH.default) : '';
    return [`${time}${length}`, ...rest].join('.');
  }
  const words = KT_PARAMETERS.filter((name) => recipe[name]).map((name) =>
    [name, ...FACTORS.filter((factor) => recipe[name]?.includes(factor))].join('-'),
  );
  const flags = FLAGS.filter((flag) => recipe[flag] && (flag !== 'drift' || hasTrait(recipe)));
  return ['kt', ...words, ...flags].join('.');
}

export function readRecipe(id: string): Recipe {
  const refuse = (cause: string): InputError =>
    new InputError(`${quoted(id)} is not a recipe: ${cause}.`);
  const words = id.split('.');
  return words[0] === 'kt' ? readDependencies(words.slice(1), refuse) : readPoint(words, refuse);
}

type Refuse = (cause: string) => InputError;

function readPoint([time, ...rest]: readonly string[], refuse: Refuse): Point {
  if (rest.length !== DIMENSIONS.length - 1) {
    throw refuse(`it needs five words, for ${DIMENSIONS.join(', ')}, or must begin with "kt."`);
  }
  const length = /^points(\d+)$/.exec(time)?.[1];
  const words = [length ? 'points' : time, ...rest];
  const values = DIMENSIONS.map((name, at) => {
    const value = Object.keys(WORDS[name]).find((key) => wordsOn(name)[key] === words[at]);
    if (value) return [name, value];
    const all = Object.values(WORDS[name]).join(', ');
    throw refuse(`its ${name} must be one of ${all}, not ${quoted(words[at])}`);
  });
  if (time === 'points') throw refuse('"points" needs the answers in each test, as in "points10"');
  return {
    ...(Object.fromEntries(values) as Dimensions),
    ...(length && { testLength: checkNumber('The answers in each test', +length, TEST_LENGTH) }),
  };
}

function readDependencies(words: readonly string[], refuse: Refuse): Dependencies {
  const seen = new Set<string>();
  const entries = words.map((word) => {
    const [name, ...factors] = word.split('-');
    const isFlag = FLAGS.some((flag) => flag === word);
    if (!isFlag && !KT_PARAMETERS.some((own) => own === name)) {
      throw refuse(
        `${quoted(word)} must be ${FLAGS.join(' or ')}, or begin with ${KT_PARAMETERS.join(', ')}`,
      );
    }
    const odd = factors.find((factor) => !FACTORS.some((own) => own === factor));
    if (odd !== undefined) {
      throw refuse(`${name} can depend on ${FACTORS.join(', ')}, not on ${quoted(odd)}`);
    }
    if (seen.has(name)) throw refuse(`it gives ${name} twice`);
    seen.add(name);
    return [name, isFlag || FACTORS.filter((factor) => factors.includes(factor))];
  });
  const read = { prior: [], guess: [], slip: [], ...Object.fromEntries(entries) } as Dependencies;
  if (read.drift && !hasTrait(read)) throw refuse('drift needs something to depend on proficiency');
  return read;
}

/** Every combination of the five dimensions, whether or not it means anything. */
export const POINTS = DIMENSIONS.reduce<object[]>(
  (points, name) =>
    points.flatMap((point) =>
      Object.keys(WORDS[name]).map((value) => ({ ...point, [name]: value })),
    ),
  [{}],
) as readonly Dimensions[];

/** Why a point is no model. Absent where it is one. */
export function objectionTo({ skills, credit, trait, noise }: Dimensions): string | undefined {
  const single = skills === 'single';
  const combines = !['per student', 'per skill', 'student + skill'].includes(credit);
  if (single && combines)
    return 'With a single skill in each step, there are no skills to combine.';
  if (!single && !combines) {
    return 'A step of several skills needs a rule that combines them, and this credit gives none.';
  }
  if (credit === 'per skill' && trait === 'latent trait') {
    return 'A trait gives the student a share of the credit, so it cannot all go to the skill.';
  }
  if (single && (noise === 'NIDO' || noise === 'DINO')) {
    return 'NIDO and DINO put noise before or after skills are combined, and a single skill is never combined.';
  }
  if (!single && noise === 'slip/guess') {
    return 'With several skills, slips and guesses must belong either to each skill (NIDO) or to the step (DINO).';
  }
  if (noise === 'none' && (single ? trait === 'no trait' : credit !== 'sigmoid')) {
    return 'Skills here are either known or not, so with no noise a student who knows them could never be wrong, and one careless answer would refute the model.';
  }
  if (credit === 'minimum' && noise === 'DINO') {
    return 'Before any noise a skill is just 0 or 1, and the minimum of such numbers is their product, so this is the product model again.';
  }
  return undefined;
}
