import { Fragment, type ReactElement } from 'react';
import type { Findings } from '../../../../core/analysis/report/findings.ts';
import { NEED_LABELS } from '../../../../core/analysis/report/labels.ts';
import type { Verdict } from '../../../../core/analysis/report/verdicts.ts';
import { naturalOrder, shortened } from '../../../../core/text/wording.ts';
import { whole } from '../../../ui/format.ts';
import { LONGEST_SKILL } from './wording.ts';

export interface Listed {
  readonly label: string;
  readonly verdict: Verdict;
  readonly students: readonly number[];
}

const withStudents = (groups: Listed[]): Listed[] =>
  groups.filter(({ students }) => students.length > 0);

/** One group for each of the `most` weakest skills, and two for the students who lack none. */
export function needGroups({ skills, unsure, ready }: Findings, most: number): Listed[] {
  const reteach = skills.map(({ name, students }): Listed => ({
    label: `${NEED_LABELS.reteach} ${shortened(name, LONGEST_SKILL)}`,
    verdict: 'not yet',
    students: students['not yet'],
  }));
  return withStudents([
    ...withStudents(reteach).slice(0, most),
    { label: NEED_LABELS.check, verdict: 'cannot tell', students: unsure },
    { label: NEED_LABELS['move on'], verdict: 'mastered', students: ready },
  ]);
}

/** The skills on which most students are stuck come first. */
export function stuckGroups({ skills }: Findings): Listed[] {
  const groups = skills.map(({ name, stuck }): Listed => ({
    label: `${NEED_LABELS.stuck} on ${shortened(name, LONGEST_SKILL)}`,
    verdict: 'not yet',
    students: stuck,
  }));
  return withStudents(groups).toSorted((x, y) => y.students.length - x.students.length);
}

const LONGEST_NAME = 40;

/** In order, as many as go into `room` characters. */
function Names({ names, room }: Pick<Props, 'names' | 'room'>): ReactElement {
  const shown: string[] = [];
  let used = 0;
  for (const i of naturalOrder(names)) {
    const name = shortened(names[i], LONGEST_NAME);
    if ((used += name.length + 2) > room) break;
    shown.push(name);
  }
  // A name may hold a comma, as in "Ng, Ada".
  const separator = shown.some((name) => name.includes(',')) ? ';' : ',';
  return (
    <dd>
      {shown.map((name, i) => (
        <Fragment key={i}>
          <bdi>{i + 1 < shown.length ? name + separator : name}</bdi>{' '}
        </Fragment>
      ))}
      {shown.length < names.length && `and ${whole(names.length - shown.length)} more`}
    </dd>
  );
}

interface Props {
  readonly groups: readonly Listed[];
  readonly names: readonly string[];
  /** Roughly the most characters of names in one group. */
  readonly room: number;
}

export function Groups({ groups, names, room }: Props): ReactElement {
  return (
    <dl className="need-groups">
      {groups.map(({ label, verdict, students }, i) => (
        <div key={i} data-verdict={verdict}>
          <dt>
            {label} <span>({whole(students.length)})</span>
          </dt>
          <Names names={students.map((n) => names[n])} room={room} />
        </div>
      ))}
    </dl>
  );
}
