/**
 * The numbers that the view shows, read from the pieces that every view is made of: headline
 * numbers, sentences, tables, and each figure's own table. No view need know of homework.
 */
import { FIGURE_TABLES, type Cell, type Table } from '../../plot/table.ts';
import { fingerprint } from './packing.ts';

export interface ScreenNumber {
  /** The same for every seed. It is a hash, since a label may hold a name from uploaded data. */
  readonly key: string;
  /** The title of its figure. */
  readonly figure: string;
  readonly label: string;
  readonly text: string;
}

/** A number, and the words that tell it from the others in its figure. */
interface Found extends Pick<ScreenNumber, 'label' | 'text'> {
  readonly place: readonly Cell[];
}

const NUMBER = /[−<>]?\b\d+(?:,\d{3})*(?:\.\d+)?(?:e[+-]?\d+)?%?/g;
const LEADING = new RegExp(`^[±≈+ ]*(${NUMBER.source})`);

/** With a space between its parts, such as an estimate and the interval under it. */
function wordsOf(node: Node | null): string {
  const parts = [...(node?.childNodes ?? [])].map((part) => {
    if (!(part instanceof Element)) return part.textContent;
    return part.matches('.popover, .visually-hidden, .katex') ? ' ' : ` ${wordsOf(part)} `;
  });
  return parts.join('').replaceAll(/\s+/g, ' ').trim();
}

function numberIn(cell: Cell): string | undefined {
  if (typeof cell !== 'number') return LEADING.exec(cell ?? '')?.[1];
  if (!Number.isFinite(cell)) return undefined;
  return String(Math.abs(cell) >= 1000 ? Math.round(cell) : Number(cell.toPrecision(4)));
}

/** A row is known by its first few cells, as few as tell all rows apart, since seeds reorder rows. */
export function inTable({ columns, rows }: Table): Found[] {
  let heads = 1;
  const distinct = (): number => new Set(rows.map((row) => row.slice(0, heads).join('|'))).size;
  while (heads < columns.length - 1 && distinct() < rows.length) heads++;
  return rows.flatMap((row) => {
    const head = row.slice(0, heads);
    const words = head.flatMap((cell, at) =>
      typeof cell === 'number' ? `${columns[at]} ${numberIn(cell)}` : (cell ?? []),
    );
    return row.flatMap((cell, at) => {
      const text = at < heads ? undefined : numberIn(cell);
      const label = `${words.join(', ')}: ${columns[at]}`;
      return text ? { place: [...head, columns[at]], label, text } : [];
    });
  });
}

/** A number is known by the three words before it. */
export function inSentence(sentence: string): Found[] {
  return [...sentence.matchAll(NUMBER)].map(({ 0: text, index }) => {
    const before = sentence.slice(0, index).trim().split(' ');
    const after = sentence.slice(index + text.length).split(' ', 3);
    return {
      place: [before.slice(-3).join(' ').replaceAll(NUMBER, '#')],
      label: `“${before.slice(-5).join(' ')} ___${after.join(' ')}”`,
      text,
    };
  });
}

function tableIn(table: HTMLTableElement): Table {
  const [columns = [], ...rows] = [...table.rows].map(({ cells }) => [...cells].map(wordsOf));
  return { columns, rows };
}

/** What lies in a figure, or in the view but in no figure. */
function foundIn(part: Element): Found[] {
  const own = (selector: string): Element[] =>
    [...part.querySelectorAll(selector)].filter(
      (element) => element.closest('.figure, .view-results') === part,
    );
  const stats = own('.stats > div').flatMap((stat) => {
    const label = wordsOf(stat.querySelector('dt'));
    const text = numberIn(wordsOf(stat.querySelector('.stat-value')));
    return text ? { place: [label], label, text } : [];
  });
  const drawn = FIGURE_TABLES.get(part);
  const tables = drawn ? [drawn()] : (own('table') as HTMLTableElement[]).map(tableIn);
  const sentences = own('figcaption, p').flatMap((sentence) => inSentence(wordsOf(sentence)));
  return [...stats, ...sentences, ...tables.flatMap(inTable)];
}

/** `repeat` counts the earlier numbers of the figure that have the same place. */
export const numberKey = (figure: string, place: readonly Cell[], repeat = 0): string =>
  `${fingerprint(figure)}-${fingerprint(place)}-${repeat}`;

export function figuresOnScreen(): { part: Element; id?: string; title: string }[] {
  return [...document.querySelectorAll<HTMLElement>('main .figure')].map((part) => ({
    part,
    id: part.dataset.figure,
    title: wordsOf(part.querySelector('h2')),
  }));
}

const UNSETTLED =
  '.view-loading, .job:not([data-status="done"], [data-status="idle"]), [data-stale="true"], .notice [data-cue]';

/** Undefined while any result is on its way, cut short or out of date. */
export function numbersOnScreen(): ScreenNumber[] | undefined {
  const results = document.querySelector('.view-results');
  if (!results || document.querySelector('main')?.querySelector(UNSETTLED)) return undefined;
  const seen = new Map<string, number>();
  const parts = [...figuresOnScreen(), { part: results, id: '', title: 'The view' }];
  return parts.flatMap(({ part, id, title }) =>
    foundIn(part).map(({ place, label, text }) => {
      const first = numberKey(id ?? title, place);
      const repeat = seen.get(first) ?? 0;
      seen.set(first, repeat + 1);
      const key = repeat > 0 ? numberKey(id ?? title, place, repeat) : first;
      return { key, figure: title, label, text };
    }),
  );
}

const LOOK_EVERY = 250;

/** Calls `hear` once the view has settled, unless the function that it returns is called first. */
export function whenSettled(hear: (numbers: ScreenNumber[]) => void): () => void {
  let last: string | undefined;
  // Two looks must agree, since one job may hand over to another.
  const timer = setInterval(() => {
    const numbers = numbersOnScreen();
    const now = numbers?.map(({ text }) => text).join();
    if (numbers && now === last) {
      clearInterval(timer);
      hear(numbers);
    }
    last = now;
  }, LOOK_EVERY);
  return () => clearInterval(timer);
}
