/** The report's sentences, which the screen and the printed page share. */
import { ONLY_SKILL } from '../../../../core/data/qmatrix.ts';
import { cautionsOf, SMALL_CLASS } from '../../../../core/analysis/report/cautions.ts';
import type { ItemSummary } from '../../../../core/data/item-analysis.ts';
import { NOT_YET_BELOW } from '../../../../core/analysis/report/verdicts.ts';
import { shortened } from '../../../../core/text/wording.ts';
import { count, percent, sentences, whole } from '../../../ui/format.ts';
import type { Judged, JudgedProps } from '../results/use-findings.ts';

export const LONGEST_SKILL = 40;

/** What to do first, in a sentence. */
export function headlineOf({ findings: { skills, totals } }: Judged): string {
  const startWith = (name: string): string =>
    skills.length > 1
      ? `Start with ${/^[\d.]+$/.test(name) ? 'skill ' : ''}${shortened(name, LONGEST_SKILL)}: `
      : '';
  const first = skills.find(({ students }) => students['not yet'].length > 0);
  if (!first) {
    const hard = skills.find(({ stuck }) => stuck.length > 0);
    if (hard) {
      const { length } = hard.stuck;
      return `${startWith(hard.name)}${whole(length)} of ${count(hard.tried, 'student')} ${length === 1 ? 'is' : 'are'} stuck despite much practice.`;
    }
    if (totals['cannot tell'] === 0) return 'Everyone has mastered every skill that they tried.';
    return totals.mastered === 0
      ? 'These answers are not enough to say who knows what.'
      : 'Some skills are mastered. Ask a few more questions to find out about the rest.';
  }
  const [lacking, unsure] = [
    first.students['not yet'].length,
    first.students['cannot tell'].length,
  ];
  const doubt =
    unsure > 0 ? `, and ${whole(unsure)} more ${unsure === 1 ? 'is' : 'are'} in doubt` : '';
  return `${startWith(first.name)}${whole(lacking)} of ${count(first.tried, 'student')} ${lacking === 1 ? 'has' : 'have'} not got it yet${doubt}.`;
}

/** The shares of verdicts that must be settled, and the threshold, for a good guide and a rough one. */
const GOOD = { settled: 0.7, threshold: 0.9 };
const ROUGH = { settled: 0.4 };

/** A verdict on the report itself, and what it rests on. */
export function trustOf({ analysis: { misfits }, judged }: JudgedProps): {
  lead: string;
  detail: string;
} {
  const { totals, threshold } = judged.findings;
  const settled = totals.mastered + totals['not yet'];
  const all = settled + totals['cannot tell'];
  const good =
    settled >= GOOD.settled * all &&
    threshold >= GOOD.threshold &&
    misfits.length === 0 &&
    judged.names.length >= SMALL_CLASS;
  const rough = settled >= ROUGH.settled * all;
  const detail = sentences(
    settled === all
      ? 'The answers are clear for every student.'
      : `The answers are clear in ${whole(settled)} of ${count(all, 'case')} (one for each student and skill). The rest say “cannot tell”.`,
    settled > 0 &&
      misfits.length === 0 &&
      `“Mastered” is at least ${percent(threshold)} sure, and “not yet” at least ${percent(1 - NOT_YET_BELOW)}.`,
    misfits.length > 0 &&
      'This class does not quite follow the pattern that the report assumes, so read each verdict beside its score.',
  );
  return {
    lead: good ? 'A good guide.' : rough ? 'A rough guide.' : 'Only a first impression.',
    detail,
  };
}

/** The cautions that a teacher can act on. Those about the fit itself stay with the researchers' tab. */
export function teacherCautions({ analysis, judged }: JudgedProps): string[] {
  const { q } = analysis.source.data;
  const untagged = q.skills.length === 1 && q.skills[0] === ONLY_SKILL;
  return [
    ...cautionsOf(judged.assessment, judged.findings),
    ...analysis.source.reading.warnings,
    ...(untagged
      ? [
          'The questions have no topics, so they count as one skill. To add topics, choose “How it was read”.',
        ]
      : []),
    ...(analysis.loaded ? analysis.warnings : []),
  ];
}

export const shareRight = ({ right, answers }: Pick<ItemSummary, 'right' | 'answers'>): number =>
  right / answers;

const DIFFICULTY = { hard: 0.3, easy: 0.9 };

export function remarkOn(item: ItemSummary): string {
  if (item.suspectKey) return 'Check the key';
  const share = shareRight(item);
  if (share >= DIFFICULTY.easy) return 'Easy';
  const weak = item.discrimination !== null && item.discrimination <= 0;
  if (share <= DIFFICULTY.hard) return weak ? 'Hard, even for strong students' : 'Hard';
  return weak ? 'Strong students did no better' : '';
}

/** Suspect keys first, and then the hardest. */
export function byConcern(items: readonly ItemSummary[]): ItemSummary[] {
  return items.toSorted(
    (x, y) => Number(y.suspectKey) - Number(x.suspectKey) || shareRight(x) - shareRight(y),
  );
}
