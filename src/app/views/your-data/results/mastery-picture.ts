/** The mastery grid as an SVG file, since the one on the page holds only the cells in sight. */
import { shortened } from '../../../../core/text/wording.ts';
import { count } from '../../../ui/format.ts';
import { cellOf, MARKS, MARKS_KEY } from './cells.ts';
import type { Judged } from './use-findings.ts';

export interface Grid extends Judged {
  /** The students, from the top row down. */
  readonly order: readonly number[];
}

const [MOST_ROWS, MOST_COLUMNS] = [200, 60];
const LONGEST_NAME = 26;
const [LEFT, TOP, WIDTH, HEIGHT] = [190, 170, 76, 20];
const FILLS = { mastered: '#c5e8d8', 'not yet': '#fbd5c8', 'cannot tell': '#eeeeea' };

function text(content: string, attributes: string): string {
  const safe = content
    .replace(/\p{Cc}/gu, ' ')
    .replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<text ${attributes}>${safe}</text>`;
}

export function drawMastery(grid: Grid): string {
  const { assessment, names, order } = grid;
  const [students, skills] = [order.slice(0, MOST_ROWS), assessment.skills.slice(0, MOST_COLUMNS)];
  const part =
    students.length < order.length || skills.length < assessment.skills.length
      ? ` (the first ${count(students.length, 'student')} and ${count(skills.length, 'skill')})`
      : '';
  const shapes = [
    text(`${MARKS_KEY}${part}`, 'x="10" y="22" font-size="14" font-weight="600"'),
    ...skills.map(({ name }, k) =>
      text(
        shortened(name, LONGEST_NAME),
        `transform="translate(${LEFT + (k + 0.5) * WIDTH} ${TOP - 6}) rotate(-50)"`,
      ),
    ),
    ...students.flatMap((n, row) => {
      const y = TOP + row * HEIGHT;
      const cells = skills.map((_, k) => {
        const [cell, x] = [cellOf(grid, n, k), LEFT + k * WIDTH];
        const label = text(
          cell ? `${MARKS[cell.verdict]} ${cell.right} of ${cell.answers}` : '–',
          `x="${x + 6}" y="${y + 14}"`,
        );
        return `<rect x="${x}" y="${y}" width="${WIDTH - 1}" height="${HEIGHT - 1}" fill="${cell ? FILLS[cell.verdict] : 'none'}"/>${label}`;
      });
      return [text(shortened(names[n], LONGEST_NAME), `x="10" y="${y + 14}"`), ...cells];
    }),
  ];
  const size = `width="${Math.max(720, LEFT + skills.length * WIDTH + 100)}" height="${TOP + students.length * HEIGHT + 10}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="11"><rect ${size} fill="#fff"/>${shapes.join('')}</svg>`;
}
