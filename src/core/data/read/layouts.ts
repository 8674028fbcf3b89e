/** The kinds of file that are recognised. Patterns match a heading's `headingKey`. */
import { headingKey } from './cells.ts';
import type { LayoutId, Role } from './options.ts';

/** Ways to fill a role, best first. A way applies where each of its patterns matches a column. */
export type Ways = readonly (readonly RegExp[])[];

export interface Layout {
  readonly name: string;
  /** What one row holds. */
  readonly shape: 'answer' | 'student';
  /** Headings that mark the layout out. */
  readonly signature?: readonly RegExp[];
  /** Where a role is missing here, it is guessed as in any other file. */
  readonly columns: Partial<Record<Role, Ways>>;
  /** For a layout without a header: its columns' names, and what their cells look like. */
  readonly headless?: Readonly<Record<string, RegExp>>;
  readonly rightValues?: readonly string[];
  /** The outcome that stands for no answer. */
  readonly unanswered?: number;
  readonly skillSeparator?: string;
  /** Whether an answer with several skills is written as in skill-rows.ts. */
  readonly rowPerSkill?: boolean;
}

/** Each alternative is one heading, or several joined by " + ". */
const ways = (...alternatives: string[]): Ways =>
  alternatives.map((way) => way.split(' + ').map((heading) => new RegExp(`^(?:${heading})$`, 'u')));
const all = (headings: string): readonly RegExp[] => ways(headings)[0];

/** DataShop's heading for a skill model. It captures the model's name. */
export const SKILL_MODEL = /^kc\s*[(（](.+)[)）]$/i;

const ID = '(?:id|ids|no|number|name|code)?';
const EMAIL = '(?:student)?e?mail(?:address|adresse)?';
const FULL_NAME = 'firstname|givenname|forename + lastname|surname|familyname';

/** Orders that count within a skill or an item, and say nothing of how those were interleaved. */
export const COUNTERS = ways('opportunity|opp|attempt(?:no|number)?|step(?:no|number)?')[0][0];

/** Columns of a gradebook that are neither a question nor a role. */
export const NOT_A_QUESTION =
  /total|average|^(?:sum|mean|overall|percent|rank|age|sex|gender|year|id|row|rowid|index|freq|count|weight|duration|timetaken)(?:age|uency)?$|^(?:(?:unposted)?(?:final|current|raw)?(?:score|grade|mark|point)s?)(?:$|[/(])|(?:final|current)(?:score|grade|points)$|(?:user|student|login|sis|integration|school|teacher|test|quiz)id$|idnumber|^%$/;

/** First cells of the rows that sum up a gradebook or a Q-matrix. */
export const SUMMARY_ROW =
  /^(?:(?:overall|group|class|item) )?(?:average|mean|median|totals?|sum|(?:%|percent) correct)s?:?$/i;

export const GUESSES: Readonly<Record<Role, Ways>> = {
  student: ways(
    '(?:anon|anonymous|sis)?(?:student|user|learner|pupil)(?:id|no|number|code)',
    `(?:student|user|learner|pupil|participant|examinee|person|respondent|candidate)s?${ID}`,
    EMAIL,
    'idnumber|uid|sid|subjectid',
    FULL_NAME,
    '(?:full)?name',
    'id',
    'subject',
  ),
  correct: ways(
    '(?:is|was|answered|answer)?correct(?:ness|ly)?\\??|correctfirstattempt|firstattempt',
    'outcome|success|right|accuracy|acc',
    'score|result|points?|marks?|grade|credit|passed',
    'response|resp|answer|y',
  ),
  skill: ways(
    '(?:skill|kc|knowledgecomponent|concept)names?',
    `(?:skill|kc|knowledgecomponent|concept)s?${ID}`,
    `(?:topic|standard|(?:learning)?objective|competency|attribute|tag)s?${ID}`,
    'sequenceid',
  ),
  item: ways(
    'problem(?:name|id)? + stepname',
    `item${ID}`,
    `(?:question|problem|exercise|task)${ID}|qid|contentid`,
    'step(?:id|name)?',
  ),
  order: ways(
    'order(?:id)?',
    'date|day + time',
    '(?:unix)?timestamp|datetime|(?:start|end|answer|submit|submission|event)(?:time|date)',
    '(?:created|answered|submitted|started|completed)(?:at|on)?|date|time',
    '(?:problem)?logid|trial(?:no|number)?|position|seq|sequence(?:no|number)?|t',
    'opportunity|opp',
    'attempt(?:no|number)?|step(?:no|number)?',
  ),
  group: ways(`group${ID}`, `condition${ID}`, `(?:class|section|cohort)${ID}`),
  attempt: [],
  outOf: ways('outof|max(?:imum)?(?:score|points|marks?)|pointspossible'),
  questions: [],
};

const dataShopSteps = {
  student: ways('anonstudentid'),
  item: ways('problemname + stepname', 'stepname', 'problemname'),
  order: ways('firsttransactiontime', 'stepstarttime', 'row'),
};

/** Tried in this order. The last two take any other file. */
export const LAYOUTS: Readonly<Record<LayoutId, Layout>> = {
  'datashop-transactions': {
    name: 'DataShop transactions',
    shape: 'answer',
    signature: all('anonstudentid + attemptatstep + outcome'),
    columns: {
      ...dataShopSteps,
      correct: ways('outcome'),
      order: ways('time', 'row'),
      attempt: ways('attemptatstep'),
    },
  },
  'datashop-steps': {
    name: 'DataShop student-step',
    shape: 'answer',
    signature: all('anonstudentid + firstattempt'),
    columns: { ...dataShopSteps, correct: ways('firstattempt') },
  },
  'kdd-cup': {
    name: 'KDD Cup',
    shape: 'answer',
    signature: all('anonstudentid + correctfirstattempt'),
    columns: { ...dataShopSteps, correct: ways('correctfirstattempt') },
  },
  assistments: {
    name: 'ASSISTments',
    shape: 'answer',
    signature: all('orderid + userid + problemid + correct'),
    columns: { item: ways('problemid'), group: ways('studentclassid') },
    rowPerSkill: true,
  },
  pybkt: {
    name: 'pyBKT',
    shape: 'answer',
    signature: all('userid + skillname + correct'),
    columns: {},
    unanswered: -1,
  },
  moodle: {
    name: 'Moodle grade report',
    shape: 'student',
    signature: all('\\p{L}{1,2}\\d+/[\\d,]+'),
    columns: {
      student: ways(EMAIL, '.*(?:mail|courriel|correo).*', 'idnumber', 'username', FULL_NAME),
      order: ways('started(?:on)?|begonnen(?:am)?|commencéle|comenzado(?:el)?', 'completed'),
      questions: ways('\\p{L}{1,2}\\d+/[\\d,]+'),
    },
  },
  'hmm-scalable': {
    name: 'hmm-scalable',
    shape: 'answer',
    headless: { correct: /^[12](?:[.,]0+)?$/, student: /./, item: /./, skill: /.?/ },
    columns: {},
    rightValues: ['1'],
    skillSeparator: '~',
  },
  'three-line': { name: 'Three lines per student', shape: 'answer', columns: {} },
  answers: { name: 'One row per answer', shape: 'answer', columns: {} },
  students: { name: 'One row per student', shape: 'student', columns: {} },
};

/** The columns that fill a role in the first way that applies. */
export function findColumns(columns: readonly string[], ways: Ways): string[] {
  const keys = columns.map(headingKey);
  for (const way of ways) {
    // Of several headings that fit, the choice must not depend on the order of the columns.
    const found = way.map((pattern) => columns.filter((_, i) => pattern.test(keys[i])).toSorted());
    if (found.every((names) => names.length > 0)) return found.map(([name]) => name);
  }
  return [];
}

export const hasRole = (columns: readonly string[], role: Role): boolean =>
  findColumns(columns, GUESSES[role]).length > 0;
