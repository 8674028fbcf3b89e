import { useVirtualizer } from '@tanstack/react-virtual';
import { X } from 'lucide-react';
import {
  useEffect,
  useMemo,
  type ClipboardEvent,
  type ComponentProps,
  type ReactElement,
} from 'react';
import { sum } from 'simple-statistics';
import type { QMatrix } from '../../core/data/qmatrix.ts';
import { clamp } from '../../core/math/clamp.ts';
import { IconButton } from '../ui/buttons.tsx';
import { keeping } from '../ui/grid.ts';
import { useSize } from '../ui/use-size.ts';
import {
  removeSkill,
  removeStep,
  renameSkill,
  renameStep,
  toggleCell,
  type Edit,
  type Fixed,
} from './edits.ts';
import { NameInput } from './NameInput.tsx';
import { NAMES, type Target } from './paste.ts';
import { useGridFocus } from './use-grid-focus.ts';

export interface GridProps extends Fixed {
  /** Its rows may be empty and its skills unused. `usablePart` leaves those out. */
  readonly q: QMatrix;
  /** Names the grid for screen readers, where there are two. */
  readonly label?: string;
  /** Which cells to outline. */
  readonly marked?: (item: number, skill: number) => boolean;
}

interface Props extends GridProps {
  readonly shown: Target;
  /** Applies an edit, which may throw an error that explains why it cannot be made. */
  readonly edit: (change: () => Edit) => void;
  readonly onPaste: (event: ClipboardEvent, target: Target) => void;
}

/** The cursor's rows above the first step. */
const [SKILL_NAMES, REMOVERS] = [-2, -1];
/** Sizes in rem. A letter's is a generous mean. */
const [LETTER, LINE, REMOVER] = [0.42, 0.95, 1.5];

/** A skill's column: on one line if its name is short, and wide enough for about four if it is long. */
const widthFor = ({ length }: string): number =>
  clamp(length * LETTER + 0.35, 2, clamp((length * LETTER) / 4, 6, 16));

function Remove({ name, ...rest }: ComponentProps<'button'>): ReactElement {
  return (
    <IconButton className="help" label={`Remove ${name}`} {...rest}>
      <X />
    </IconButton>
  );
}

/** Steps by skills. Only the cells in sight exist. They are one tab stop, and Space ticks one. */
export function QGrid(props: Props): ReactElement {
  const { q, shown, edit, onPaste, fixedSteps, fixedSkills, marked } = props;
  const [scroller, { width }] = useSize<HTMLDivElement>();
  const { cursor, frame, cell } = useGridFocus(
    [fixedSkills ? 0 : SKILL_NAMES, shown.rows.length - 1],
    (row) =>
      fixedSteps || row < 0 ? [0, shown.columns.length - 1] : [NAMES, shown.columns.length],
  );
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const used = useMemo(() => new Set(q.skillsOf.flat()), [q.skillsOf]);
  const longest = q.items.reduce((most, { length }) => Math.max(most, length), 0);
  const nameWidth = clamp(
    (longest * LETTER + 0.6) * rem,
    2.5 * rem,
    Math.max(6 * rem, 0.42 * width),
  );
  const skillLines = Math.max(
    ...q.skills.map((name) => Math.ceil((name.length * LETTER) / widthFor(name))),
  );
  const headHeight = (skillLines * LINE + 0.55 + (fixedSkills ? 0 : REMOVER)) * rem;
  // A row lists its skills where their ticks may be out of sight.
  const listed = fixedSteps && nameWidth + sum(q.skills.map(widthFor)) * rem > width;
  const listOf = (item: number): string => q.skillsOf[item].map((k) => q.skills[k]).join(', ');
  const heightOf = (item: number): number => {
    const texts = listed ? [q.items[item], listOf(item)] : [q.items[item]];
    const lines = sum(texts.map(({ length }) => Math.ceil((length * LETTER * rem) / nameWidth)));
    return (lines * LINE + (listed ? 1 : 0.675)) * rem;
  };
  // oxlint-disable-next-line react/incompatible-library -- the page does not use React's compiler
  const rows = useVirtualizer({
    count: shown.rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (at) => heightOf(shown.rows[at]),
    rangeExtractor: keeping(cursor[0]),
    overscan: 6,
  });
  const columns = useVirtualizer({
    horizontal: true,
    count: shown.columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (at) => widthFor(q.skills[shown.columns[at]]) * rem,
    paddingStart: nameWidth,
    rangeExtractor: keeping(cursor[1]),
    overscan: 2,
  });
  useEffect(() => columns.measure(), [columns, rem, nameWidth, q.skills, shown.columns]);
  const inSight = columns.getVirtualItems();

  const from = (all: readonly number[], at: number): number[] =>
    at < 0 ? [NAMES, ...all] : all.slice(at);
  const pasteAt = (row: number, column: number): object => ({
    ...cell(row, column),
    onPaste: (event: ClipboardEvent) =>
      onPaste(event, { rows: from(shown.rows, row), columns: from(shown.columns, column) }),
  });

  return (
    <div
      className="q-grid"
      ref={scroller}
      style={{ scrollPaddingTop: headHeight, scrollPaddingLeft: nameWidth }}
    >
      <table
        aria-label={props.label ?? 'Which skills each step needs'}
        aria-rowcount={shown.rows.length + 1}
        style={{
          width: Math.max(nameWidth, columns.getTotalSize()) + (fixedSteps ? 0 : REMOVER * rem),
        }}
        {...frame}
      >
        <thead>
          <tr style={{ minHeight: headHeight }}>
            <th scope="col" style={{ width: nameWidth }}>
              {fixedSteps && !fixedSkills ? 'Item' : 'Step'}
            </th>
            {inSight.map(({ index: column, start: left, size }) => {
              const skill = shown.columns[column];
              const name = q.skills[skill];
              return (
                <th
                  key={column}
                  scope="col"
                  style={{ marginLeft: left, width: size }}
                  data-problem={!used.has(skill)}
                >
                  {fixedSkills ? (
                    <span className="q-name">{name}</span>
                  ) : (
                    <>
                      <NameInput
                        aria-label={`Name of skill ${skill + 1}`}
                        value={name}
                        onRename={(typed) => edit(() => renameSkill(q, skill, typed))}
                        {...pasteAt(SKILL_NAMES, column)}
                      />
                      <Remove
                        name={name}
                        onClick={() => edit(() => ({ q: removeSkill(q, skill) }))}
                        {...cell(REMOVERS, column)}
                      />
                    </>
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index: row, start: top }) => {
            const item = shown.rows[row];
            const [name, needs] = [q.items[item], q.skillsOf[item]];
            return (
              <tr
                key={row}
                ref={rows.measureElement}
                data-index={row}
                aria-rowindex={row + 2}
                style={{ top }}
              >
                <th scope="row" style={{ width: nameWidth }} data-problem={needs.length === 0}>
                  {fixedSteps ? (
                    <span className="q-name">{name}</span>
                  ) : (
                    <NameInput
                      aria-label={`Name of step ${item + 1}`}
                      value={name}
                      onRename={(typed) => edit(() => renameStep(q, item, typed))}
                      {...pasteAt(row, NAMES)}
                    />
                  )}
                  {listed && <small>{listOf(item)}</small>}
                </th>
                {inSight.map(({ index: column, start: left, size }) => {
                  const skill = shown.columns[column];
                  return (
                    <td key={column} style={{ left, width: size }}>
                      <input
                        type="checkbox"
                        aria-label={`${name} needs ${q.skills[skill]}`}
                        checked={needs.includes(skill)}
                        data-marked={marked?.(item, skill)}
                        onChange={() => edit(() => ({ q: toggleCell(q, item, skill) }))}
                        {...pasteAt(row, column)}
                      />
                    </td>
                  );
                })}
                {!fixedSteps && (
                  <td style={{ left: columns.getTotalSize() }}>
                    <Remove
                      name={name}
                      onClick={() => edit(() => ({ q: removeStep(q, item) }))}
                      {...cell(row, shown.columns.length)}
                    />
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
