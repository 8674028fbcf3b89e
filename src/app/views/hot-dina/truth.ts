import { useMemo } from 'react';
import { GRID_Q } from '../../../core/analysis/xu-mostow/accuracy-grid.ts';
import type { GridModel } from '../../../core/analysis/xu-mostow/published.ts';
import { resolveModel } from '../../../core/models/catalogue.ts';
import { truthOf, type Truth } from '../../simulation/truth.ts';
import { useSetting } from '../../state/settings.ts';
import { settings } from './settings.ts';

/** The paper's Tables 3 and 4, with the user's changes. */
export function useTruth(id: GridModel): Truth {
  const changes = useSetting(settings.truth);
  return useMemo(() => {
    const { model, switches } = resolveModel({ model: id });
    return truthOf(model.parameters(switches), GRID_Q[id], changes);
  }, [id, changes]);
}
