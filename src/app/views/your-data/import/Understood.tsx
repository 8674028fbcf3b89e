import { useMemo, type ReactElement } from 'react';
import { toCsv } from '../../../../core/data/csv.ts';
import { countAnswers } from '../../../../core/data/dataset.ts';
import { LAYOUTS } from '../../../../core/data/read/options/layouts.ts';
import type { Reading } from '../../../../core/data/read/read-data.ts';
import { Stats } from '../../../ui/containers.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { download } from '../../../ui/download.ts';
import { whole } from '../../../ui/format.ts';
import { usePrivacy } from './privacy.ts';

const MOST_RUNS = 12;

/** Lines as runs, such as "2–5, 9", cut short where there are many. */
function describeLines(lines: readonly number[]): string {
  const runs: string[] = [];
  let at = 0;
  for (; at < lines.length && runs.length < MOST_RUNS; at++) {
    const first = lines[at];
    while (lines[at + 1] === lines[at] + 1) at++;
    runs.push(first === lines[at] ? `${first}` : `${first}–${lines[at]}`);
  }
  return runs.join(', ') + (at < lines.length ? ` and ${whole(lines.length - at)} more` : '');
}

/** The counts, the ordering, the notices and every skipped row. */
export function Understood({ reading }: { readonly reading: Reading }): ReactElement {
  const { data, layout, kind, ordering, notices, warnings, skipped } = reading;
  const counts = useMemo(() => countAnswers(data), [data]);
  const { mask } = usePrivacy(reading);
  const saveLines = (): void =>
    download(
      'skipped-rows.csv',
      toCsv([
        ['reason', 'line'],
        ...skipped.flatMap(({ reason, lines }) => lines.map((line) => [reason, line])),
      ]),
    );
  return (
    <>
      <Stats
        stats={Object.entries({
          Answers: counts.responses,
          Right: counts.correct,
          Students: counts.students,
          Skills: counts.skills,
          Items: counts.items,
          'Multi-skill answers': counts.multiSkill,
        }).map(([label, value]) => ({ label, value: whole(value) }))}
      />
      <ul className="import-facts">
        <li>
          Layout: {LAYOUTS[layout].name}. It looks like{' '}
          {kind === 'test' ? 'one test' : 'practice over time'}.
        </li>
        <li>Order of each student’s answers: {ordering[0].toLowerCase() + ordering.slice(1)}</li>
        {notices.slice(warnings.length).map((notice) => (
          <li key={notice}>{mask(notice)}</li>
        ))}
        {skipped.length === 0 && <li>No row was skipped.</li>}
      </ul>
      {skipped.length > 0 && (
        <>
          <DataTable
            label="Skipped rows"
            columns={['Skipped because', 'How many', 'Lines']}
            rows={skipped.map(({ reason, rows, lines }) => [
              mask(reason),
              whole(rows),
              describeLines(lines),
            ])}
          />
          <div className="row">
            <button type="button" className="button small" onClick={saveLines}>
              Save every skipped line
            </button>
          </div>
        </>
      )}
    </>
  );
}
