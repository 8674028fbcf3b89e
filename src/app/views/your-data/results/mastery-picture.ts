/** The mastery grid as an SVG file, since the one on the page holds only the cells in sight. */
import type { ClassSummary } from '../../../../core/data/report/class-summary.ts';
import { shortened } from '../../../../core/data/wording.ts';
import { count, percent } from '../../../ui/format.ts';
import { masteryOf, type Tally } from './tally.ts';

export interface Grid {
  readonly summary: ClassSummary;
  readonly names: readonly string[];
  /** The students, from the top row down. */
  readonly order: readonly number[];
  readonly tally: Tally;
}

/** Rounded down, so that a cell never shows the threshold without reaching it. */
export function cellText(mastery: number | undefined, threshold: number): string {
  if (mastery === undefined) return '–';
  return `${mastery >= threshold ? '✓ ' : ''}${Math.min(99, Math.floor(mastery * 100 + 1e-9))}%`;
}

/** How strongly a cell is tinted: green above the threshold, and more orange the further below. */
export function cellTint(mastery: number, threshold: number): number {
  return mastery >= threshold ? 0.22 : 0.06 + 0.34 * (1 - mastery / threshold);
}

const [MOST_ROWS, MOST_COLUMNS] = [200, 60];
const LONGEST_NAME = 26;
const [LEFT, TOP, WIDTH, HEIGHT] = [190, 170, 56, 20];
const [GREEN, ORANGE] = ['#087550', '#b93815'];

function text(content: string, attributes: string): string {
  const safe = content
    .replace(/\p{Cc}/gu, ' ')
    .replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<text ${attributes}>${safe}</text>`;
}

export function drawMastery({ summary, names, order, tally: { threshold } }: Grid): string {
  const [students, skills] = [order.slice(0, MOST_ROWS), summary.skills.slice(0, MOST_COLUMNS)];
  const part =
    students.length < order.length || skills.length < summary.skills.length
      ? ` (the first ${count(students.length, 'student')} and ${count(skills.length, 'skill')})`
      : '';
  const shapes = [
    text(
      `Mastery after the last answer, with a threshold of ${percent(threshold)}${part}`,
      'x="10" y="22" font-size="14" font-weight="600"',
    ),
    ...skills.map(({ name }, k) =>
      text(
        shortened(name, LONGEST_NAME),
        `transform="translate(${LEFT + (k + 0.5) * WIDTH} ${TOP - 6}) rotate(-50)"`,
      ),
    ),
    ...students.flatMap((n, row) => {
      const y = TOP + row * HEIGHT;
      const cells = skills.map((_, k) => {
        const [mastery, x] = [masteryOf(summary, n, k), LEFT + k * WIDTH];
        const fill =
          mastery === undefined
            ? 'fill="none"'
            : `fill="${mastery >= threshold ? GREEN : ORANGE}" fill-opacity="${cellTint(mastery, threshold).toFixed(2)}"`;
        const label = text(
          cellText(mastery, threshold),
          `x="${x + WIDTH - 6}" y="${y + 14}" text-anchor="end"`,
        );
        return `<rect x="${x}" y="${y}" width="${WIDTH - 1}" height="${HEIGHT - 1}" ${fill}/>${label}`;
      });
      return [text(shortened(names[n], LONGEST_NAME), `x="10" y="${y + 14}"`), ...cells];
    }),
  ];
  const size = `width="${Math.max(720, LEFT + skills.length * WIDTH + 100)}" height="${TOP + students.length * HEIGHT + 10}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="11"><rect ${size} fill="#fff"/>${shapes.join('')}</svg>`;
}
