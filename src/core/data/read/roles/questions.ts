/** Which columns of a gradebook are questions. A column is one only on evidence. */
import { sampleCorrelation, sum } from 'simple-statistics';
import { headingKey } from '../cells/cells.ts';
import { namesRole, ways } from '../cells/headings.ts';
import type { Layout } from '../options/layouts.ts';
import { grouped, mostOf } from '../cells/lists.ts';
import { marksInHeading } from '../cells/marks.ts';
import { highest, isRightOrWrong, isScored, type Profile } from '../cells/profile.ts';
import { says } from '../cells/words.ts';
import { isDerived } from './derived.ts';
import { askWhetherQuestions, readGroups, type Groups } from './groups.ts';
import {
  areAlike,
  followsRestScores,
  MOST_COMPARED,
  onOneScale,
  withRestScores,
} from './scales.ts';
import { inSeries, stemOf } from './series.ts';
import { scoreColumns } from './shape.ts';

export interface Evidence {
  readonly columns: readonly Profile[];
  readonly layout: Layout;
  /** Whether the user has said that a column is a question, or that it is not. */
  readonly isGiven: (column: Profile) => boolean | undefined;
  /** From the heading or a row of them, or NaN. */
  readonly fullMarks: (column: Profile) => number;
  /** Whether a row of full marks, skills, dates or keys has a cell for it. Undefined without one. */
  readonly described: (column: Profile) => boolean | undefined;
}

export interface Questions {
  readonly questions: readonly Profile[];
  readonly groups: Groups;
  /** Why each other column of scores is no question. */
  readonly reasons: ReadonlyMap<Profile, string>;
}

const TOTAL = 'a total';
const DERIVED = 'worked out from other columns';
const OFF_SCALE = 'not on the questions’ scale';
/** How unlikely a match with a sum must be by luck, for a column headed as the questions are or not. */
const CHANCE = { numbered: 1e-8, other: 1e-4 };

function ruledOutByHeading({ heading }: Profile): string | undefined {
  const name = marksInHeading(heading)?.name ?? heading;
  if (says(name, 'total')) return TOTAL;
  const isRole = (['student', 'group', 'order', 'outOf'] as const).some((role) =>
    namesRole(name, role),
  );
  return isRole || (says(name, 'aside') && (!/\d/.test(name) || says(name, 'detail')))
    ? 'going by the heading'
    : undefined;
}

/** The columns that are totals or facts about students, by their cells or else their headings. */
function ruleOut(
  scored: readonly Profile[],
  { isGiven, fullMarks }: Evidence,
): Map<Profile, string> {
  const reasons = new Map<Profile, string>();
  const numbered = new Set(inSeries(scored));
  const isBinary = numbered.size < 2 && mostOf(scored, isRightOrWrong);
  for (const column of scored) {
    // Among topics, "Time" and "Mean" are topics too.
    const isTopic = isBinary && isRightOrWrong(column) && says(column.heading, 'topic');
    const isPlain = !numbered.has(column) || says(column.heading, 'total');
    const reason = isPlain && !isTopic && !isGiven(column) && ruledOutByHeading(column);
    if (reason) reasons.set(column, reason);
  }
  const stems = grouped([...numbered], ({ heading }) => stemOf(heading));
  const marksOf = (part: Profile): number =>
    fullMarks(part) || (part.form === 'percent' ? 100 : highest(part) || 1);
  // From the right, since totals follow their parts, and a part is also the total less the rest.
  for (const column of scored.toReversed()) {
    if (reasons.has(column) || isGiven(column) || column.levels.length < 3) continue;
    if (scored.length > MOST_COMPARED && numbered.has(column)) continue;
    const isTypical = (stems.get(stemOf(column.heading) ?? '?')?.length ?? -1) >= numbered.size / 2;
    const parts = scored.filter(
      (part) => part !== column && isScored(part.form) && !reasons.has(part),
    );
    if (isDerived(column, parts, isTypical ? CHANCE.numbered : CHANCE.other, marksOf))
      reasons.set(column, DERIVED);
  }
  return reasons;
}

/** The columns that are surely questions, and whether their headings or full marks say so. */
interface Sure {
  readonly core: readonly Profile[];
  readonly isLabelled: boolean;
  /** Every column of scores that is not ruled out. */
  readonly open: ReadonlySet<Profile>;
}

/** True for a question, the reason for none, and undefined where only the user can tell. */
function judgeOther(
  column: Profile,
  { core, isLabelled, open }: Sure,
  evidence: Evidence,
): true | string | undefined {
  const { columns, layout, described, fullMarks } = evidence;
  const [first, last] = [core[0]?.at ?? 0, core.at(-1)?.at ?? 0];
  if (layout.columns?.questions)
    return (column.at > first && fullMarks(column) > 0) || 'not a score in this layout';
  if (described(column) === false) return 'the row that describes the questions passes it over';
  const isInside = column.at > first && column.at < last;
  const between = columns.slice(Math.min(column.at, last) + 1, Math.max(column.at, first));
  const isApart = !isInside && between.some((other) => other.filled > 0 && !open.has(other));
  const isAlike = core.slice(0, MOST_COMPARED).some((other) => areAlike(column, other));
  if (says(column.heading, 'question') && !isApart) return true;
  if (column.distinct === 1 && column.filled > 2) {
    const fitsIn = isInside || (!isLabelled && !isApart && highest(column) <= 1);
    return (isAlike && fitsIn) || 'the same for everyone';
  }
  if (isInside) return isAlike || !isLabelled || undefined;
  const pairs = withRestScores(column, core);
  if (column.at > last && followsRestScores(pairs)) return DERIVED;
  if (isAlike) return (!isLabelled && !isApart) || undefined;
  if (column.form !== core[0]?.form || isApart || (column.at < first && isLabelled))
    return OFF_SCALE;
  // A question on its own scale would still favour the same students.
  const agrees = pairs[0].length < 5 || sampleCorrelation(...pairs) > (isLabelled ? 0.5 : 0.25);
  return agrees && (pairs[0].length >= 5 || !isLabelled) ? undefined : OFF_SCALE;
}

/** Rules some columns out, takes those that are surely questions, and judges the rest beside them. */
export function findQuestions(given: Evidence): Questions {
  const { columns, layout, fullMarks, described } = given;
  const pattern = layout.columns?.questions && ways(...layout.columns.questions)[0][0];
  const isGiven = (column: Profile): boolean | undefined =>
    given.isGiven(column) ??
    ((column.filled > 0 && pattern?.test(headingKey(column.heading))) || undefined);
  const evidence = { ...given, isGiven };
  const scored = scoreColumns(columns).filter((column) => isGiven(column) !== false);
  const reasons = ruleOut(scored, evidence);
  const groups = readGroups(
    columns,
    (column) => [TOTAL, DERIVED].includes(reasons.get(column) ?? ''),
    isGiven,
  );
  for (const column of scored) {
    if (groups.scores.has(column)) reasons.delete(column);
    else if (groups.details.has(column) && !isGiven(column))
      reasons.set(column, 'recorded beside a question’s score');
  }

  const open = new Set(scored.filter((column) => !reasons.has(column)));
  const series = new Set(inSeries([...open]));
  // A column before the questions is their total if its full marks are the sum of theirs. One after
  // them might be an exam.
  const parts = [...new Set([...series, ...groups.scores.keys()])];
  const allMarks = sum(
    parts.map((part) => groups.scores.get(part)?.outOf ?? (fullMarks(part) || 1)),
  );
  for (const column of parts.length > 2 ? open : []) {
    const isBefore = column.at <= parts[0].at && !parts.includes(column);
    if (!isBefore || fullMarks(column) !== allMarks || isGiven(column)) continue;
    reasons.set(column, TOTAL);
    open.delete(column);
  }
  const hasLabel = (column: Profile): boolean =>
    open.has(column) &&
    !pattern &&
    (series.has(column) || fullMarks(column) > 0 || described(column) === true);
  const sure = columns.filter(
    (column) =>
      column.filled > 0 && (isGiven(column) ?? (groups.scores.has(column) || hasLabel(column))),
  );
  const found = sure.filter((column) => !given.isGiven(column)).length;
  const isLabelled = pattern !== undefined || found >= Math.min(3, Math.max(2, open.size - 1));
  // Without headings to go by, the questions are the columns that share a scale.
  const varied = [...open].filter(({ distinct }) => distinct > 1);
  const questions = new Set(
    isLabelled ? sure : [...sure, ...onOneScale(varied.length > 1 ? varied : [...open])],
  );
  const core = columns.filter((column) => questions.has(column));

  for (const column of open) {
    const verdict =
      questions.has(column) || judgeOther(column, { core, isLabelled, open }, evidence);
    if (verdict === true) questions.add(column);
    else if (verdict) reasons.set(column, verdict);
    else {
      const doubt = `It holds scores, but is not ${isLabelled ? 'headed' : 'marked'} as the questions are.`;
      throw askWhetherQuestions(columns, [column], doubt);
    }
  }
  return { questions: columns.filter((column) => questions.has(column)), groups, reasons };
}
