/** What the stages of one reading share. */
import type { Report } from '../../../runner.ts';
import type { QuestionColumn } from '../table/cell-records.ts';
import type { Layout } from '../options/layouts.ts';
import type { ReadOptions } from '../options/options.ts';
import type { Profile } from '../cells/profile.ts';
import type { Records, Roles } from '../table/records.ts';
import type { OtherRow } from './row-labels.ts';
import type { Skips } from '../table/skips.ts';
import type { Table } from '../table/table.ts';

/** The roles found so far, which the preview shows even where a question stops the reading. */
export interface Seen {
  roles: Roles;
  /** By line. */
  readonly rows: Map<number, OtherRow>;
}

export interface Work {
  readonly table: Table;
  /** The columns of the table's first rows. */
  readonly sample: readonly Profile[];
  readonly layout: Layout;
  readonly options: ReadOptions;
  readonly isAbsent: (text: string) => boolean;
  readonly seen: Seen;
  readonly skips: Skips;
  readonly report: Report;
}

/** A table's records, before they are marked right or wrong. */
export interface Found {
  readonly records: Records;
  /** Of a file with one row per student. */
  readonly questions: readonly QuestionColumn[];
  /** Whether its questions were set on different days. */
  readonly dated: boolean;
  readonly notices: readonly string[];
}
