import type { ReactElement } from 'react';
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
  const mastery = tally && [
    { label: 'Mastered', value: percent(tally.overall), note: 'of the skills practised' },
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
                  value: `${enough} of ${count(skills.length, 'skill')}`,
                  note: `to within ±${margin}`,
                },
              ]
            : []),
        ]}
      />
    </div>
  );
}
