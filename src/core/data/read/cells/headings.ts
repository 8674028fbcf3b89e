/** Whole headings that name a column's role. Patterns match a heading's `headingKey`. */
import { headingKey } from './cells.ts';

/** Ways to fill a role, best first. A way applies where each of its patterns matches a column. */
export type Ways = readonly (readonly RegExp[])[];

/** Each alternative is one heading, or several joined by " + ". */
export const ways = (...alternatives: string[]): Ways =>
  alternatives.map((way) => way.split(' + ').map((heading) => new RegExp(`^(?:${heading})$`, 'u')));

/** DataShop's heading for a skill model. */
export const skillModelOf = (heading: string): string | undefined =>
  /^kc\s*[(（](.+)[)）]$/i.exec(heading)?.[1];

const ID = '(?:id|ids|no|number|name|code)?';
export const EMAIL = '(?:student)?e?mail(?:address|adresse)?';
export const FULL_NAME = 'firstname|givenname|forename + lastname|surname|familyname';

/** Orders that count within a skill or an item, and say nothing of how those were interleaved. */
export const COUNTERS = ways('opportunity|opp|attempt(?:no|number)?|step(?:no|number)?')[0][0];

/** First cells of the rows that sum up a table. */
export const SUMMARY_ROW =
  /^(?:(?:overall|group|class|item) )?(?:average|mean|median|totals?|sum|(?:%|percent) correct)s?:?$/i;

/** The usual English headings of each role. */
export const GUESSES = {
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
  outOf: ways('outof|max(?:imum)?(?:score|points|marks?)|pointspossible'),
};

export type NamedRole = keyof typeof GUESSES;

/** Rarer headings, and those of other languages. */
const OTHER_NAMES: Readonly<Record<NamedRole, Ways>> = {
  student: ways(
    'vorname|prénom|nombres?|nome|voornaam|имя + (?:nach)?name|nom|apellidos?|cognome|achternaam|фамилия',
    'first + last',
    'player|child|nom|nombre|nome|naam|namn|navn|фио|имя|氏名|名前|姓名|이름',
    'schüler(?:in)?|élève|étudiant|alumn[oa]|estudiante|alun[oa]|studente|alunno|leerling|elev|uczeń|ученик|студент|生徒|学生|학생',
  ),
  correct: ways(
    'richtig|korrekt|ergebnis|punkte|résultat|réussi|correcto|resultado|acierto|correto|corretto|верно|результат|балл|正誤|正确',
  ),
  skill: ways(
    'strand|construct(?:id|name)?|thema|kompetenz|compétence|thème|tema|habilidad|habilidade|competencia|argomento|onderwerp|тема|навык|単元|知识点',
  ),
  item: ways(
    'q#?|question#|(?:question|item|problem)(?:text|title)|assignment|quiz|aufgabe|frage|exercice|pregunta|ejercicio|questão|domanda|vraag|вопрос|задание|問題|题目',
  ),
  order: ways('datum|zeit(?:punkt)?|fecha|дата'),
  group: ways(
    'klasse|classe|clase|grupo|groupe|gruppe|turma|klas|класс',
    '(?:school|homeroom|teacher)(?:name)?',
  ),
  outOf: ways('max|possible(?:points)?|full(?:marks|score)|(?:marks|points)available'),
};

export const namesOf = (role: NamedRole): Ways => [...GUESSES[role], ...OTHER_NAMES[role]];

/** The columns that fill a role in the first way that applies. */
export function findColumns(columns: readonly string[], among: Ways): string[] {
  const keys = columns.map(headingKey);
  for (const way of among) {
    // Of several headings that fit, the choice must not depend on the order of the columns.
    const found = way.map((pattern) => columns.filter((_, i) => pattern.test(keys[i])).toSorted());
    if (found.every((names) => names.length > 0)) return found.map(([name]) => name);
  }
  return [];
}

/** By the usual English headings alone. */
export const hasRole = (columns: readonly string[], role: NamedRole): boolean =>
  findColumns(columns, GUESSES[role]).length > 0;

/** Whether a heading names the role, or a part of it such as a surname. */
export function namesRole(heading: string, role: NamedRole): boolean {
  const key = headingKey(heading);
  return namesOf(role).some((way) => way.some((pattern) => pattern.test(key)));
}
