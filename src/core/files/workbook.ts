/** Every table of a class report, as the sheets of one Excel workbook. */
import type { SheetData } from 'write-excel-file/universal';
import { checkNumber } from '../text/errors.ts';
import type { SavedEstimate } from '../models/saved.ts';
import { shortened } from '../text/wording.ts';
import type { ClassReport } from '../analysis/report/class-report.ts';
import {
  KIND_LABELS,
  LIMIT_LABELS,
  NEED_LABELS,
  VERDICT_MEANINGS,
} from '../analysis/report/labels.ts';

type Cell = string | number | null | undefined;

interface Table {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
  /** The headings of the columns that hold shares. */
  readonly shares?: readonly string[];
}

/** Excel's limits. */
const MOST = { rows: 1_048_575, columns: 16_000, characters: 32_767 };
const WIDTH = { least: 10, most: 100 };
/** A grid of students by skills that would be larger is left to the list in "Verdicts". */
const MOST_GRID_CELLS = 200_000;

function gridOf({ mastery, skills }: ClassReport): Table[] {
  const columnOf = new Map(skills.map(({ skill }, k) => [skill, k]));
  const students = [...new Set(mastery.map(({ student }) => student))];
  if (students.length * skills.length > MOST_GRID_CELLS || skills.length > MOST.columns) return [];
  const cellsOf = new Map(students.map((student) => [student, skills.map((): Cell => null)]));
  for (const { student, skill, verdict, right, answers } of mastery) {
    const cells = cellsOf.get(student) ?? [];
    cells[columnOf.get(skill) ?? 0] = `${verdict} (${right} of ${answers})`;
  }
  const rows = Array.from(cellsOf, ([student, cells]) => [student, ...cells]);
  return [{ name: 'Students', columns: ['Student', ...columnOf.keys()], rows }];
}

function parametersOf(estimates: readonly SavedEstimate[]): Table {
  return {
    name: 'Parameters',
    columns: ['Parameter', 'Of', 'Estimate', '95% from', '95% to', 'Note'],
    rows: estimates.map(({ name, of, estimate, low, high, undetermined }) => [
      name,
      of,
      estimate,
      low,
      high,
      undetermined ? 'not estimable' : null,
    ]),
  };
}

function sheetsOf(report: ClassReport): Table[] {
  const share = (right: number, answers: number): Cell => (answers > 0 ? right / answers : null);
  return [
    {
      name: 'Skills',
      columns: [
        'Skill',
        'Likely to know it',
        'Answers right',
        'Mastered',
        'Not yet',
        'Cannot tell',
        'Note',
      ],
      shares: ['Likely to know it', 'Answers right'],
      rows: report.skills.map((s) => [
        s.skill,
        s.known,
        share(s.right, s.answers),
        s.mastered,
        s.notYet,
        s.cannotTell,
        s.limit && LIMIT_LABELS[s.limit],
      ]),
    },
    {
      name: 'Groups',
      columns: ['Need', 'Skill', 'Student'],
      rows: report.groups.flatMap(({ need, skill, students }) =>
        students.map((student) => [NEED_LABELS[need], skill, student]),
      ),
    },
    ...gridOf(report),
    {
      name: 'Verdicts',
      columns: ['Student', 'Skill', 'Right', 'Answers', 'Chance of mastery', 'Verdict'],
      shares: ['Chance of mastery'],
      rows: report.mastery.map((m) => [
        m.student,
        m.skill,
        m.right,
        m.answers,
        m.probability,
        m.verdict,
      ]),
    },
    {
      name: 'Questions',
      columns: ['Question', 'Right', 'Answers', 'Answers right', 'Discrimination', 'Note'],
      shares: ['Answers right'],
      rows: report.items.map((i) => [
        i.item,
        i.right,
        i.answers,
        share(i.right, i.answers),
        i.discrimination,
        i.suspectKey ? 'Check the key' : null,
      ]),
    },
    {
      name: 'About',
      columns: ['About', 'This report'],
      rows: [
        ['Answers', KIND_LABELS[report.as]],
        ...report.warnings.map((warning) => ['Caution', warning]),
        ...Object.entries(VERDICT_MEANINGS),
        ['Threshold', report.threshold],
        ['Model', report.model],
        ...Object.entries(report.switches),
      ],
    },
    parametersOf(report.parameters),
  ];
}

/** Names are written as text cells, which a spreadsheet never runs. */
export async function writeWorkbook(report: ClassReport): Promise<Uint8Array<ArrayBuffer>> {
  const { default: write } = await import('write-excel-file/universal');
  const sheets = sheetsOf(report).map(({ name, columns, rows, shares = [] }) => {
    checkNumber(`The rows of the sheet "${name}"`, rows.length, { min: 0, max: MOST.rows });
    const text = (value: string): string => shortened(value, MOST.characters);
    const data: SheetData = [
      columns.map((heading) => ({ value: text(heading), fontWeight: 'bold' })),
      ...rows.map((row) =>
        row.map((value, c) => {
          if (typeof value !== 'number') return value ? text(value) : null;
          const digits = Number.isInteger(value) ? '0' : '0.00';
          return { value, format: shares.includes(columns[c]) ? '0%' : digits };
        }),
      ),
    ];
    const widths = columns.map((heading, c) =>
      rows.reduce(
        (most, row) => Math.max(most, typeof row[c] === 'string' ? row[c].length : 0),
        Math.max(heading.length, WIDTH.least),
      ),
    );
    const sized = widths.map((width) => ({ width: Math.min(width + 2, WIDTH.most) }));
    return { sheet: name, data, columns: sized, stickyRowsCount: 1 };
  });
  return new Uint8Array(await (await write(sheets).toBlob()).arrayBuffer());
}
