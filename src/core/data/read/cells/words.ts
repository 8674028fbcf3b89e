/** Words in a heading or a row's label that support what its cells suggest. None is needed. */

const anyOf = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})(?: |$)`, 'u');
const only = (words: string): RegExp => new RegExp(`^(?:${words})$`, 'u');

const WORDS = {
  score: anyOf(
    'scores?|points?|pts|marks?|correct|earned|credit|result|punkte?|puntos|puntuacion|pontos|punteggio|балл\\S*|得点|得分',
  ),
  wrong: only(
    '(?:(?:q|question|item|problem|task) )?(?:\\p{L} |is |was |has |answered |num(?:ber of)? )?(?:err(?:or|ore|eur)?s?|incorrect(?:o|s|ly)?|not correct|wrong|mistakes?|miss(?:ed|es)?|fail(?:ed|ure)?|(?:marks|points) lost|fehler|falsch|faux|fout|errad[oa]|ошибк\\S*|誤答|错误)(?: (?:answers?|count|flag|made|q|question|item))?|(?!.*(?: no|without) ).* (?:errors|mistakes)',
  ),
  fullMarks: anyOf(
    'max\\S*|possible|out of|available|full marks|moglich\\S*|bareme|макс\\S*|満点|配点|满分',
  ),
  key: anyOf(
    'key|(?:right|correct|expected) (?:answer|response|option)s?|solution|losung|richtige antwort',
  ),
  /** What is recorded about an answer, beside its score. */
  detail: anyOf(
    'time|rt|sec(?:ond)?s?|ms|duration|attempts?|tries|hints?|id|answer|response|choice|feedback|comments?|confidence|late(?:ness)?|antwort|reponse|respuesta',
  ),
  /** A score that a teacher gave in place of the computer's. */
  override: anyOf('manual|override'),
  total: anyOf(
    '(?:sub)?totals?|totale|sum|summe|suma|gesamt\\S*|average|avg|mean|moyenne|promedio|durchschnitt|overall|rank|итого?|合計|总分|(?:current|final) (?:score|grade|points|mark)',
  ),
  /** A whole heading for what a student gets overall, or for a fact about the student. */
  aside: only(
    '(?:unposted |raw |earned |n |number (?:of )?|percent )?(?:score|grade|marks?|points|result|percent(?:age)?|accuracy|(?:in)?correct|unattempted|bewertung|note|nota)(?: %)?|%|age|sex|gender|year(?: group)?|period|room|row|index|no|nr|freq(?:uency)?|count|weight|duration|time taken|attempts?|absences?|attendance(?: %)?|.* (?:id|count|version)',
  ),
  /** Headings above that are also topics in mathematics. */
  topic: only(
    'mean|averages?|sums?|time|date|day|count|weight|frequency|index|duration|percent(?:age)?|position|order|sequence|rank',
  ),
  question: anyOf(
    'q|questions?|items?|problems?|tasks?|exercises?|quiz|test|exam|midterm|essay|project|homework|hw|assignment|lab|bonus|pre|post|aufgabe|frage|exercice|pregunta|ejercicio|questao|domanda|vraag|opgave|вопрос|задание|問題?|题目?',
  ),
  /** Columns of a log that sort its items, but not into skills. */
  notSkill: anyOf(
    'type|kind|format|difficulty|level|text|title|form|version|block|phase|session|week|mode|typ|tipo',
  ),
  /** A set of questions, within which their numbers may begin again. */
  paper: only(
    '(?:quiz|test|exam|paper|assessment|assignment|homework|(?:work)?sheet|unit|chapter|lesson|module|activity|task|exercise|problem set)(?: (?:id|no|number|name|title))?',
  ),
  /** A set of students, within which their numbers may begin again. */
  register: only(
    '(?:form|(?:class )?period|set|stream|house|year|grade level|(?:year|tutor|teaching) group|campus)(?: (?:id|no|number|name|code))?',
  ),
  /** One of several sittings of the same questions. */
  sitting: anyOf('(?:pre|post|re)(?:test)?|before|after|baseline|resit|retake'),
  part: only('parts?|sub ?(?:question|part)s?'),
  session: only(
    'block|session|phase|week|day|round|wave|lesson|(?:block|session) (?:id|no|number)',
  ),
  marksRow: only(
    'max\\S*(?: (?:score|points|pts|marks?|punkte|punktzahl))?|(?:total )?(?:points|marks|pts) (?:possible|available)|(?:possible|available|full) (?:points|marks|score)|possible|points|marks|out of|bareme|макс.*|満点|配点|满分',
  ),
  keyRow: only(
    '(?:answer )?key|(?:right|correct) answers?|answers|solutions?|losung(?:en)?|clave|corrige',
  ),
  summaryRow: only(
    '(?:(?:overall|group|class|item|question) )?(?:averages?|avg|mean|median|mode|totals?|sum|count|highest|lowest|min|minimum|std? ?dev\\S*|sd|standard deviation|(?:%|percent|number) correct|target|pass mark|threshold|facility|difficulty|weight|gesamt|\\S*durchschnitt|mittelwert|summe|moyenne|promedio|media|среднее|平均点?)(?: (?:score|mark))?',
  ),
};

/** Lower-case words without accents or digits, so that "EarnedPoints1" is "earned points". */
export function wordsOf(text: string): string {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/gu, '')
    .normalize()
    .replace(/[^\p{L}\p{M}%]+/gu, ' ')
    .replace(/ ?%/g, ' %')
    .trim();
}

export const says = (text: string, what: keyof typeof WORDS): boolean =>
  WORDS[what].test(wordsOf(text));
