import { Fragment, useState, type ReactElement } from 'react';
import { EVERY_QUESTION } from '../../../../core/data/read/options/options.ts';
import type { Question } from '../../../../core/data/read/options/question.ts';
import { nameAt } from '../../../../core/data/read/table/table.ts';
import { count } from '../../../ui/format.ts';
import type { Privacy } from './privacy.ts';
import { roleAt, withFullMarks, type Correctable } from './roles.ts';
import { ColumnSelect, RowSelect } from './RoleSelects.tsx';
import { FULL_MARKS, TypedInput } from './TypedInput.tsx';
import './sheet.css';

interface Props extends Correctable {
  readonly privacy: Privacy;
  readonly question?: Question;
}

const COLUMNS_AT_ONCE = 60;

/** Brings the row or column that is asked about into the sheet's sight, and leaves the page where it is. */
function reveal(cell: HTMLElement | null): void {
  const sheet = cell?.closest('.sheet');
  if (!cell || !sheet) return;
  if (cell.closest('thead')) sheet.scrollLeft = cell.offsetLeft - sheet.clientWidth / 2;
  else sheet.scrollTop = cell.offsetTop - sheet.clientHeight / 2;
}

/** The file as a spreadsheet shows it, with each column's and row's role. */
export function SheetPreview({ privacy, question, ...props }: Props): ReactElement {
  const { seen, options, correct } = props;
  const { columns, preview, questions } = seen;
  const [most, setMost] = useState(COLUMNS_AT_ONCE);
  const doubted = question?.option === 'addQuestions' ? question.columns : [];
  const isAsked = (at: number): boolean => doubted.length > 0 && doubted.includes(nameAt(seen, at));
  // A wide export's few used columns are shown wherever they stand.
  const isFew = (at: number): boolean =>
    at < most || isAsked(at) || (roleAt(seen, at) ?? 'questions') !== 'questions';
  const shown = [...columns.keys()]
    .filter(isFew)
    .map((at) => ({ at, role: roleAt(seen, at) ?? 'none' }));
  const given = new Map(Object.entries(options.fullMarks ?? {}));

  return (
    <>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it must scroll by keyboard */}
      <section className="sheet" aria-label="The sheet and its uses" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Line</th>
              {shown.map(({ at, role }) => (
                <th
                  key={at}
                  scope="col"
                  data-role={role}
                  data-asked={isAsked(at)}
                  ref={isAsked(at) ? reveal : undefined}
                >
                  <ColumnSelect
                    {...props}
                    at={at}
                    name={
                      privacy.heading(at) === columns[at] ? nameAt(seen, at) : privacy.heading(at)
                    }
                  />
                </th>
              ))}
            </tr>
            {questions.length > 0 && (
              <tr className="sheet-marks">
                <th scope="row">Out of</th>
                {shown.map(({ at }) => {
                  const { name, outOf } = questions.find((own) => own.at === at) ?? {};
                  return (
                    <td key={at}>
                      {name !== undefined && (
                        <TypedInput
                          {...FULL_MARKS}
                          label={`Full marks of ${name}`}
                          value={`${given.get(name) ?? outOf ?? given.get(EVERY_QUESTION) ?? ''}`}
                          onChange={(marks) =>
                            correct({ fullMarks: withFullMarks(options, name, marks) })
                          }
                        />
                      )}
                    </td>
                  );
                })}
              </tr>
            )}
          </thead>
          <tbody>
            {preview.map((row, r) => (
              <Fragment key={r}>
                {row.line > (preview[r - 1]?.line ?? Infinity) + 4 && !seen.fold && (
                  <tr className="sheet-gap">
                    <th scope="row">⋮</th>
                    <td colSpan={shown.length}>⋮</td>
                  </tr>
                )}
                <tr data-role={row.role} data-asked={row.line === question?.line}>
                  <th scope="row" ref={row.line === question?.line ? reveal : undefined}>
                    <div>
                      <span>{row.line}</span>
                      <RowSelect {...props} row={row} />
                    </div>
                  </th>
                  {shown.map(({ at, role }) => {
                    const text = privacy.cell(row, at);
                    return (
                      <td key={at} data-role={role} title={text.length > 12 ? text : undefined}>
                        {text}
                      </td>
                    );
                  })}
                </tr>
              </Fragment>
            ))}
          </tbody>
        </table>
      </section>
      {shown.length < columns.length && (
        <div className="row">
          <button
            type="button"
            className="button small"
            onClick={() => setMost(most + COLUMNS_AT_ONCE)}
          >
            Show more ({count(columns.length - shown.length, 'column')} left)
          </button>
        </div>
      )}
    </>
  );
}
