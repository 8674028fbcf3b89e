/** What the preview may show while students' names are hidden. */
import type { Role } from '../../../../core/data/read/options/options.ts';
import type { PreviewRow } from '../../../../core/data/read/preview.ts';
import type { Reading, Unsettled } from '../../../../core/data/read/read-data.ts';
import { quoted } from '../../../../core/text/wording.ts';
import { useNamesHidden } from '../names.ts';
import { roleAt } from './roles.ts';

const IMPERSONAL: readonly (Role | undefined)[] = [
  'correct',
  'skill',
  'item',
  'order',
  'attempt',
  'outOf',
  'key',
  'questions',
];
const HIDDEN = '•••';

export interface Privacy {
  readonly hidden: boolean;
  readonly heading: (at: number) => string;
  readonly cell: (row: PreviewRow, at: number) => string;
  /** A message without any quotation that might be a name. */
  readonly mask: (message: string) => string;
}

export function usePrivacy(seen?: Reading | Unsettled): Privacy {
  const hidden = useNamesHidden();
  const columns = seen?.columns ?? [];
  // While that is in doubt, the headings may be the students.
  const hidesHeadings = hidden && seen?.question?.option === 'layout';
  const heading = (at: number): string => (hidesHeadings ? `column ${at + 1}` : columns[at]);
  const skills = seen && !seen.question ? seen.data.q.skills : [];
  const safe = new Set(
    hidden && !hidesHeadings
      ? [...columns, ...skills, ...(seen?.questions ?? []).map(({ name }) => name)].map(quoted)
      : [],
  );
  return {
    hidden,
    heading,
    cell({ cells, role }, at) {
      const text = cells[at] ?? '';
      if (!hidden || text === '' || !seen) return text;
      if (role === 'header') return hidesHeadings ? HIDDEN : text;
      const own = roleAt(seen, at);
      const isTable = role !== 'title' && role !== 'note' && role !== 'skip';
      const isShown =
        (isTable && IMPERSONAL.includes(own)) ||
        (own !== 'student' && /^\d{1,2}(?:[.,]\d+)?%?$/.test(text));
      return isShown ? text : HIDDEN;
    },
    mask: (message) =>
      hidden
        ? message.replace(/".*?"(?![\p{L}\d"])(?! \p{Lu})/gu, (text) =>
            safe.has(text) || /\.(?:csv|tsv|txt|xlsx)"$/i.test(text) ? text : '"…"',
          )
        : message,
  };
}
