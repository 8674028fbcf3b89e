/** The search for the cells of Q that a test's answers contradict. */
import { sum } from 'simple-statistics';
import type { Dataset } from '../../data/dataset.ts';
import { itemsBySkill, type QMatrix } from '../../data/qmatrix.ts';
import { NO_SKILL } from '../../data/retag.ts';
import type { Report } from '../../runner.ts';
import { count } from '../../text/wording.ts';
import type { Finding } from './changes.ts';
import { Dina, profile, type Tally } from './dina.ts';

/** With more skills than this, each item is judged among those that matter most to it. */
const MOST_SKILLS = 8;
/** Beyond this many, further students would add time and no certainty. */
const MOST_STUDENTS = 5000;
const MOST_SWEEPS = 8;
const EM_STEPS = { first: 25, sweep: 10, change: 2 };

function talliesOf({ students, q, start, item, correct }: Dataset): Tally[] {
  const none = (): number[] => [];
  const tallies = q.items.map(() => ({ student: none(), right: none(), wrong: none() }));
  const stride = Math.ceil(students.length / MOST_STUDENTS);
  for (let n = 0; n * stride < students.length; n++) {
    for (let i = start[n * stride]; i < start[n * stride + 1]; i++) {
      const { student, right, wrong } = tallies[item[i]];
      if (student.at(-1) !== n) {
        student.push(n);
        right.push(0);
        wrong.push(0);
      }
      (correct[i] ? right : wrong)[student.length - 1]++;
    }
  }
  return tallies;
}

/** Some skills, and the items to judge among them. */
interface Window {
  readonly skills: readonly number[];
  readonly judged: readonly number[];
}

/** Each item goes with its own skills, and then with those whose other items' answers go best with its own. */
function windowsOf(q: QMatrix, tallies: readonly Tally[]): Window[] {
  const all = q.skills.flatMap((name, k) => (name === NO_SKILL ? [] : [k]));
  if (all.length <= MOST_SKILLS) return [{ skills: all, judged: [...q.items.keys()] }];
  const residuals = tallies.map(({ right, wrong }) => {
    const mean = sum([...right]) / sum([...right, ...wrong]);
    return right.map((times, i) => times - mean * (times + wrong[i]));
  });
  const scores = itemsBySkill(q).map((items) => {
    const score = new Float64Array(MOST_STUDENTS);
    for (const j of items) tallies[j].student.forEach((n, i) => (score[n] += residuals[j][i]));
    const length = Math.hypot(...score) || 1;
    return score.map((value) => value / length);
  });
  const windows: { skills: number[]; judged: number[] }[] = [];
  tallies.forEach(({ student }, j) => {
    const own = q.skillsOf[j].filter((k) => all.includes(k));
    const ties = scores.map((score) => sum(student.map((n, i) => score[n] * residuals[j][i])));
    const nearest = all.toSorted((x, y) => ties[y] - ties[x]);
    const wanted = [...new Set([...own, ...nearest])].slice(0, own.length + 2);
    if (wanted.length > MOST_SKILLS) return;
    const joined = (skills: number[]): number[] => [...new Set([...skills, ...wanted])];
    const [window] = windows
      .filter(({ skills }) => joined(skills).length <= MOST_SKILLS)
      .toSorted(
        (x, y) =>
          joined(x.skills).length - x.skills.length - joined(y.skills).length + y.skills.length,
      );
    if (!window) return void windows.push({ skills: wanted, judged: [j] });
    window.skills = joined(window.skills);
    window.judged.push(j);
  });
  return windows;
}

const bitsIn = (mask: number): number => mask.toString(2).replaceAll('0', '').length;
const percent = (share: number): string => `${Math.round(100 * share)}%`;

function evidenceFor(
  tally: Tally,
  readiness: (row: number) => number[],
  old: number,
  row: number,
): string {
  const [before, after, both] = [old, row, old | row].map(readiness);
  const group = (chances: readonly number[], who: string): string => {
    const students = Math.round(sum([...chances]));
    const right = sum(chances.map((chance, i) => chance * tally.right[i]));
    const wrong = sum(chances.map((chance, i) => chance * tally.wrong[i]));
    return students > 0
      ? `About ${count(students, 'student')} ${who}, and got ${percent(right / (right + wrong))} right. `
      : '';
  };
  const [without, having] = profile(tally, after).rates;
  return (
    group(
      before.map((chance, i) => chance - both[i]),
      'had its old skills but not the new',
    ) +
    group(
      after.map((chance, i) => chance - both[i]),
      'had its new skills but not the old',
    ) +
    `Having the new skills gives ${percent(having)}, and lacking one gives ${percent(without)}.`
  );
}

/**
 * Gives each item in turn its best row, given the other items, until none changes. Each cell that
 * differs from Q costs `penalty` in log-likelihood.
 */
function searchWindow(
  q: QMatrix,
  tallies: readonly Tally[],
  window: Window,
  penalty: number,
): Finding[] {
  const { skills } = window;
  const inside = [...q.items.keys()].filter((j) =>
    q.skillsOf[j].every((k) => skills.includes(k) || q.skills[k] === NO_SKILL),
  );
  const own = inside.map((j) => tallies[j]);
  const given = inside.map((j) =>
    sum(skills.map((k, bit) => (q.skillsOf[j].includes(k) ? 1 << bit : 0))),
  );
  const students = own.reduce((most, { student }) => Math.max(most, (student.at(-1) ?? 0) + 1), 0);
  const dina = new Dina(own, [...given], skills.length, students);
  const sizes = Array.from({ length: 2 ** skills.length }, (_, mask) => bitsIn(mask));
  const judged = window.judged.map((j) => inside.indexOf(j));

  const bestRow = (at: number): { at: number; row: number; gain: number } => {
    const [now, readiness] = [dina.rows[at], dina.readiness(at)];
    // No skill may lose its last item.
    const elsewhere = dina.rows.reduce((any, row, other) => (other === at ? any : any | row), 0);
    const score = (row: number): number =>
      profile(own[at], readiness(row)).logLikelihood - penalty * sizes[row ^ given[at]];
    const current = score(now);
    let best = { at, row: now, gain: 0 };
    for (let row = 1; row < sizes.length; row++) {
      if (sizes[row ^ now] > 2 || now & ~row & ~elsewhere) continue;
      const gain = score(row) - current;
      if (gain > best.gain) best = { at, row, gain };
    }
    return best;
  };

  dina.fit(EM_STEPS.first);
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    const wanting = judged
      .map(bestRow)
      .filter(({ gain }) => gain > 0)
      .toSorted((x, y) => y.gain - x.gain);
    if (wanting.length === 0) break;
    for (const { at } of wanting) {
      const { row } = bestRow(at);
      dina.rates[at] = profile(own[at], dina.readiness(at)(row)).rates;
      dina.rows[at] = row;
      dina.fit(EM_STEPS.change);
    }
    dina.fit(EM_STEPS.sweep);
  }

  const named = (mask: number): string[] =>
    skills.flatMap((k, bit) => (mask & (1 << bit) ? [q.skills[k]] : []));
  return judged.flatMap((at): Finding[] => {
    const [old, row] = [given[at], dina.rows[at]];
    if (old === row) return [];
    const readiness = dina.readiness(at);
    const [before, after] = [old, row].map(
      (mask) => profile(own[at], readiness(mask)).logLikelihood,
    );
    return [
      {
        kind: 'retag',
        item: q.items[inside[at]],
        add: named(row & ~old),
        remove: old === 0 ? [NO_SKILL] : named(old & ~row),
        evidence: evidenceFor(own[at], readiness, old, row),
        logLikelihood: after - before,
      },
    ];
  });
}

/** Strongest first. There are none unless one is too strong to be the luckiest of so many cells. */
export function searchCells(data: Dataset, report: Report = () => {}): Finding[] {
  const { q, students } = data;
  const tallies = talliesOf(data);
  const windows = windowsOf(q, tallies);
  // It grows as BIC's does, from odds of e² to 1 that a cell is right.
  const penalty = Math.max(2, Math.log(students.length) / 2 - 1);
  const found = windows
    .flatMap((window, at) => {
      report(at / windows.length);
      return searchWindow(q, tallies, window, penalty);
    })
    .toSorted((x, y) => y.logLikelihood - x.logLikelihood);
  return found[0]?.logLikelihood > Math.log(q.items.length * q.skills.length) + 1 ? found : [];
}
