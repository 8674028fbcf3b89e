/** What the player plays. A built-in lesson, an instructor's own and a part of the class plan all become one. */
import { parseAddress, type Address } from '../state/address.ts';
import { inRoom, keysWhere } from '../state/memory.ts';
import { sourceOf, tieOf, type Assignment, type Question } from './homework/assignment.ts';
import type { Lesson, Round } from './lesson.ts';

export const PHASES = ['Predict', 'Try it', 'Explain'] as const;

export interface Step {
  readonly title: string;
  readonly scene: Address;
  readonly text?: string;
  /** The id of the figure to watch. */
  readonly figure?: string;
  /** The places, among the script's questions, of those that the step asks or recalls. */
  readonly asks: readonly number[];
  readonly part?: { readonly round: Round; readonly phase: (typeof PHASES)[number] };
  /** The learner is meant to change the view, so no notice is taken when they do. */
  readonly free?: boolean;
  readonly ownSeed?: boolean;
  /** An address to show as a QR code. */
  readonly handOut?: Address;
}

export interface Script {
  readonly id: string;
  readonly title: string;
  readonly steps: readonly Step[];
  readonly questions: readonly Question[];
  readonly takeaway?: string;
  /** Set for homework, which has a cover, ends in a hand-in, and whose text is plain. */
  readonly assignment?: Assignment;
  /** What the address must carry for the lesson to open elsewhere. */
  readonly source?: string;
}

export function lessonScript(id: string, { title, rounds, takeaway }: Lesson): Script {
  const steps = rounds.flatMap((round, at) =>
    PHASES.map((phase) => ({
      title: round.title,
      scene: phase === 'Explain' ? round.after : round.before,
      text: { Predict: round.setUp, 'Try it': round.task, Explain: undefined }[phase],
      figure: (phase === 'Predict' && round.setUpFigure) || round.figure,
      asks: [at],
      part: { round, phase },
    })),
  );
  const questions = rounds.map(({ question, options }): Question => ({
    kind: 'choice',
    prompt: question,
    options,
  }));
  return { id, title, steps, questions, takeaway };
}

export function sceneAt(link: string): Address {
  const { view, params } = parseAddress(link);
  return { view, params: keysWhere(params, (key) => !inRoom(key)) };
}

export function assignmentScript(id: string, assignment: Assignment, builtIn = false): Script {
  let asked = 0;
  const steps = assignment.steps.map(({ link, questions, ...step }, at): Step => ({
    ...step,
    title: step.title.trim() || `Step ${at + 1}`,
    scene: sceneAt(link),
    asks: questions.map(() => asked++),
    free: !questions.some(tieOf),
  }));
  const { scene, ownSeed } = steps[steps.length - 1];
  return {
    id,
    title: assignment.title,
    steps: [...steps, { title: 'Hand in', scene, ownSeed, asks: [], free: true }],
    questions: assignment.steps.flatMap(({ questions }) => questions),
    assignment,
    source: builtIn ? '' : sourceOf(assignment),
  };
}
