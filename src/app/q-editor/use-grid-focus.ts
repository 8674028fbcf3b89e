import { useLayoutEffect, useRef, useState, type ComponentProps, type KeyboardEvent } from 'react';
import { clamp } from '../../core/math/clamp.ts';
import { MOVES } from '../ui/grid.ts';

/** In a name, the keys that go sideways move the caret until it reaches an end. */
function movesCaret({ currentTarget: box }: KeyboardEvent<HTMLElement>, across: number): boolean {
  if (!(box instanceof HTMLTextAreaElement)) return false;
  return across < 0
    ? box.selectionEnd !== 0
    : across > 0 && box.selectionStart !== box.value.length;
}

/** The first and the last. */
type Span = readonly [number, number];

interface GridFocus {
  readonly cursor: readonly [row: number, column: number];
  /** The table's own props. */
  readonly frame: ComponentProps<'table'>;
  /** The props that make a control one of the cells. */
  readonly cell: (row: number, column: number) => object;
}

/**
 * Makes a table's cells one tab stop, with keys to move among them. The cursor's cell must be drawn.
 * Where an edit removes the control that has the focus, the nearest cell takes it.
 */
export function useGridFocus(rows: Span, columnsIn: (row: number) => Span): GridFocus {
  const table = useRef<HTMLTableElement>(null);
  const lastFocused = useRef<Element>(undefined);
  const moved = useRef(false);
  const [wanted, setCursor] = useState([0, 0]);
  const atRow = clamp(wanted[0], ...rows);
  const atColumn = clamp(wanted[1], ...columnsIn(atRow));

  useLayoutEffect(() => {
    const removed = lastFocused.current?.isConnected === false;
    if (moved.current || (removed && document.activeElement === document.body)) {
      const cell = table.current?.querySelector<HTMLElement>('[tabindex="0"]');
      cell?.focus({ preventScroll: true });
      const reveal = (): void => cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      reveal();
      // The rows that this brings into sight are measured only once they are drawn.
      requestAnimationFrame(() => requestAnimationFrame(reveal));
    }
    if (removed && lastFocused.current?.isConnected === false) lastFocused.current = undefined;
    moved.current = false;
  });

  return {
    cursor: [atRow, atColumn],
    frame: { ref: table, onFocus: ({ target }) => (lastFocused.current = target) },
    cell: (row, column) => ({
      'data-cell': `${row},${column}`,
      tabIndex: row === atRow && column === atColumn ? 0 : -1,
      onFocus: () => setCursor([row, column]),
      onKeyDown(event: KeyboardEvent<HTMLElement>) {
        const move = MOVES.get(event.key);
        if (!move || movesCaret(event, move[1])) return;
        event.preventDefault();
        moved.current = true;
        setCursor([row + move[0], column + move[1]]);
      },
    }),
  };
}
