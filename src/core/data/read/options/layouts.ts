/**
 * The exports that are known by their headings. To add one, write its entry here, and put a sample
 * and its counts in test/fixtures/exports. Whatever an entry leaves out is found as in any other file.
 */
import { headingKey } from '../cells/cells.ts';
import { EMAIL, FULL_NAME, ways, type NamedRole } from '../cells/headings.ts';

export interface Layout {
  readonly name: string;
  /** What one row holds, once the sheet is unfolded. */
  readonly shape: 'answer' | 'student';
  /** Headings that mark the layout out, as patterns of `headingKey` joined by " + ". */
  readonly signature?: string;
  /** Each role's headings, best first. An empty list means that no column has the role. */
  readonly columns?: Partial<
    Record<NamedRole | 'attempt' | 'key' | 'questions', readonly string[]>
  >;
  /** For a layout without a header: its columns' names, and what their cells look like. */
  readonly headless?: Readonly<Record<string, RegExp>>;
  /** A column whose score, where it has one, stands in place of the outcome. */
  readonly override?: string;
  readonly rightValues?: readonly string[];
  readonly unanswered?: readonly string[];
  /** Rows that are not answers: why, the column that marks them, and the mark. */
  readonly skip?: { readonly reason: string; readonly column: string; readonly value: string };
  readonly skillSeparator?: string;
  /** Whether one answer may take several rows, such as one for each skill or option. */
  readonly severalRows?: boolean;
  /** Whether skills are numbered as in skill-ids.ts. */
  readonly skillIds?: boolean;
  /** Whether its answers are practice over time, even without times. */
  readonly practice?: boolean;
  /** Said when a row is skipped as no answer. */
  readonly onNoAnswer?: string;
}

const dataShop = {
  student: ['anonstudentid'],
  item: ['problemname + stepname', 'stepname', 'problemname'],
  order: ['firsttransactiontime', 'stepstarttime', 'row'],
};
const MOODLE_QUESTION = '\\p{L}{1,2}\\d+/[\\d,]+';

/** Signatures are tried in this order. */
const ENTRIES = {
  'datashop-transactions': {
    name: 'DataShop transactions',
    shape: 'answer',
    signature: 'anonstudentid + attemptatstep + outcome',
    columns: {
      ...dataShop,
      correct: ['outcome'],
      order: ['time', 'row'],
      attempt: ['attemptatstep'],
    },
  },
  'datashop-steps': {
    name: 'DataShop student-step',
    shape: 'answer',
    signature: 'anonstudentid + firstattempt',
    columns: { ...dataShop, correct: ['firstattempt'] },
  },
  'kdd-cup': {
    name: 'KDD Cup',
    shape: 'answer',
    signature: 'anonstudentid + correctfirstattempt',
    columns: { ...dataShop, correct: ['correctfirstattempt'] },
  },
  assistments: {
    name: 'ASSISTments',
    shape: 'answer',
    signature: 'orderid + userid + problemid + correct',
    columns: { item: ['problemid'], group: ['studentclassid'] },
    severalRows: true,
    skillIds: true,
  },
  pybkt: {
    name: 'pyBKT',
    shape: 'answer',
    signature: 'userid + skillname + correct',
    practice: true,
    unanswered: ['-1'],
    skip: { reason: 'scaffolding', column: 'original', value: '0' },
    onNoAnswer: 'pyBKT lets a student learn on a row of −1. Here it is no chance to learn.',
  },
  riiid: {
    name: 'Riiid',
    shape: 'answer',
    signature: 'contentid + taskcontainerid + answeredcorrectly',
    unanswered: ['-1'],
  },
  junyi: {
    name: 'Junyi Academy',
    shape: 'answer',
    signature: 'userid + exercise + timedone + correct',
    columns: { skill: ['exercise'], item: [], order: ['timedone'] },
  },
  kahoot: {
    name: 'Kahoot',
    shape: 'answer',
    signature: 'questionnumber + player + correct/incorrect',
    columns: { item: ['questionnumber + question'], correct: ['correct/incorrect'], skill: [] },
  },
  brightspace: {
    name: 'Brightspace attempt details',
    shape: 'answer',
    signature: 'attempt# + q# + answermatch + score',
    columns: {
      student: ['username', 'orgdefinedid'],
      item: ['q#'],
      order: ['attempt#'],
      skill: [],
    },
    severalRows: true,
  },
  'blackboard-long': {
    name: 'Blackboard, by question and user',
    shape: 'answer',
    signature: 'questionid + possiblepoints + autoscore',
    columns: { correct: ['autoscore'], item: ['question', 'questionid'], skill: [] },
    override: 'manualscore',
  },
  blackboard: {
    name: 'Blackboard, by user',
    shape: 'student',
    signature: 'possiblepoints1 + autoscore1',
    columns: { questions: ['autoscore\\d+'] },
  },
  moodle: {
    name: 'Moodle grade report',
    shape: 'student',
    signature: `(?=.*\\d,?00$)${MOODLE_QUESTION}`,
    columns: {
      student: [EMAIL, '.*(?:mail|courriel|correo).*', 'idnumber', 'username', FULL_NAME],
      order: ['started(?:on)?|begonnen(?:am)?|commencéle|comenzado(?:el)?', 'completed'],
      questions: [MOODLE_QUESTION],
    },
  },
  'canvas-quiz': {
    name: 'Canvas student analysis',
    shape: 'student',
    signature: 'sisid + attempt + ncorrect|numberofcorrect',
    columns: { student: ['name', 'id'], questions: ['\\d+|earnedpoints'] },
  },
  gradescope: {
    name: 'Gradescope assignment',
    shape: 'student',
    signature: 'submissionid + maxpoints + .*pts\\)',
    columns: { questions: ['.*pts\\)'] },
  },
  'google-forms': {
    name: 'Google Forms',
    shape: 'student',
    signature: 'timestamp + .+\\[score\\]',
    columns: { questions: ['.+\\[score\\]'] },
  },
  'microsoft-forms': {
    name: 'Microsoft Forms',
    shape: 'student',
    signature: 'completiontime + totalpoints + points.+',
    columns: { questions: ['points.+'] },
  },
  zipgrade: {
    name: 'ZipGrade',
    shape: 'student',
    signature: 'prikey1 + points1',
    columns: { questions: ['points\\d+'] },
  },
  'hmm-scalable': {
    name: 'hmm-scalable',
    shape: 'answer',
    headless: { correct: /^[12](?:[.,]0+)?$/, student: /./, item: /./, skill: /.?/ },
    rightValues: ['1'],
    skillSeparator: '~',
    practice: true,
  },
  'three-line': { name: 'Three or four lines per student', shape: 'answer', practice: true },
  sequences: {
    name: 'Lists of answers in cells',
    shape: 'answer',
    columns: { correct: ['responses'], item: ['questions'] },
    practice: true,
    unanswered: ['-1'],
  },
  answers: { name: 'One row per answer', shape: 'answer' },
  students: { name: 'One row per student', shape: 'student' },
  questions: { name: 'One row per question', shape: 'student' },
} satisfies Record<string, Layout>;

export type LayoutId = keyof typeof ENTRIES;
export const LAYOUTS: Readonly<Record<LayoutId, Layout>> = ENTRIES;
export const LAYOUT_IDS = Object.keys(LAYOUTS) as [LayoutId, ...LayoutId[]];

const SIGNATURES = new Map(LAYOUT_IDS.map((id) => [id, ways(LAYOUTS[id].signature ?? '(?!)')[0]]));

/** The first layout whose signature these headings bear. */
export function signedLayout(
  headings: readonly string[],
  among: readonly LayoutId[] = LAYOUT_IDS,
): LayoutId | undefined {
  const keys = headings.map(headingKey);
  return among.find((id) =>
    SIGNATURES.get(id)?.every((pattern) => keys.some((key) => pattern.test(key))),
  );
}
