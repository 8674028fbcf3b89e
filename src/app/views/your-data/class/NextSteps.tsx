import { useState, type ReactElement } from 'react';
import { STUCK_AFTER } from '../../../../core/analysis/report/verdicts.ts';
import { Card } from '../../../ui/containers.tsx';
import { PrintButton } from '../print/Paper.tsx';
import type { JudgedProps } from '../results/use-findings.ts';
import { Groups, needGroups, stuckGroups } from './Groups.tsx';
import { CompareLink, Misfits } from './Misfits.tsx';
import { Questions } from './Questions.tsx';
import { SkillTable } from './SkillTable.tsx';
import { headlineOf, teacherCautions, trustOf } from './wording.ts';
import './class.css';

/** How much is listed before "Show all": skills, and characters of names in a group. */
const BRIEF = { skills: 6, room: 400 };
const FULL = { skills: Infinity, room: Infinity };

/** The first screen, which answers "what do I do tomorrow?". */
export function NextSteps({
  stale,
  ...props
}: JudgedProps & { readonly stale: boolean }): ReactElement {
  const { analysis, judged } = props;
  const { findings, names, assessment } = judged;
  const [full, setFull] = useState(false);
  const { skills, room } = full ? FULL : BRIEF;
  const { lead, detail } = trustOf(props);
  const cautions = teacherCautions(props);
  const [needs, stuck] = [needGroups(findings, skills), stuckGroups(findings)];
  const long = [...needs, ...stuck].some(
    ({ students }) => students.reduce((sum, n) => sum + names[n].length + 2, 0) > BRIEF.room,
  );
  const toggle = (findings.skills.length > BRIEF.skills || long) && (
    <button type="button" className="text-button" onClick={() => setFull(!full)}>
      {full ? 'Show less' : 'Show all'}
    </button>
  );
  return (
    <>
      <div className="report-headline">
        <p>{headlineOf(judged)}</p>
        <PrintButton stale={stale} />
      </div>
      <Card title="How far to trust this">
        <div className="trust">
          <p>
            <strong>{lead}</strong> {detail} <CompareLink analysis={analysis} />
          </p>
          {cautions.length + analysis.misfits.length > 0 && (
            <ul className="facts">
              {cautions.map((caution) => (
                <li key={caution}>{caution}</li>
              ))}
              <Misfits misfits={analysis.misfits} Each="li" />
            </ul>
          )}
        </div>
      </Card>
      <Card title="Skills to reteach, weakest first">
        <SkillTable skills={findings.skills.slice(0, skills)} />
        {findings.skills.length > BRIEF.skills && toggle}
      </Card>
      <Card title="Groups by need">
        <Groups groups={needs} names={names} room={room} />
        {toggle}
      </Card>
      {assessment.as === 'practice' && (
        <Card title="Stuck despite much practice">
          {stuck.length > 0 && <Groups groups={stuck.slice(0, skills)} names={names} room={room} />}
          <p className="muted">
            {stuck.length > 0
              ? `They got at most half of their last ${STUCK_AFTER} tries right, and never three in a row. More of the same is unlikely to help: try another explanation.`
              : `Nobody is still mostly wrong after ${STUCK_AFTER} tries at a skill.`}
          </p>
          {stuck.length > 0 && toggle}
        </Card>
      )}
      <Questions items={assessment.items} />
    </>
  );
}
