import type { ReactElement } from 'react';
import { naturalOrder, shortened } from '../../../../core/text/wording.ts';
import { count, whole } from '../../../ui/format.ts';
import { LONGEST_SKILL } from '../class/wording.ts';
import { cellOf } from '../results/cells.ts';
import type { Judged, JudgedProps } from '../results/use-findings.ts';

const MOST_SKILLS = 8;
/** Addressed to the student, and in the order of a slip. */
const ADVICE = {
  'not yet': 'Practise this next',
  'cannot tell': 'Try a few more',
  mastered: 'You have got this',
};
const ORDER = Object.keys(ADVICE);

/** It says nothing of any other student. */
function Slip({
  judged,
  student,
  title,
}: {
  readonly judged: Judged;
  readonly student: number;
  readonly title: string;
}): ReactElement {
  const rows = judged.findings.skills
    .flatMap(({ index, name }) => {
      const cell = cellOf(judged, student, index);
      return cell ? { ...cell, name } : [];
    })
    .toSorted((x, y) => ORDER.indexOf(x.verdict) - ORDER.indexOf(y.verdict));
  return (
    <li className="student-slip">
      <h3>
        {judged.names[student]} <span>{title}</span>
      </h3>
      <table className="table">
        <tbody>
          {rows.slice(0, MOST_SKILLS).map(({ name, score, verdict }) => (
            <tr key={name}>
              <th scope="row">{shortened(name, LONGEST_SKILL)}</th>
              <td>{score}</td>
              <td>
                <strong data-verdict={verdict}>{ADVICE[verdict]}</strong>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_SKILLS && (
        <p>
          Of {count(rows.length, 'skill')} in all, you have mastered{' '}
          {whole(judged.findings.byStudent[student].mastered)}.
        </p>
      )}
    </li>
  );
}

export function Slips({ analysis, judged }: JudgedProps): ReactElement {
  const title = shortened(analysis.source.name.replace(/\.\w+$/, ''), 30);
  return (
    <ul className="slips" aria-label="Slips to cut out">
      {naturalOrder(judged.names).map((n) => (
        <Slip key={n} judged={judged} student={n} title={title} />
      ))}
    </ul>
  );
}
