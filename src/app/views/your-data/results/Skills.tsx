import { useState, type ReactElement } from 'react';
import type { SkillSummary } from '../../../../core/analysis/report/class-summary.ts';
import { clamp } from '../../../../core/math/clamp.ts';
import { byName, KT_NAMES } from '../../../../core/hmm/values.ts';
import { Figures } from '../../../plot/Figure.tsx';
import type { Address } from '../../../state/address.ts';
import { addressWith, useSetting } from '../../../state/settings.ts';
import { Card } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { decimal, whole } from '../../../ui/format.ts';
import { Link } from '../../../ui/Link.tsx';
import { settings as planner } from '../../sample-size/settings.ts';
import { settings } from '../settings.ts';
import { verdictOn } from './enough.ts';
import { LearningCurve } from './LearningCurve.tsx';
import type { ResultProps } from './use-findings.ts';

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

export function Skills({ analysis: { summary, misfits, as } }: ResultProps): ReactElement {
  const [chosen, setChosen] = useState<string>();
  const margin = useSetting(settings.margin);
  const practice = as === 'practice';
  const rows = summary.skills.map((skill) => {
    const { enough, answer, reason } = verdictOn(skill, margin, misfits.length > 0);
    const plan = practice && plannerFor(skill, margin);
    return [
      practice ? (
        <button
          key="name"
          type="button"
          className="text-button"
          onClick={() => setChosen(skill.name)}
        >
          {skill.name}
        </button>
      ) : (
        skill.name
      ),
      whole(skill.students),
      whole(skill.answers),
      ...(practice ? [decimal(skill.practiceToMastery, 1)] : []),
      <span key="verdict" className="verdict" data-enough={enough}>
        <strong>{answer}</strong> {reason}{' '}
        {plan && (
          <Link to={plan} aria-label={`Plan a sample for ${skill.name}`}>
            Plan a sample
          </Link>
        )}
      </span>,
    ];
  });
  const skill = summary.skills.find(({ name }) => name === chosen) ?? summary.skills[0];
  return (
    <Figures>
      {practice && <LearningCurve skill={skill} />}
      <Card title="Skill by skill">
        <DataTable
          label="Skills"
          columns={[
            'Skill',
            'Students',
            'Answers',
            ...(practice ? ['Practice needed'] : []),
            'Enough data to measure it?',
          ]}
          rows={rows}
        />
        <div className="row table-foot">
          <p className="muted">
            {practice
              ? 'Choose a skill to see its curve. Practice needed is the mean number of tries until a student knows the skill. The planner gets a skill’s rounded values, and no names or answers.'
              : 'One test has no learning curves. Measuring the model’s own values takes far more students than the verdicts do, and they allow for what is not known.'}
          </p>
          <Control of={settings.margin} />
        </div>
      </Card>
    </Figures>
  );
}
