import type { ReactElement } from 'react';
import { SKILL_JOINER } from '../../../../core/data/qmatrix.ts';
import { useSetting } from '../../../state/settings.ts';
import { Stats } from '../../../ui/containers.tsx';
import { count, percent, whole } from '../../../ui/format.ts';
import { settings } from '../settings.ts';
import { verdictOn } from './enough.ts';
import { useTally, type ResultProps } from './tally.ts';

/** The class in four numbers. */
export function Headline({ analysis: { source, summary } }: ResultProps): ReactElement {
  const { skills } = summary;
  const tally = useTally(summary);
  const margin = useSetting(settings.margin);
  const enough = skills.filter((skill) => verdictOn(skill, margin).enough).length;
  // A model that traces one skill at a time treats each set of skills as one.
  const noun = skills.some(({ name }) => name.includes(SKILL_JOINER)) ? 'skill set' : 'skill';
  const mastery = tally && [
    { label: 'Mastered', value: percent(tally.overall), note: `of the ${noun}s practised` },
    ...(tally.overall < 1
      ? [
          {
            label: 'Most still to learn',
            value: skills[tally.weakestSkill].name,
            note: `${percent(tally.bySkill[tally.weakestSkill])} have mastered it`,
          },
        ]
      : []),
  ];
  return (
    <div className="headline">
      <Stats
        stats={[
          {
            label: 'Students',
            value: whole(source.data.students.length),
            note: count(source.data.correct.length, 'answer'),
          },
          ...(mastery ?? []),
          ...(skills.some(({ weakest }) => weakest)
            ? [
                {
                  label: 'Enough data for',
                  value: `${enough} of ${count(skills.length, noun)}`,
                  note: `to within ±${margin}`,
                },
              ]
            : []),
        ]}
      />
    </div>
  );
}
