import { FileUp } from 'lucide-react';
import { useCallback, useState, type ReactElement } from 'react';
import {
  nameOfSkills,
  ONE_SKILL,
  rivalsOf,
  underTable,
} from '../../../../core/analysis/skills/rivals.ts';
import { readingAs } from '../../../../core/data/read/same-rows.ts';
import { settled, type Reading } from '../../../../core/data/read/read-data.ts';
import { findModel } from '../../../../core/models/catalogue.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import type { TaskRunner } from '../../../../core/run/tasks.ts';
import { quoted } from '../../../../core/text/wording.ts';
import type { Work } from '../../../../worker/job.ts';
import { useCostlyJob } from '../../../cost/consent.ts';
import { mended, originOf, recordEdit } from '../../../data/skill-edits.ts';
import { uploadOf, useUpload, type Upload } from '../../../data/store.ts';
import { Card, Results } from '../../../ui/containers.tsx';
import { FileButton } from '../../../ui/FileButton.tsx';
import { count, decimal, sentences, whole } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { SortableTable, type Column, type Sort } from '../../../ui/SortableTable.tsx';
import { addRivals, TABLE_TYPES } from '../files.ts';
import type { Errands } from '../use-errands.ts';
import { useRivalFiles } from './rival-files.ts';
import { otherColumnsOf, scoreAll, secondsToScore, type Scored } from './scores.ts';

interface Props {
  readonly source: Upload;
  readonly fitting: FitSettings;
  /** The scores of the edited skills, once they are known. */
  readonly edited?: Scored;
  readonly errands: Errands;
}

const measure = (
  label: string,
  key: 'aic' | 'bic' | 'rmse' | 'rmseByItem',
  digits: number,
): Column<Scored> => ({
  label,
  value: ({ scores }) => scores?.[key] ?? undefined,
  cell: ({ scores }) => decimal(scores?.[key], digits),
});
const MEASURES = [
  measure('BIC', 'bic', 1),
  measure('AIC', 'aic', 1),
  measure('RMSE by student', 'rmse', 4),
  measure('RMSE by item', 'rmseByItem', 4),
];
const MENDED = 'Your edits';

/** A rival counts as better once its BIC is lower by this much. */
const CLEAR = 2;
const FEW_STUDENTS = 20;

/** A heading such as "skill" says little by itself, unlike the name of a DataShop model or of a file. */
function labelOf(name: string, { columns, skillModels }: Reading): string {
  const isColumn = columns.includes(name) && !skillModels.includes(name);
  return isColumn ? `The file’s skills (column: ${name})` : name;
}

function verdictOn(rows: readonly Scored[], inUse: Scored | undefined, reading: Reading): string {
  const bestBy = (key: 'bic' | 'rmse'): { name: string; gap: number } => {
    const scoreOf = (row?: Scored): number => row?.scores?.[key] ?? Infinity;
    const [best] = rows.toSorted((x, y) => scoreOf(x) - scoreOf(y));
    return { name: labelOf(best?.name, reading), gap: scoreOf(inUse) - scoreOf(best) };
  };
  const [bic, rmse] = [bestBy('bic'), bestBy('rmse')];
  const students = inUse?.data.students.length ?? 0;
  return sentences(
    bic.gap < CLEAR && 'No skill model here has a clearly lower BIC than the one in use.',
    bic.gap >= CLEAR &&
      bic.gap < Infinity &&
      `“${bic.name}” has the lowest BIC, ${decimal(bic.gap, 1)} below the one in use.`,
    rmse.gap < 0.00005 && 'None forecasts new students better.',
    rmse.gap >= 0.00005 &&
      rmse.gap < Infinity &&
      `“${rmse.name}” forecasts new students best, by ${decimal(rmse.gap, 4)} in RMSE.`,
    students < FEW_STUDENTS &&
      `With ${count(students, 'student')}, the scores favour too few skills.`,
  );
}

/** Every skill model on the same answers. */
export function Rivals({ source, fitting, edited, errands }: Props): ReactElement {
  const edits = useUpload((store) => store.edits);
  const origin = originOf(source, edits);
  const files = useRivalFiles(origin.request.file);
  const [sort, setSort] = useState<Sort>({ by: 'BIC', descending: false });
  const work: Work<Scored[]> = useCallback(
    async (runner, report) => {
      const { reading, request, data } = origin;
      const given = files.map(async (file) =>
        underTable(reading, file.name, await runner.run('readQMatrix', file)),
      );
      const others = [
        ...(await Promise.all(given)),
        ...(await otherColumnsOf(origin, runner)).skillModels,
      ];
      return scoreAll(
        rivalsOf(reading, request.qMatrix?.name, others),
        data,
        fitting,
        runner,
        report,
      );
    },
    [origin, files, fitting],
  );
  const job = useCostlyJob(
    work,
    secondsToScore(origin.data, fitting, 3 + files.length + origin.reading.skillModels.length),
  );

  const own = nameOfSkills(origin.reading, origin.request.qMatrix?.name) ?? ONE_SKILL;
  const current = source === origin ? own : (edits?.at(-1)?.adopted ?? MENDED);
  const rows = [
    ...(current === MENDED ? [{ name: MENDED, data: source.data, scores: edited?.scores }] : []),
    ...(job.value ?? []),
  ];
  const label = (name: string): string => labelOf(name, origin.reading);
  async function adopt({ name, data }: Scored, runner: TaskRunner): Promise<void> {
    const options =
      name === own
        ? undefined
        : readingAs({ ...origin.request, reading: origin.reading }, name, data);
    const request = options && { file: origin.request.file, options };
    const other = request
      ? uploadOf(request, settled(await runner.run('readData', request)))
      : name === own
        ? origin
        : mended(origin, data.q);
    // Other data may have been loaded meanwhile.
    if ((useUpload.getState().upload ?? source) === source)
      recordEdit({
        label: `Use ${quoted(label(name))}`,
        before: source,
        after: other,
        adopted: name,
      });
  }
  const columns: Column<Scored>[] = [
    {
      label: 'Skill model',
      value: ({ name }) => label(name),
      cell: (row) => (
        <span className="rival">
          <button
            type="button"
            className="button small"
            aria-label={
              row.name === current ? `${label(row.name)} is in use` : `Use ${label(row.name)}`
            }
            aria-disabled={row.name === current}
            disabled={job.stale}
            onClick={() => row.name !== current && errands.run('', (runner) => adopt(row, runner))}
          >
            {row.name === current ? 'In use' : 'Use'}
          </button>
          <span>
            {row.name === current ? <strong>{label(row.name)}</strong> : label(row.name)}{' '}
            <span className="muted">
              {row.scores?.error ??
                (row.scores?.untagged
                  ? `(leaves ${count(row.scores.untagged, 'answer')} untagged)`
                  : '')}
            </span>
          </span>
        </span>
      ),
    },
    {
      label: 'Skills',
      value: ({ data }) => data.q.skills.length,
      cell: ({ data }) => whole(data.q.skills.length),
    },
    ...MEASURES,
  ];
  return (
    <Card id="skill-models" title="Are these the right skills?">
      <JobStatus job={job} doing="Scoring each skill model">
        {verdictOn(
          rows,
          rows.find(({ name }) => name === current),
          origin.reading,
        )}
      </JobStatus>
      <Results stale={job.stale}>
        <SortableTable
          label="Skill models"
          columns={columns}
          rows={rows}
          sort={sort}
          onSort={setSort}
          textColumns={1}
        />
        {job.value?.map(
          ({ name, notices = [] }) =>
            notices.length > 0 && (
              <Notice key={name}>
                {name}: {notices.join(' ')}
              </Notice>
            ),
        )}
      </Results>
      <div className="row table-foot">
        <p className="muted">
          {findModel(fitting.model).name} was fitted under each, on the same{' '}
          {count(source.data.item.length, 'answer')}. Lower is better. BIC and AIC charge for each
          skill. RMSE is the error in forecasting students, or items, that the fit did not see.
        </p>
        <FileButton
          label="Q-matrices to compare"
          accept={TABLE_TYPES}
          multiple
          onFiles={(given) => errands.run('Loading', (runner) => addRivals(origin, given, runner))}
        >
          <FileUp /> Add Q-matrices
        </FileButton>
      </div>
    </Card>
  );
}
