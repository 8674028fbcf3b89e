import { useMemo } from 'react';
import { mode } from 'simple-statistics';
import { clamp } from '../../../../core/math/clamp.ts';
import { findModel, modelFrom } from '../../../../core/models/catalogue.ts';
import type { Dimensions, Model } from '../../../../core/models/base/model.ts';
import {
  isRecipeId,
  objectionTo,
  readRecipe,
  TEST_LENGTH,
} from '../../../../core/models/base/recipe.ts';
import { changeSettings, useSetting } from '../../../state/settings.ts';
import { settings } from '../settings.ts';
import { useChosenUpload } from '../source.tsx';
import { departures } from '../space.ts';

export interface Position {
  readonly point: Dimensions;
  /** The answers in each test, were the point at fixed time points. */
  readonly testLength: number;
  /** The coordinates that were changed since the last model. */
  readonly moved: Partial<Dimensions>;
  /** Absent where the point means nothing. */
  readonly model?: Model;
  /** The model at a point that means something. */
  readonly modelAt: (point: Dimensions) => Model;
  readonly move: (change: Partial<Dimensions>) => void;
}

export function openCard({ id }: Model): void {
  changeSettings(settings, { card: id, moved: {} });
}

export function testLengthOf({ id }: Model): number | undefined {
  const recipe = isRecipeId(id) ? readRecipe(id) : undefined;
  return recipe && 'time' in recipe ? recipe.testLength : undefined;
}

/** Half of the commonest number of answers: a pre-test and a post-test. */
function usualTestLength(start: Int32Array): number {
  const half = Math.round(mode(Array.from(start.slice(1), (end, n) => end - start[n])) / 2);
  return clamp(half, TEST_LENGTH.min, TEST_LENGTH.max);
}

/** Where the user stands on the map. */
export function usePosition(): Position {
  const card = findModel(useSetting(settings.card));
  const last = card.baseline ? findModel(settings.card.default) : card;
  const moved = useSetting(settings.moved);
  const start = useChosenUpload()?.data.start;
  const usual = useMemo(() => (start ? usualTestLength(start) : TEST_LENGTH.default), [start]);
  const testLength = testLengthOf(last) ?? usual;
  const modelAt = (point: Dimensions): Model =>
    departures(last.dimensions, point).length === 0 ? last : modelFrom({ ...point, testLength });
  const point = { ...last.dimensions, ...moved };
  return {
    point,
    testLength,
    moved,
    model: objectionTo(point) ? undefined : modelAt(point),
    modelAt,
    move(change) {
      const next = { ...point, ...change };
      if (objectionTo(next)) changeSettings(settings, { moved: { ...moved, ...change } });
      else openCard(modelAt(next));
    },
  };
}
