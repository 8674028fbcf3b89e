import type { ReactElement, ReactNode } from 'react';
import type { SkillSummary } from '../../../../core/analysis/report/class-summary.ts';
import { FLAGS } from '../../../../core/analysis/report/skill-flags.ts';
import { byName, KT_NAMES } from '../../../../core/hmm/values.ts';
import { clamp } from '../../../../core/math/clamp.ts';
import { useUpload } from '../../../data/store.ts';
import type { Address } from '../../../state/address.ts';
import { addressWith, useSetting } from '../../../state/settings.ts';
import { Card } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { decimal, percent, points, whole } from '../../../ui/format.ts';
import { Link } from '../../../ui/Link.tsx';
import { SortableTable, type Column, type Sort } from '../../../ui/SortableTable.tsx';
import { FITTED, settings as planner } from '../../sample-size/settings.ts';
import { verdictOn } from '../results/enough.ts';
import { settings } from '../settings.ts';

/** The planner, with a skill's rounded values and sizes. No name and no answer is in it. */
function plannerFor(
  { kt, students, answers, weakest }: SkillSummary,
  margin: number,
): Address | undefined {
  if (!kt) return undefined;
  return addressWith('sample-size', planner, {
    tab: 'planner',
    ...byName((name) => clamp(Number(kt[name].toFixed(2)), 0.01, 0.99)),
    steps: clamp(Math.round(answers / students), planner.steps.min, planner.steps.max),
    students: Math.min(students, planner.students.max),
    parameter: KT_NAMES.find((name) => name === weakest?.name),
    margin,
  });
}

export function Flags({ skill }: { readonly skill: SkillSummary }): ReactElement {
  return (
    <span className="flags">
      {skill.flags.map(({ kind, reason }) => (
        <span key={kind} data-flag={kind} title={reason}>
          {kind}
        </span>
      ))}
    </span>
  );
}

/** Faults come first, then sound skills, and then those of which there is little to say. */
export const BY_FLAG: Column<SkillSummary> = {
  label: 'Flags',
  value: ({ flags: [first], curveGap }) => {
    const rank = first ? FLAGS.indexOf(first.kind) : FLAGS.indexOf('already known') - 0.5;
    return curveGap / 2 - rank;
  },
};

function measure(
  label: string,
  value: (skill: SkillSummary) => number | undefined,
  write: (value?: number) => string,
): Column<SkillSummary> {
  return { label, value, cell: (skill) => write(value(skill)) };
}

export const NAME: Column<SkillSummary> = { label: 'Skill', value: ({ name }) => name };

export const ENOUGH: Column<SkillSummary> = {
  label: 'Enough data?',
  value: ({ weakest }) =>
    weakest && (weakest.undetermined ? Number.MAX_VALUE : weakest.halfWidth / weakest.span),
};

export const measuresOf = (practice: boolean): Column<SkillSummary>[] => [
  measure('Students', ({ students }) => students, whole),
  measure('Answers', ({ answers }) => answers, whole),
  measure('Errors', ({ errors }) => errors, percent),
  measure('RMSE', ({ rmse }) => rmse, decimal),
  measure('R²', ({ explained }) => explained, decimal),
  ...(practice
    ? [
        measure(
          'Curve gap',
          ({ curveGap }) => curveGap,
          (gap = 0) => points(gap),
        ),
        measure(
          'Practice needed',
          (skill) => skill.practiceToMastery,
          (tries) => decimal(tries, 1),
        ),
      ]
    : []),
];

interface Props {
  readonly skills: readonly SkillSummary[];
  readonly practice: boolean;
  readonly misfit: boolean;
  readonly sort: Sort;
  readonly onSort: (sort: Sort) => void;
  readonly onChoose: (name: string) => void;
  readonly children?: ReactNode;
}

export function SkillList({
  skills,
  practice,
  misfit,
  onChoose,
  children,
  ...sorting
}: Props): ReactElement {
  const margin = useSetting(settings.margin);
  const uploaded = useUpload(({ upload }) => upload !== undefined);
  const name = (skill: SkillSummary): ReactElement => (
    <>
      <button type="button" className="text-button" onClick={() => onChoose(skill.name)}>
        {skill.name}
      </button>
      <Flags skill={skill} />
    </>
  );
  const verdict = (skill: SkillSummary): ReactElement => {
    const { enough, answer, reason } = verdictOn(skill, margin, misfit);
    const plan = practice && plannerFor(skill, margin);
    return (
      <span className="verdict" data-enough={enough}>
        <strong>{answer}</strong> {reason}{' '}
        {plan && (
          <Link to={plan} aria-label={`Plan a sample for ${skill.name}`}>
            Plan a sample
          </Link>
        )}
      </span>
    );
  };
  return (
    <Card id="skill-list" title="Skill by skill">
      {children}
      <SortableTable
        {...sorting}
        label="Skills"
        textColumns={1}
        rows={skills}
        columns={[{ ...NAME, cell: name }, ...measuresOf(practice), { ...ENOUGH, cell: verdict }]}
      />
      <div className="row table-foot">
        <p className="muted">
          RMSE is the typical miss of one prediction, and R² is above 0 where the model beats the
          skill’s plain error rate.{' '}
          {practice
            ? 'Curve gap is the mean distance of the curve from the model, in points. Practice needed is the mean number of tries until a student knows the skill. The planner gets a skill’s rounded values, and no names or answers.'
            : 'One test has no learning curves. Measuring the model’s own values takes far more students than the verdicts do, and they allow for what is not known.'}{' '}
          {uploaded && (
            <Link
              to={addressWith('sample-size', planner, { model: FITTED, tab: 'planner', margin })}
            >
              Plan a sample for the whole model
            </Link>
          )}
        </p>
        <Control of={settings.margin} />
      </div>
    </Card>
  );
}
