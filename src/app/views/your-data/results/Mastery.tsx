import { useMemo, useState, type ReactElement } from 'react';
import type { ClassSummary } from '../../../../core/data/report/class-summary.ts';
import { naturalOrder, shortened } from '../../../../core/data/wording.ts';
import { findModel } from '../../../../core/models/catalogue.ts';
import { Figure } from '../../../plot/Figure.tsx';
import { count, percent, whole } from '../../../ui/format.ts';
import { Notice } from '../../../ui/Notice.tsx';
import { useShownNames } from '../names.ts';
import { drawMastery } from './mastery-picture.ts';
import { MasteryGrid, type Sort } from './MasteryGrid.tsx';
import { StudentTrace } from './StudentTrace.tsx';
import { masteryOf, useTally, type ResultProps, type Tally } from './tally.ts';

/** Students who have not practised the skill come last, whichever way it is sorted. */
function sorted(
  byName: readonly number[],
  { column, descending }: Sort,
  summary: ClassSummary,
  tally: Tally,
): readonly number[] {
  if (column === 0) return descending ? byName.toReversed() : byName;
  const keyOf = (n: number): number =>
    (descending ? -1 : 1) *
    (column === 1
      ? tally.mastered[n] / tally.practised[n]
      : (masteryOf(summary, n, column - 2) ?? (descending ? -1 : 2)));
  return byName.toSorted((m, n) => keyOf(m) - keyOf(n));
}

function MasteryFigure({ analysis, tally }: ResultProps & { readonly tally: Tally }): ReactElement {
  const { summary, source } = analysis;
  const { names } = useShownNames(source.data.students);
  const [sort, setSort] = useState<Sort>({ column: 0, descending: false });
  const [opened, setOpened] = useState<{ summary: ClassSummary; student: number; skill: number }>();
  const byName = useMemo(() => naturalOrder(names), [names]);
  const order = useMemo(() => sorted(byName, sort, summary, tally), [byName, sort, summary, tally]);
  const grid = { summary, names, order, tally };
  const done = tally.mastered.filter((mastered, n) => mastered === tally.practised[n]).length;
  const weakest =
    tally.overall < 1
      ? `, and the skill that the most students lack is “${shortened(summary.skills[tally.weakestSkill].name, 60)}”`
      : '';
  return (
    <Figure
      title="Mastery after each student’s last answer"
      sentence={`At ${percent(tally.threshold)}, ${whole(done)} of ${count(names.length, 'student')} have mastered every skill that they practised${weakest}.`}
      controls={
        <p className="muted">
          ✓ marks a mastered skill, and a dash one that was never practised. Choose a heading to
          sort, or a cell for its trace.
        </p>
      }
      toSvg={async () => drawMastery(grid)}
      table={() => ({
        columns: ['Student', ...summary.skills.map(({ name }) => name)],
        rows: order.map((n) => [
          names[n],
          ...summary.skills.map((_, k) => masteryOf(summary, n, k) ?? null),
        ]),
      })}
    >
      <MasteryGrid
        {...grid}
        sort={sort}
        onSort={setSort}
        onOpen={(student, skill) => setOpened({ summary, student, skill })}
      />
      {opened?.summary === summary && (
        <StudentTrace
          {...opened}
          analysis={analysis}
          name={names[opened.student]}
          threshold={tally.threshold}
          onSkill={(skill) => setOpened({ ...opened, skill })}
          onClose={() => setOpened(undefined)}
        />
      )}
    </Figure>
  );
}

export function Mastery(props: ResultProps): ReactElement {
  const { summary, parameters } = props.analysis;
  const tally = useTally(summary);
  if (tally) return <MasteryFigure {...props} tally={tally} />;
  return (
    <Notice>
      {findModel(parameters.model).name} does not track whether a skill is known. Choose a model
      that does, such as KT, to see mastery.
    </Notice>
  );
}
