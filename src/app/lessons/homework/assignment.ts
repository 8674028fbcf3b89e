/** A lesson that an instructor wrote, as its file and its link hold it. See docs/homework.md. */
import { z } from 'zod';
import { InputError } from '../../../core/text/errors.ts';
import { quoted } from '../../../core/text/wording.ts';
import { MAX_LINK_LENGTH } from '../../state/address.ts';
import { readQuantity } from './marking.ts';
import { fingerprint, pack, readVersioned, unpack, versioned } from './packing.ts';

export const MOST = { steps: 40, questions: 8, options: 8, line: 200, text: 4000 } as const;

const line = z.string().max(MOST.line);
const text = z.string().max(MOST.text);

export const questionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('choice'),
    prompt: text,
    options: z.array(line).max(MOST.options).readonly(),
    /** Counted from 0. Without it the question is not marked. */
    right: z.int().min(0).optional(),
  }),
  z.object({
    kind: z.literal('number'),
    prompt: text,
    /** As it would be typed, such as `89%`. Without it or `tied` the question is not marked. */
    right: line,
    /** The key of the number on each student's screen that is the answer. */
    tied: line.optional(),
    /** How far off an answer may be, in the units of the right one. */
    within: line,
  }),
  z.object({ kind: z.literal('text'), prompt: text }),
]);
export type Question = z.infer<typeof questionSchema>;

export const tieOf = (question: Question): string | undefined =>
  question.kind === 'number' ? question.tied : undefined;

const stepSchema = z.object({
  title: line,
  text,
  /** The view and its settings, as a link has them from its `#`. */
  link: z.string(),
  /** The id of the figure to bring on screen. */
  figure: line.optional(),
  /** Whether each student's seed takes the place of the link's. */
  ownSeed: z.boolean().optional(),
  questions: z.array(questionSchema).max(MOST.questions).readonly(),
});
export type WrittenStep = z.infer<typeof stepSchema>;

export const assignmentSchema = z.object({
  title: line,
  summary: text,
  steps: z.array(stepSchema).max(MOST.steps).readonly(),
  /** Describes the data set that its file carries. */
  data: z.object({ name: z.string(), answers: z.int() }).optional(),
});
export type Assignment = z.infer<typeof assignmentSchema>;

/** Any change makes another lesson, so that answers are never marked against the wrong questions. */
export function idOf(assignment: Assignment): string {
  return `own-${fingerprint(assignmentSchema.parse(assignment))}`;
}

function faultOf(question: Question): string | undefined {
  if (!question.prompt.trim()) return 'has no wording';
  if (question.kind === 'choice') {
    const { options, right = 0 } = question;
    if (options.length < 2) return 'needs two options';
    if (options.some((option) => !option.trim())) return 'has an empty option';
    if (right >= options.length) return 'has no such right option';
  }
  if (question.kind === 'number') {
    const { right, tied, within } = question;
    if (tied === '') return 'needs its number on screen to be chosen';
    if (!tied && right.trim() && !readQuantity(right)) return 'has an answer that is not a number';
    if (!((readQuantity(within)?.value ?? -1) >= 0)) return 'needs a tolerance of 0 or more';
  }
  return undefined;
}

/** What must be mended before students get it. */
export function faultsOf({ title, steps }: Assignment): string[] {
  return [
    ...(title.trim() ? [] : ['The lesson needs a title.']),
    ...(steps.length > 0 ? [] : ['The lesson needs a step.']),
    ...steps.flatMap(({ questions }, s) =>
      questions.flatMap((question, q) => {
        const fault = faultOf(question);
        return fault ? `Question ${q + 1} of step ${s + 1} ${fault}.` : [];
      }),
    ),
  ];
}

export interface LessonFile {
  readonly assignment: Assignment;
  /** The data set, as the text of a project file. */
  readonly project?: string;
}

export function writeLessonFile({ assignment, project }: LessonFile): string {
  return `${JSON.stringify(versioned('lesson', { ...assignment, project }), null, 2)}\n`;
}

function readLesson(name: string, json: () => unknown): LessonFile {
  return readVersioned('lesson', name, json, (content) => {
    const assignment = assignmentSchema.parse(content);
    const { project } = z.object({ project: z.string().optional() }).parse(content);
    if (assignment.data && !project) throw new InputError(`${quoted(name)} has lost its data set.`);
    return { assignment, project };
  });
}

export const readLessonFile = (name: string, content: string): LessonFile =>
  readLesson(name, () => JSON.parse(content));

/** The lesson as a link holds it. It is empty for one with a data set, or one that leaves its steps no room. */
export function sourceOf(assignment: Assignment): string {
  if (assignment.data) return '';
  const source = pack(versioned('lesson', assignment));
  const longest = Math.max(...assignment.steps.map(({ link }) => link.length));
  return source.length + longest < MAX_LINK_LENGTH / 2 ? source : '';
}

export function readSource(id: string, source: string): Assignment {
  const { assignment } = readLesson(id, () => unpack(source));
  if (idOf(assignment) !== id || faultsOf(assignment).length > 0) {
    throw new InputError(`${quoted(id)} has been changed.`);
  }
  return assignment;
}
