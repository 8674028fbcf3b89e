/** What the reader is given, and what it returns. */
import type { Dataset } from '../dataset.ts';
import type { QuestionColumn } from './table/cell-records.ts';
import type { Kind } from './kind.ts';
import type { LayoutId } from './options/layouts.ts';
import type { Mapping, ReadOptions, SourceFile } from './options/options.ts';
import type { PreviewRow } from './preview.ts';
import type { Question } from './options/question.ts';
import type { Roles } from './table/records.ts';
import type { Skip } from './table/skips.ts';
import type { Frame } from './table/table.ts';

export interface ReadRequest {
  readonly file: SourceFile;
  readonly qMatrix?: SourceFile;
  readonly options?: ReadOptions;
  /** A project's own reading of these, which stands in place of a new one. */
  readonly saved?: Reading;
}

/** What is known of a file even while a question about it is open. */
export interface Understanding extends Frame {
  readonly layout: LayoutId;
  readonly encoding?: string;
  readonly sheet?: string;
  readonly sheets: readonly string[];
  readonly preview: readonly PreviewRow[];
  /** The columns in each role, by name and by position. */
  readonly mapping: Mapping;
  readonly roles: Roles;
  /** Of a file with one row per student. */
  readonly questions: readonly QuestionColumn[];
  readonly skillModel?: string;
  readonly skillModels: readonly string[];
}

export interface Reading extends Understanding {
  readonly data: Dataset;
  readonly kind: Kind;
  /** How each student's answers were ordered, in a sentence. */
  readonly ordering: string;
  readonly skipped: readonly Skip[];
  /** Everything that was assumed. It begins with the `warnings`. */
  readonly notices: readonly string[];
  readonly warnings: readonly string[];
  /** For each row below the header (or each cell that holds a question), its answer or −1. */
  readonly answerOf: Int32Array;
  /** The items as the file names them, skipped ones too. Empty where it names none. */
  readonly itemNames: readonly string[];
  readonly question?: undefined;
}

export interface Unsettled extends Understanding {
  readonly question: Question;
}
