/** Gives a table's columns their roles, one role at a time. The user's corrections come first. */
import { quoted } from '../../../text/wording.ts';
import type { Column } from '../cells/column.ts';
import { findColumns, namesOf, ways, type NamedRole, type Ways } from '../cells/headings.ts';
import { ROLES, type Role } from '../options/options.ts';
import type { Profile } from '../cells/profile.ts';
import { OpenQuestion } from '../options/question.ts';
import { joined } from '../table/records.ts';
import { nameAt, requireColumns } from '../table/table.ts';
import type { Work } from './work.ts';

const MOST_OFFERED = 5;

/** The columns whose headings fit the first of these ways that applies. */
export function named(among: Ways, columns: readonly Profile[]): Profile[] {
  const headings = columns.map(({ heading }) => heading);
  return findColumns(headings, among).flatMap((name) =>
    columns.filter(({ heading }) => heading === name),
  );
}

export class ColumnRoles {
  /** A notice for each role that was guessed from cells alone. */
  readonly notices: string[] = [];
  readonly #work: Work;
  readonly #all: readonly Profile[];
  readonly #settled = new Set<Role>();
  readonly #taken: Set<number>;

  constructor(work: Work, all: readonly Profile[]) {
    const { table, options, layout } = (this.#work = work);
    this.#all = all;
    this.#taken = new Set(requireColumns(table, options.skipColumns));
    for (const role of ROLES) {
      const names = role === 'questions' ? undefined : options.columns?.[role];
      if (names) this.give(role, requireColumns(table, names));
      else if (layout.columns?.[role]?.length === 0) this.give(role, []);
    }
  }

  give(role: Role, columns: readonly number[]): void {
    const { seen } = this.#work;
    seen.roles = { ...seen.roles, [role]: columns };
    this.#settled.add(role);
    for (const at of columns) this.#taken.add(at);
  }

  /** Guesses a role that is still open. `because` is said of a guess that no heading supports. */
  fill(role: Role, guess: () => readonly Profile[], because?: string): void {
    const found = this.isOpen(role) ? guess() : [];
    if (found.length === 0) return;
    this.give(
      role,
      found.map(({ at }) => at),
    );
    if (because)
      this.notices.push(`Going by its cells, column ${quoted(found[0].heading)} ${because}.`);
  }

  isOpen(role: Role): boolean {
    return !this.#settled.has(role);
  }

  /** The columns without a role. */
  free(): Profile[] {
    return this.#all.filter(({ at }) => !this.#taken.has(at));
  }

  /** Those of them that hold anything. */
  filled(): Profile[] {
    return this.free().filter(({ filled }) => filled > 0);
  }

  columnsIn(role: Role): Profile[] {
    return this.#work.seen.roles[role].map((at) => this.#all[at]);
  }

  joined(role: Role): Column | undefined {
    return joined(this.columnsIn(role));
  }

  /** The layout's headings for a role, and then the usual ones. */
  waysOf(role: NamedRole): Ways {
    return [...ways(...(this.#work.layout.columns?.[role] ?? [])), ...namesOf(role)];
  }

  /** The columns among these whose headings name the role. */
  headed(role: NamedRole, among: readonly Profile[]): Profile[] {
    return named(this.waysOf(role), among);
  }

  askWhich(role: Role, message: string, among: readonly Profile[], none?: string): OpenQuestion {
    const answers = [...new Set(among)].slice(0, MOST_OFFERED).map(({ at, heading }) => ({
      label: quoted(heading),
      change: { columns: { [role]: [nameAt(this.#work.table, at)] } },
    }));
    const without = none ? [{ label: none, change: { columns: { [role]: [] } } }] : [];
    return new OpenQuestion({
      option: 'columns',
      role,
      message,
      answers: [...answers, ...without],
      isOpenEnded: true,
    });
  }
}
