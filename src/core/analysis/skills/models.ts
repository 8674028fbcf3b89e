/** Which models can judge a Q-matrix. */
import type { Kind } from '../../data/read/kind.ts';
import type { Model } from '../../models/base/model.ts';
import { InputError } from '../../text/errors.ts';

/** For practice this is the additive factors model, as in DataShop. */
export const USUAL_JUDGE: Readonly<Record<Kind, string>> = { test: 'pooled-dina', practice: 'lfa' };

export const usesSkills = (model: Model): boolean =>
  model.tracks !== 'nothing' ||
  model
    .parameters(
      Object.fromEntries(model.switches.map(({ name, choices }) => [name, choices[0].value])),
    )
    .some(({ per }) => per.includes('skill'));

export function checkUsesSkills(model: Model): void {
  if (usesSkills(model)) return;
  throw new InputError(
    `${model.name} makes no use of skills, so it cannot judge them. Choose dina for a test, or afm or kt for practice.`,
  );
}

/** Whether skills are known or not, and never learned. */
export const isForTests = ({ tracks, dimensions }: Model): boolean =>
  tracks !== 'nothing' && dimensions.time === 'static';
