import { useMemo, useState, type ReactElement } from 'react';
import type { Assessment } from '../../../../core/analysis/report/assess.ts';
import { naturalOrder } from '../../../../core/text/wording.ts';
import { Figure } from '../../../plot/Figure.tsx';
import { count, whole } from '../../../ui/format.ts';
import { cellOf, EQUAL_SCORES } from './cells.ts';
import { drawMastery } from './mastery-picture.ts';
import { MasteryGrid, type Sort } from './MasteryGrid.tsx';
import { StudentTrace } from './StudentTrace.tsx';
import type { Judged, JudgedProps } from './use-findings.ts';

const RANKS = { 'not yet': 0, 'cannot tell': 1, mastered: 2 };

/** Students who have not practised the skill come last, whichever way it is sorted. */
function sorted(
  byName: readonly number[],
  { column, descending }: Sort,
  judged: Judged,
): readonly number[] {
  if (column === 0) return descending ? byName.toReversed() : byName;
  const sign = descending ? -1 : 1;
  const keys = judged.findings.byStudent.map(({ mastered, 'not yet': lacking }, n) => {
    if (column === 1) return sign * (mastered - lacking / (lacking + 1));
    const cell = cellOf(judged, n, column - 2);
    return cell ? sign * (RANKS[cell.verdict] + cell.probability) : Number.MAX_VALUE;
  });
  return byName.toSorted((m, n) => keys[m] - keys[n]);
}

export function Mastery({ analysis, judged }: JudgedProps): ReactElement {
  const { assessment, findings, names } = judged;
  const [sort, setSort] = useState<Sort>({ column: 0, descending: false });
  const [opened, setOpened] = useState<{ of: Assessment; student: number; skill: number }>();
  const byName = useMemo(() => naturalOrder(names), [names]);
  const order = useMemo(() => sorted(byName, sort, judged), [byName, sort, judged]);
  const grid = { ...judged, order };
  const lacking = findings.byStudent.filter((own) => own['not yet'] > 0).length;
  return (
    <Figure
      title={`Each student’s mastery${assessment.as === 'practice' ? ', after their last answer' : ''}`}
      sentence={`Of ${count(names.length, 'student')}, ${whole(findings.ready.length)} mastered every skill${assessment.as === 'practice' ? ' that they tried' : ''}, and ${whole(lacking)} still lack at least one.`}
      controls={
        <p className="muted">
          Choose a heading to sort, or a cell to see the answers. {EQUAL_SCORES[assessment.as]}
        </p>
      }
      toSvg={async () => drawMastery(grid)}
      table={() => ({
        columns: ['Student', 'Skill', 'Right', 'Answers', 'Chance of mastery', 'Verdict'],
        rows: order.flatMap((n) =>
          assessment.skills.flatMap(({ name }, k) => {
            const cell = cellOf(judged, n, k);
            return cell
              ? [[names[n], name, cell.right, cell.answers, cell.probability, cell.verdict]]
              : [];
          }),
        ),
      })}
    >
      <MasteryGrid
        {...grid}
        sort={sort}
        onSort={setSort}
        onOpen={(student, skill) => setOpened({ of: assessment, student, skill })}
      />
      {opened?.of === assessment && (
        <StudentTrace
          student={opened.student}
          skill={opened.skill}
          analysis={analysis}
          judged={judged}
          onSkill={(skill) => setOpened({ ...opened, skill })}
          onClose={() => setOpened(undefined)}
        />
      )}
    </Figure>
  );
}
