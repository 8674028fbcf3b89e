/* oxlint-disable jsx-a11y/prefer-tag-over-role -- a table's own tags cannot be virtualised on both axes */
import { useVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import type { Verdict } from '../../../../core/analysis/report/verdicts.ts';
import { clamp } from '../../../../core/math/clamp.ts';
import { keeping, MOVES } from '../../../ui/grid.ts';
import { useSize } from '../../../ui/use-size.ts';
import { cellOf, VERDICT_WORDS } from './cells.ts';
import type { Grid } from './mastery-picture.ts';
import './mastery-grid.css';

/** Column 0 is the name, column 1 the count of mastered skills, and the skills follow. */
export interface Sort {
  readonly column: number;
  readonly descending: boolean;
}

interface Props extends Grid {
  readonly sort: Sort;
  readonly onSort: (sort: Sort) => void;
  readonly onOpen: (student: number, skill: number) => void;
}

function contentOf(
  grid: Grid,
  row: number,
  column: number,
): { text: string; note?: string; verdict?: Verdict } {
  const { assessment, names, order, findings } = grid;
  const k = column - 2;
  if (row === 0)
    return { text: k < 0 ? ['Student', 'Mastered'][column] : assessment.skills[k].name };
  const n = order[row - 1];
  if (column === 0) return { text: names[n] };
  const own = findings.byStudent[n];
  if (column === 1)
    return { text: `${own.mastered} of ${own.mastered + own['not yet'] + own['cannot tell']}` };
  const cell = cellOf(grid, n, k);
  return cell
    ? { text: VERDICT_WORDS[cell.verdict], note: cell.score, verdict: cell.verdict }
    : { text: '–' };
}

/** Students by skills. Only the cells in sight exist, and they are one tab stop with arrow keys. */
export function MasteryGrid(props: Props): ReactElement {
  const { assessment, order, sort, onSort, onOpen } = props;
  const [rowCount, columnCount] = [order.length + 1, assessment.skills.length + 2];
  const [frame, { width }] = useSize<HTMLDivElement>();
  const [cursor, setCursor] = useState([0, 0]);
  const [atRow, atColumn] = [
    Math.min(cursor[0], rowCount - 1),
    Math.min(cursor[1], columnCount - 1),
  ];
  const moved = useRef(false);

  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [nameWidth, headerHeight] = [Math.min(11 * rem, Math.max(width / 4, 5 * rem)), 3 * rem];
  const narrowest = 6.5 * rem;
  const cellWidth = Math.floor(clamp((width - nameWidth) / (columnCount - 1), narrowest, 12 * rem));
  // oxlint-disable-next-line react/incompatible-library -- the page does not use React's compiler
  const rows = useVirtualizer({
    count: rowCount,
    getScrollElement: () => frame.current,
    estimateSize: (row) => (row === 0 ? headerHeight : 2.5 * rem),
    rangeExtractor: keeping(0, atRow),
    overscan: 4,
  });
  const columns = useVirtualizer({
    horizontal: true,
    count: columnCount,
    getScrollElement: () => frame.current,
    estimateSize: (column) => (column === 0 ? nameWidth : cellWidth),
    rangeExtractor: keeping(0, atColumn),
  });
  useEffect(
    () => [rows, columns].forEach((axis) => axis.measure()),
    [rows, columns, rem, nameWidth, cellWidth],
  );
  useEffect(() => {
    const cell = moved.current ? frame.current?.querySelector<HTMLElement>('[tabindex="0"]') : null;
    cell?.focus({ preventScroll: true });
    cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    moved.current = false;
  }, [frame, cursor]);

  function activate(row: number, column: number): void {
    setCursor([row, column]);
    if (row === 0)
      return onSort({ column, descending: sort.column === column && !sort.descending });
    const n = order[row - 1];
    const practised = (k: number): boolean => cellOf(props, n, k) !== undefined;
    return onOpen(
      n,
      column >= 2 && practised(column - 2)
        ? column - 2
        : assessment.skills.findIndex((_, k) => practised(k)),
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [down, across] = MOVES.get(event.key) ?? [];
    if (down !== undefined && across !== undefined) {
      moved.current = true;
      setCursor([
        clamp(atRow + down, 0, rowCount - 1),
        clamp(atColumn + across, 0, columnCount - 1),
      ]);
    } else if (event.key === 'Enter' || event.key === ' ') activate(atRow, atColumn);
    else return;
    event.preventDefault();
  }

  const pinned: CSSProperties = { scrollPaddingTop: headerHeight, scrollPaddingLeft: nameWidth };
  return (
    <div
      ref={frame}
      className="mastery-grid"
      style={pinned}
      role="grid"
      aria-label="Mastery by student and skill"
      aria-rowcount={rowCount}
      aria-colcount={columnCount}
    >
      <div role="rowgroup" style={{ height: rows.getTotalSize(), width: columns.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index: row, start: top, size: height }) => (
          <div key={row} role="row" aria-rowindex={row + 1} style={{ top, height }}>
            {columns.getVirtualItems().map(({ index: column, start: left, size }) => {
              const { text, note, verdict } = contentOf(props, row, column);
              return (
                // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- its role is one of a grid's three
                <div
                  key={column}
                  role={row === 0 ? 'columnheader' : column === 0 ? 'rowheader' : 'gridcell'}
                  aria-colindex={column + 1}
                  aria-sort={
                    row === 0 && sort.column === column
                      ? sort.descending
                        ? 'descending'
                        : 'ascending'
                      : undefined
                  }
                  tabIndex={row === atRow && column === atColumn ? 0 : -1}
                  title={row === 0 || column === 0 ? text : undefined}
                  style={{ left, width: size }}
                  data-verdict={verdict}
                  onClick={() => activate(row, column)}
                  onKeyDown={onKeyDown}
                >
                  <span>{text}</span>
                  {note && <small>{note}</small>}
                </div>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}
