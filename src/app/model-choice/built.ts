/** The built models that this visit has used, so that every list of models can offer them again. */
import { useEffect } from 'react';
import { create } from 'zustand';
import { findModel } from '../../core/models/catalogue.ts';
import type { Choice } from '../state/fields.ts';
import { MODEL_CHOICES } from './fields.ts';

const MOST_KEPT = 6;
const useKept = create<readonly string[]>(() => []);

const isBuilt = (id: string): boolean => MODEL_CHOICES.every(({ value }) => value !== id);

export function keepBuilt(...ids: readonly string[]): void {
  const added = ids.filter((id) => isBuilt(id) && !useKept.getState().includes(id));
  if (added.length > 0) useKept.setState((kept) => [...kept, ...added].slice(-MOST_KEPT), true);
}

/** A choice for each built model among the `chosen` ids, and for those that were used before. */
export function useBuiltChoices(chosen: readonly string[]): Choice[] {
  const kept = useKept();
  const key = chosen.join();
  useEffect(() => keepBuilt(...key.split(',').filter(Boolean)), [key]);
  return [...new Set([...kept, ...chosen.filter(isBuilt)])].map((id) => ({
    value: id,
    label: findModel(id).name,
    group: 'Built by you',
  }));
}
