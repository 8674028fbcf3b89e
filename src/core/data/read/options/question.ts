import { InputError } from '../../../text/errors.ts';
import { argumentsFor, columnFlag, shellWord } from './flags.ts';
import type { ReadOptions, Role } from './options.ts';

/** One way to answer: a button on the page, and arguments on the command line. */
export interface Answer {
  readonly label: string;
  /** To be added to the options by `corrected`. */
  readonly change: ReadOptions;
}

/** Something that only the user can settle. `option` is the key of the request that answers it. */
export type Question = {
  readonly message: string;
  readonly answers?: readonly Answer[];
  /** The row that it is about, if it is about one. */
  readonly line?: number;
} & (
  | {
      readonly option: 'passMark';
      readonly column: string;
      /** Of the scores. Both are shares, from 0 to 1, where the file states its full marks. */
      readonly lowest: number;
      readonly highest: number;
      /** Whether the pass mark should be a share, such as 70%. */
      readonly share: boolean;
    }
  | { readonly option: 'fullMarks'; readonly columns: readonly string[] }
  | { readonly option: 'rightValues'; readonly column: string; readonly values: readonly string[] }
  | { readonly option: 'dateOrder'; readonly column: string }
  | {
      readonly option: 'columns';
      readonly role: Role;
      /** Whether the answers are only the likeliest columns. */
      readonly isOpenEnded?: boolean;
    }
  | { readonly option: 'addQuestions'; readonly columns: readonly string[] }
  | { readonly option: 'rows' | 'repeats' | 'blanks' | 'layout' | 'qMatrix' | 'encoding' }
);

/** How to give an answer that is not one of a few choices. */
function openAdvice(question: Question): string | undefined {
  switch (question.option) {
    case 'passMark':
      return question.share
        ? 'Give the least share of full marks that counts as right, as in --pass-mark 70%.'
        : 'Give the least score that counts as right with --pass-mark.';
    case 'fullMarks':
      return `Give each as --full-marks ${shellWord(`${question.columns[0]}=N`)}, or --full-marks N for all that lack them.`;
    case 'rightValues':
      return 'List all that count as right with --right-values, since the rest are then wrong, and any that mean no answer with --unanswered.';
    case 'columns':
      return question.answers && !question.isOpenEnded
        ? undefined
        : `Name the column with ${columnFlag(question.role)}.`;
    default:
      return undefined;
  }
}

/** Stops a reading. Its message is worded for the command line, and `question` is for the page. */
export class OpenQuestion extends InputError {
  readonly question: Question;

  constructor(question: Question) {
    const choices = (question.answers ?? []).map(
      ({ label, change }) => `${label}: ${argumentsFor(change).map(shellWord).join(' ')}.`,
    );
    super([question.message, openAdvice(question) ?? [], choices].flat().join(' '));
    this.question = question;
  }
}

export function askForColumn(role: Role, message: string, answers?: Answer[]): OpenQuestion {
  return new OpenQuestion({ option: 'columns', role, message, answers });
}
