/** Natural frequencies: a crowd of students like the one being traced. */
import type { SkillValues, WorkedStep } from '../../../core/hmm/worked-steps.ts';
import { whole } from '../../ui/format.ts';

export const CROWD = 1000;

export interface Group {
  readonly kind: string;
  readonly label: string;
  readonly knows: boolean;
  readonly correct: number;
  /** Its share of those who know as much as it does. */
  readonly rate: number;
  readonly share: number;
  /** How many of the crowd that is. The counts add up to the crowd. */
  readonly people: number;
}

export function headcount({ share, people }: Pick<Group, 'share' | 'people'>): string {
  return people === 0 && share > 0 ? '<1' : whole(people);
}

/** The four ways in which knowing and answering combine. */
export function groupsOf({ guess, slip }: SkillValues, { before, doubt }: WorkedStep): Group[] {
  const groups = [
    { kind: 'knows', label: 'know, and are right', knows: true, correct: 1, rate: 1 - slip },
    { kind: 'guess', label: 'guess right', knows: false, correct: 1, rate: guess },
    { kind: 'slip', label: 'know, but slip', knows: true, correct: 0, rate: slip },
    { kind: 'unknown', label: 'do not know, and fail', knows: false, correct: 0, rate: 1 - guess },
  ].map((group) => ({ ...group, share: group.rate * (group.knows ? before : doubt) }));
  const largest = groups.reduce((most, group) => (group.share > most.share ? group : most));
  const spare = groups.reduce((left, { share }) => left - Math.round(share * CROWD), CROWD);
  return groups.map((group) => ({
    ...group,
    people: Math.round(group.share * CROWD) + (group === largest ? spare : 0),
  }));
}
