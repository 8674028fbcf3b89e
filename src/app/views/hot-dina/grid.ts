import { sum } from 'simple-statistics';
import {
  gridSize,
  type GridCell,
  type GridRequest,
} from '../../../core/analysis/xu-mostow/accuracy-grid.ts';
import { count } from '../../ui/format.ts';

export interface Grid {
  readonly request: GridRequest;
  readonly cells: readonly GridCell[];
}

/** `3 of 10 simulated classes`, or false once all are fitted. */
export function progressOf({ request, cells }: Grid): string | false {
  const [done, planned] = [sum(cells.map((cell) => cell.classes)), gridSize(request).classes];
  return done < planned && `${done} of ${count(planned, 'simulated class', 'simulated classes')}`;
}

/** What each figure's sentence opens with until then. */
export function unfinished(grid: Grid): string | false {
  const progress = progressOf(grid);
  return progress && `Unfinished: this is ${progress}.`;
}
