/** In groups of columns that repeat for each question, which column is the score. */
import { quotedList } from '../../../text/wording.ts';
import { parseNumber } from '../cells/cells.ts';
import { namesRole } from '../cells/headings.ts';
import { mostOf } from '../cells/lists.ts';
import { determines, highest, isRightOrWrong, isScored, type Profile } from '../cells/profile.ts';
import { OpenQuestion } from '../options/question.ts';
import { nameAt } from '../table/table.ts';
import { says } from '../cells/words.ts';
import { countsErrors } from './sense.ts';
import { BASE, familiesIn, partners, type Family } from './series.ts';

/** A question's column, and the others of its group that bear on it. */
export interface Member {
  readonly name?: string;
  readonly outOf?: number;
  /** The right response, where the column holds responses. */
  readonly key?: Profile;
  readonly override?: Profile;
  readonly date?: Profile;
}

export interface Groups {
  readonly scores: ReadonlyMap<Profile, Member>;
  /** Columns that only describe a question, such as its response or its full marks. */
  readonly details: ReadonlySet<Profile>;
}

export function askWhetherQuestions(
  all: readonly Profile[],
  doubtful: readonly Profile[],
  why: string,
): OpenQuestion {
  const table = { columns: all.map(({ heading }) => heading) };
  const columns = doubtful.map(({ at }) => nameAt(table, at));
  const one = columns.length === 1;
  return new OpenQuestion({
    option: 'addQuestions',
    columns,
    message: `${one ? 'Is column' : 'Are columns'} ${quotedList(columns)} ${one ? 'a question' : 'questions'}? ${why}`,
    answers: [
      { label: one ? 'A question' : 'Questions', change: { addQuestions: columns } },
      { label: one ? 'Not a question' : 'Not questions', change: { skipColumns: columns } },
    ],
  });
}

const filledIn = ({ members }: Family): Profile[] => members.filter(({ filled }) => filled > 0);
const mostly = (family: Family, test: (member: Profile) => boolean): boolean =>
  mostOf(filledIn(family), test);
const isConstant = (family: Family): boolean =>
  filledIn(family).every(({ distinct }) => distinct === 1);
const isNumeric = (family: Family): boolean =>
  mostly(family, ({ form }) => isScored(form) && form !== 'verdict');
const isKey = ({ key }: Family): boolean => says(key, 'key');
/** Canvas heads each score with its full marks. */
const isCalledScore = ({ key }: Family): boolean =>
  (says(key, 'score') || key === '#') && !says(key, 'key');
const topOf = (family: Family): number => Math.max(...filledIn(family).map(highest));

/** The families that hold scores. Asks where two of them are on different scales. */
function scoreFamilies(
  all: readonly Profile[],
  families: readonly Family[],
  isGiven: (column: Profile) => boolean | undefined,
): Family[] {
  const given = families.filter(({ members }) => members.every((member) => isGiven(member)));
  const open = families.filter(
    (family) =>
      mostly(family, ({ form }) => isScored(form)) &&
      !family.members.every((member) => isGiven(member) === false) &&
      !says(family.key, 'fullMarks') &&
      !says(family.key, 'override') &&
      !isKey(family) &&
      !isConstant(family) &&
      (isCalledScore(family) || !says(family.key, 'detail')),
  );
  const preferring = (list: Family[], test: (family: Family) => boolean): Family[] =>
    list.some(test) ? list.filter(test) : list;
  const marks = preferring(open, ({ key }) => !countsErrors(key));
  const called = preferring(preferring(marks, isCalledScore), isNumeric);
  const follows = (family: Family, other: Family): boolean =>
    other !== family &&
    partners(family, other).every(
      (partner, k) => !partner || determines(partner, family.members[k]),
    );
  // A score follows from the response, and a percentage from the score.
  const rest = preferring(
    called,
    (family) =>
      mostly(family, isRightOrWrong) &&
      called.some((other) => !mostly(other, isRightOrWrong) && follows(family, other)),
  ).filter(
    (family, k, list) =>
      !list.slice(0, k).some((other) => follows(family, other) && follows(other, family)),
  );
  // Headings such as "Question 1" and "Quiz 1", or "1a" and "1b", are all questions.
  const areAllQuestions = rest.every(
    ({ key }) => (says(key, 'question') && /^[\p{L} ]+#$/u.test(key)) || /#\W*\p{L}\W*$/u.test(key),
  );
  const [lowest] = rest.toSorted((x, y) => topOf(x) - topOf(y));
  const rival = rest.find(
    (family) => topOf(family) > topOf(lowest) * 1.25 && !given.includes(family),
  );
  if (rest.length < 2 || areAllQuestions || !rival) return [...new Set([...given, ...rest])];
  throw askWhetherQuestions(all, rival.members, 'They alternate with columns on another scale.');
}

/** Whether `other` holds the full marks of the scores in `family`. */
const holdsFullMarks = (other: Family, family: Family): boolean =>
  isNumeric(other) &&
  isConstant(other) &&
  !says(other.key, 'detail') &&
  (says(other.key, 'fullMarks') ||
    partners(family, other).every(
      (marks, k) =>
        !marks ||
        (highest(marks) >= highest(family.members[k]) && highest(marks) <= 3 * topOf(family)),
    ));

const holdsDates = (family: Family): boolean =>
  mostly(family, ({ form }) => form === 'time') && !says(family.key.replace(/time/i, ''), 'detail');

const holdsWording = (family: Family): boolean =>
  isConstant(family) &&
  says(family.key, 'question') &&
  !says(family.key, 'detail') &&
  mostly(family, ({ form }) => form === 'text');

/** `isGiven` tells whether the user or the layout has settled that a column is a question. */
export function readGroups(
  all: readonly Profile[],
  isTotal: (column: Profile) => boolean,
  isGiven: (column: Profile) => boolean | undefined,
): Groups {
  const spaced = familiesIn(all).filter((family) => !mostly(family, isTotal));
  // A heading that merely comes twice makes no group.
  const families = spaced.filter(
    (family) => spaced.length > 1 || family.members.length > 2 || isCalledScore(family),
  );
  const inFamily = new Set(families.flatMap(({ members }) => members));
  let scoring = scoreFamilies(all, families, isGiven);
  const keys =
    families.find(isKey) ??
    families.find(
      (family) => filledIn(family).length > 1 && isConstant(family) && !isNumeric(family),
    );
  const isResponse = (family: Family): boolean =>
    keys !== undefined &&
    family !== keys &&
    !isConstant(family) &&
    mostOf(partners(family, keys), (key, k) =>
      key?.values.some((value) => value && family.members[k].values.includes(value)),
    );
  const responses = scoring.some(
    (family) => isCalledScore(family) || (isNumeric(family) && !isResponse(family)),
  )
    ? undefined
    : families.find(isResponse);
  if (responses) scoring = [responses];

  const scores = new Map<Profile, Member>();
  const details = new Set<Profile>();
  for (const family of scoring) {
    const others = families.filter((other) => !scoring.includes(other));
    const beside = (test: (other: Family) => boolean): (Profile | undefined)[] => {
      const found = others.find(test);
      return found ? partners(family, found) : [];
    };
    const marks = responses ? [] : beside((other) => holdsFullMarks(other, family));
    const overrides = beside(({ key }) => says(key, 'override'));
    const [dates, texts] = [beside(holdsDates), beside(holdsWording)];
    const key = responses ? beside((other) => other === keys) : [];
    const bases = family.key.includes(BASE) ? beside((other) => other.key === BASE) : [];
    for (const other of others) {
      partners(family, other).forEach(
        (partner, k) => partner && family.members[k].filled > 0 && details.add(partner),
      );
    }
    const isNameless =
      family.key === '#' || family.members[0].heading === family.members[1].heading;
    family.members.forEach((column, k) => {
      // A score whose heading does not name its question takes the name of the column before it.
      const before = all[column.at - 1];
      const isText =
        isNameless &&
        before &&
        !inFamily.has(before) &&
        !namesRole(before.heading, 'student') &&
        (isCalledScore(family) || before.form !== column.form || family.members.length > 2);
      const text = isText ? before : undefined;
      const isMarks =
        family.key === '#' && text !== undefined && parseNumber(column.heading) >= highest(column);
      if (text) details.add(text);
      scores.set(column, {
        name: text?.heading ?? bases[k]?.heading ?? texts[k]?.values.find(Boolean),
        outOf: isMarks ? parseNumber(column.heading) : marks[k]?.levels[0],
        key: key[k],
        override: overrides[k],
        date: dates[k],
      });
    });
  }
  return { scores, details };
}
