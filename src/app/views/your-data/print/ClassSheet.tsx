import type { ReactElement } from 'react';
import { KIND_LABELS } from '../../../../core/analysis/report/labels.ts';
import { naturalOrder, shortened } from '../../../../core/text/wording.ts';
import { count, percent } from '../../../ui/format.ts';
import { Groups, needGroups, stuckGroups } from '../class/Groups.tsx';
import { SkillTable } from '../class/SkillTable.tsx';
import { byConcern, headlineOf, shareRight, teacherCautions, trustOf } from '../class/wording.ts';
import { cellOf, EQUAL_SCORES, MARKS, MARKS_KEY } from '../results/cells.ts';
import type { Judged, JudgedProps } from '../results/use-findings.ts';
import { fitToPage } from './fit-to-page.ts';

/** A class this small has room for every student's scores: in two columns, where skills are few. */
const ROSTER = { students: 40, skills: 8, sideBySide: 4 };
/** `letters` is for the names of all groups together. */
const MOST = { skills: 8, stuck: 3, letters: 3000, cautions: 3 };
const HARDEST = 5;
const LONGEST_ITEM = 24;

function Roster({ judged }: { readonly judged: Judged }): ReactElement {
  const { names, findings } = judged;
  const order = naturalOrder(names);
  const half = Math.ceil(order.length / (findings.skills.length > ROSTER.sideBySide ? 1 : 2));
  return (
    <div className="roster">
      {[order.slice(0, half), order.slice(half)]
        .filter(({ length }) => length > 0)
        .map((students) => (
          <table key={students[0]} className="table">
            <thead>
              <tr>
                <th scope="col">Student</th>
                {findings.skills.map(({ index, name }) => (
                  <th key={index} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {students.map((n) => (
                <tr key={n}>
                  <th scope="row">{names[n]}</th>
                  {findings.skills.map(({ index }) => {
                    const cell = cellOf(judged, n, index);
                    return (
                      <td key={index} data-verdict={cell?.verdict}>
                        {cell ? (
                          <>
                            <b>{MARKS[cell.verdict]}</b> {cell.right}/{cell.answers}
                          </>
                        ) : (
                          '–'
                        )}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        ))}
    </div>
  );
}

/** One page, whatever the size of the class. What does not fit is in the workbook. */
export function ClassSheet(props: JudgedProps): ReactElement {
  const { analysis, judged } = props;
  const { findings, names, assessment } = judged;
  const small = names.length <= ROSTER.students && findings.skills.length <= ROSTER.skills;
  const { lead, detail } = trustOf(props);
  const cautions = teacherCautions(props);
  const groups = [
    ...needGroups(findings, MOST.skills),
    ...stuckGroups(findings).slice(0, MOST.stuck),
  ];
  const hardest = byConcern(assessment.items.filter(({ suspectKey }) => !suspectKey)).slice(
    0,
    HARDEST,
  );
  return (
    <article
      ref={(sheet) => fitToPage(sheet)}
      className="class-page card"
      aria-label="The class’s page"
    >
      <header>
        <h2>Class report: {shortened(analysis.source.name.replace(/\.\w+$/, ''), 50)}</h2>
        <p>
          {KIND_LABELS[assessment.as]} · {count(names.length, 'student')} ·{' '}
          {count(assessment.items.length, 'question')} · {count(findings.skills.length, 'skill')}
        </p>
      </header>
      <p className="page-lead">{headlineOf(judged)}</p>
      <section>
        <h3>How far to trust this</h3>
        <p>
          <strong>{lead}</strong> {detail}
        </p>
        {cautions.length > 0 && (
          <ul className="facts">
            {cautions.slice(0, MOST.cautions).map((caution) => (
              <li key={caution}>{caution}</li>
            ))}
            {cautions.length > MOST.cautions && <li>There are more cautions on screen.</li>}
          </ul>
        )}
      </section>
      <section>
        <h3>
          Skills to reteach, weakest first
          {findings.skills.length > MOST.skills && ` (${MOST.skills} of ${findings.skills.length})`}
        </h3>
        <SkillTable skills={findings.skills.slice(0, MOST.skills)} />
      </section>
      <section>
        <h3>Groups by need{findings.skills.length > MOST.skills && ', on the weakest skills'}</h3>
        <Groups groups={groups} names={names} room={MOST.letters / groups.length} />
      </section>
      <section>
        <h3>Hardest questions</h3>
        <p>
          {hardest
            .map(
              (item) =>
                `${shortened(item.item, LONGEST_ITEM)} (${percent(shareRight(item))} right)`,
            )
            .join(', ')}
        </p>
      </section>
      {small && (
        <section className="optional">
          <h3>
            Each student’s right answers <span>{MARKS_KEY}</span>
          </h3>
          <Roster judged={judged} />
          <p className="small-print">{EQUAL_SCORES[assessment.as]}</p>
        </section>
      )}
      <p className="small-print">The workbook has every student, skill and question.</p>
    </article>
  );
}
