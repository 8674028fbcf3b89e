import type { Dataset, Design } from '../../data/dataset.ts';
import type { QMatrix } from '../../data/qmatrix.ts';
import type { Estimation, FitOptions, Switches } from '../../inference/types.ts';
import type { Random } from '../../math/random.ts';
import type { Report, Runner } from '../../runner.ts';
import type { Parameters, ParameterSpec } from '../../inference/parameters.ts';

/** A model's place on the dimensions of Xu & Mostow 2014, Section 2. */
export interface Dimensions {
  readonly time: 'static' | 'time points' | 'dynamic';
  readonly skills: 'single' | 'multiple';
  readonly credit:
    | 'per student'
    | 'per skill'
    | 'student + skill'
    | 'product'
    | 'minimum'
    | 'maximum'
    | 'sum'
    | 'weighted average'
    | 'sigmoid'
    | 'none';
  readonly trait: 'latent trait' | 'no trait';
  readonly noise: 'none' | 'slip/guess' | 'NIDO' | 'DINO';
}

export interface ModelCard {
  /** Two plain sentences. */
  readonly idea: string;
  /** In TeX, one to a line. */
  readonly equations: readonly string[];
  readonly citation: string;
  /** Each way in which this model departs from the cited one. */
  readonly simplifications: readonly string[];
}

/** A choice that changes the model, such as the clock. The first choice is the default. */
export interface Switch {
  /** In kebab-case: it is also the command line's option. */
  readonly name: string;
  readonly label: string;
  readonly help: string;
  readonly choices: readonly { readonly value: string; readonly label: string }[];
  /** Set where the choice changes predictions only, so that one fit serves every choice. */
  readonly afterFitting?: boolean;
}

/** `em` is any point estimate, whichever optimiser finds it. */
export const METHODS = ['em', 'mcmc'] as const;
export type Method = (typeof METHODS)[number];

/** Follows one student's answers. */
export interface Tracer {
  /** The chance of a right answer to `item`, given the answers so far. */
  predict(item: number): number;
  /** Takes in one answer, and the learning that follows it. */
  update(item: number, correct: number): void;
  /** The chance that a tracked skill is known now. Absent where the model tracks nothing. */
  mastery?(skill: number): number;
  /** The chance that all of an item's skills are known now. Present when `mastery` is. */
  ready?(item: number): number;
}

/** One simulated student. */
export interface Learner {
  /** Answers `item` with 1 or 0, and then perhaps learns. */
  answer(item: number): number;
  /** Whether a tracked skill is truly known now. Absent where there is no hidden state. */
  knows?(skill: number): boolean;
  /** The true chance of a right answer to `item` now. Present where `knows` is absent. */
  chance?(item: number): number;
  /** This student's values of the drawn parameters, by name. */
  readonly drawn?: Readonly<Record<string, number>>;
}

/** A catalogue entry. Controls, plots, comparison, files and the command line all read it. */
export interface Model {
  readonly id: string;
  readonly name: string;
  readonly dimensions: Dimensions;
  readonly card: ModelCard;
  /** Set for yardsticks that are not in Table 1. */
  readonly baseline?: boolean;
  /** What `mastery` and `knows` are indexed by: Q's skills, or those of `combineSkills(q)`. */
  readonly tracks: 'skills' | 'skill sets' | 'nothing';
  readonly switches: readonly Switch[];
  parameters(switches: Switches): readonly ParameterSpec[];
  /** The point estimate, on the calling thread. */
  fit(data: Dataset, options: FitOptions, report: Report): Estimation;
  /** Roughly what `fit` takes, where that is far from the defaults in cost.ts. */
  fitSeconds?(q: QMatrix, answersByItem: number[]): number;
  /** MCMC, with its chains spread over `runner`. */
  sample?(
    data: Dataset,
    options: FitOptions,
    runner: Runner,
    report: (fraction: number, soFar: Estimation) => void,
  ): Promise<Estimation>;
  /** Does the shared work once, and returns a maker of fresh tracers. */
  tracer(design: Design, parameters: Parameters, switches: Switches): (student: number) => Tracer;
  learner(
    design: Design,
    parameters: Parameters,
    switches: Switches,
  ): (student: number, random: Random) => Learner;
  /** What users should know about predictions on this design, such as an approximate filter. */
  notices?(design: Design, switches: Switches): readonly string[];
}
