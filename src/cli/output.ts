import { writeOut } from './streams.ts';

type Cell = string | number | null | undefined;

/** Control characters in users' names would otherwise be run by the terminal. */
export function printable(text: string): string {
  return text.replaceAll(/\p{Cc}/gu, ' ');
}

function write(cell: Cell): string {
  if (typeof cell === 'string') return printable(cell);
  if (typeof cell !== 'number' || !Number.isFinite(cell)) return '-';
  if (Number.isInteger(cell)) return String(cell);
  const size = Math.abs(cell);
  return size >= 100 ? cell.toFixed(2) : cell.toFixed(size >= 0.01 ? 4 : 6);
}

/** Aligned columns under their headings. Numbers align right. */
export function table(columns: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = [columns, ...rows].map((row) => row.map(write));
  const pads = columns.map((_, at) => {
    const width = lines.reduce((most, line) => Math.max(most, line[at].length), 0);
    const numeric = rows.some((row) => typeof row[at] === 'number');
    return (text: string): string => (numeric ? text.padStart(width) : text.padEnd(width));
  });
  return lines
    .map((line) =>
      line
        .map((text, at) => pads[at](text))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** Prints a command's result, as JSON or else in its readable form. */
export function print(
  flags: { readonly json?: boolean },
  json: unknown,
  readable: () => string,
): void {
  writeOut(`${flags.json ? JSON.stringify(json, null, 2) : readable()}\n`);
}

/** Remarks go to standard error, so that standard output can be piped. */
export function note(remarks: readonly string[]): void {
  for (const remark of remarks) console.error(`Note: ${printable(remark)}`);
}
