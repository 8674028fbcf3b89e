import { csvField, CsvText, toCsv } from '../data/csv.ts';
import type { Dataset } from '../data/dataset.ts';
import { skillSetName, type QMatrix } from '../data/qmatrix.ts';

/** One row per answer. It reads back with items and skills in natural order, or in a Q-matrix's. */
export function writeDataset({ students, groupOf, q, start, item, correct }: Dataset): string {
  const text = new CsvText(['student', 'item', 'skill', 'correct', ...(groupOf ? ['group'] : [])]);
  const items = q.items.map((name, j) => `,${csvField(name)},${csvField(skillSetName(q, j))},`);
  students.map(csvField).forEach((student, n) => {
    const group = groupOf ? `,${csvField(groupOf[n])}` : '';
    for (let i = start[n]; i < start[n + 1]; i++) {
      text.add(student + items[item[i]] + correct[i] + group);
    }
  });
  return text.pieces().join('');
}

export function writeQMatrix(q: QMatrix): string {
  const row = (needs: ReadonlySet<number>): number[] =>
    q.skills.map((_, k) => Number(needs.has(k)));
  return toCsv([
    ['item', ...q.skills],
    ...q.items.map((item, j) => [item, ...row(new Set(q.skillsOf[j]))]),
  ]);
}

/** One row per item, with its skills joined in one cell. */
export function writeQLists(q: QMatrix): string {
  return toCsv([['item', 'skill'], ...q.items.map((item, j) => [item, skillSetName(q, j)])]);
}
