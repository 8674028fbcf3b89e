import { Printer } from 'lucide-react';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import { naturalOrder } from '../../../../core/data/wording.ts';
import { findModel } from '../../../../core/models/catalogue.ts';
import { Card } from '../../../ui/containers.tsx';
import { count, list, percent, whole } from '../../../ui/format.ts';
import { commandFor } from '../command.ts';
import { Understood } from '../import/Understood.tsx';
import { useShownNames } from '../names.ts';
import { Accuracy } from './Accuracy.tsx';
import { Headline } from './Headline.tsx';
import { LearningCurve } from './LearningCurve.tsx';
import { groupTable, parameterGroups } from './parameter-groups.ts';
import { SKILL_COLUMNS, SKILL_NOTE, useSkillRows } from './Skills.tsx';
import { masteryOf, useTally, type ResultProps, type Tally } from './tally.ts';
import './report.css';

const MOST_ROWS = 500;
const MOST_CURVES = 6;
const MOST_TO_WORK_ON = 4;

interface SectionProps {
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly ReactNode[])[];
  readonly total?: number;
  readonly note?: string;
}

/** A table that neither scrolls nor pages, since it is for paper. */
function Section({ title, columns, rows, total = rows.length, note }: SectionProps): ReactElement {
  return (
    <Card title={title}>
      <table className="table">
        <thead>
          <tr>
            {columns.map((column, c) => (
              <th key={c} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map((row, r) => (
            <tr key={r}>
              {row.map((cell, c) => (
                <td key={c}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {total > MOST_ROWS && (
        <p>
          These are the first {MOST_ROWS} of {whole(total)} rows. The CSV files hold them all.
        </p>
      )}
      {note && <p className="muted">{note}</p>}
    </Card>
  );
}

function Students({
  analysis: { summary, source },
  tally,
}: ResultProps & { readonly tally: Tally }): ReactElement {
  const { names } = useShownNames(source.data.students);
  const rows = naturalOrder(names)
    .slice(0, MOST_ROWS)
    .map((n) => {
      const lacking = summary.skills
        .map(({ name }, k) => ({ name, mastery: masteryOf(summary, n, k) ?? 1 }))
        .filter(({ mastery }) => mastery < tally.threshold)
        .toSorted((x, y) => x.mastery - y.mastery);
      const worst = lacking
        .slice(0, MOST_TO_WORK_ON)
        .map(({ name, mastery }) => `${name} (${percent(Math.floor(mastery * 100) / 100)})`);
      const more = lacking.length > worst.length ? [`${lacking.length - worst.length} more`] : [];
      return [names[n], `${tally.mastered[n]} of ${tally.practised[n]}`, list([...worst, ...more])];
    });
  return (
    <Section
      title="Student by student"
      columns={['Student', 'Mastered', 'Still to learn']}
      rows={rows}
      total={names.length}
      note={`Mastery is the chance that a skill is known after the student’s last answer, and the threshold is ${percent(tally.threshold)}.`}
    />
  );
}

/** Everything on one page, laid out for printing. */
export function Report({
  stale,
  running,
  ...props
}: ResultProps & { readonly stale: boolean; readonly running: boolean }): ReactElement {
  const { analysis } = props;
  const { source, summary, parameters, settings, loaded } = analysis;
  const { mask } = useShownNames(source.data.students);
  const tally = useTally(summary);
  const skillRows = useSkillRows(summary);
  const groups = useMemo(() => parameterGroups(parameters, mask), [parameters, mask]);
  const model = findModel(parameters.model);
  const mostPractised = summary.skills
    .toSorted((x, y) => y.answers - x.answers)
    .slice(0, MOST_CURVES);
  return (
    <article className="report stack">
      <div className="import-head">
        <h2>Class report: {source.name}</h2>
        <button
          type="button"
          className="button primary"
          disabled={stale || running}
          onClick={() => print()}
        >
          <Printer /> Print or save as PDF
        </button>
      </div>
      <Headline {...props} />
      <Section title="Skill by skill" columns={SKILL_COLUMNS} rows={skillRows} note={SKILL_NOTE} />
      {summary.skills.length > MOST_CURVES && (
        <p>The {count(MOST_CURVES, 'skill')} with the most answers have these learning curves.</p>
      )}
      {mostPractised.map((skill) => (
        <LearningCurve key={skill.name} skill={skill} />
      ))}
      {tally && <Students {...props} tally={tally} />}
      {groups.map((group) => (
        <Section
          key={group.label}
          title={`${group.label}, with 95% intervals`}
          {...groupTable(group)}
        />
      ))}
      <Accuracy {...props} running={running} />
      <Card title="The data and the model">
        <Understood reading={source.reading} />
        <p>
          <strong>{model.name}.</strong> {model.card.idea}
        </p>
        <p>
          To repeat it: <code>{commandFor(source.request, settings, loaded?.file.name)}</code>
        </p>
      </Card>
    </article>
  );
}
