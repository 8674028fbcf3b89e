import type { ReactElement } from 'react';
import type { SkillFindings } from '../../../../core/analysis/report/findings.ts';
import { percent, whole } from '../../../ui/format.ts';
import { VERDICT_WORDS } from '../results/cells.ts';
import { shareRight } from './wording.ts';

const ORDER = ['not yet', 'cannot tell', 'mastered'] as const;

/** The students who tried each skill, counted by verdict. */
export function SkillTable({
  skills,
}: {
  readonly skills: readonly SkillFindings[];
}): ReactElement {
  return (
    <table className="table skill-table">
      <thead>
        <tr>
          <th scope="col">Skill</th>
          <th scope="col" className="numeric">
            Likely to know it
          </th>
          <th scope="col" className="numeric share-right">
            Answers right
          </th>
          {ORDER.map((verdict) => (
            <th key={verdict} scope="col" className="numeric" data-verdict={verdict}>
              {VERDICT_WORDS[verdict]}
            </th>
          ))}
          <td className="bar-cell" aria-hidden />
        </tr>
      </thead>
      <tbody>
        {skills.map((skill) => (
          <tr key={skill.index}>
            <th scope="row">{skill.name}</th>
            <td className="numeric">{percent(skill.known)}</td>
            <td className="numeric share-right">{percent(shareRight(skill))}</td>
            {ORDER.map((verdict) => (
              <td key={verdict} className="numeric">
                {whole(skill.students[verdict].length)}
              </td>
            ))}
            <td className="bar-cell" aria-hidden>
              <div className="verdict-bar">
                {ORDER.map((verdict) => (
                  <span
                    key={verdict}
                    data-verdict={verdict}
                    style={{ flexGrow: skill.students[verdict].length }}
                  />
                ))}
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
