import type { QMatrix } from '../../../data/qmatrix.ts';
import type { Columns } from '../../../inference/problem.ts';
import { offEdges } from '../../../math/underflow.ts';
import { subPattern } from '../base/class-table.ts';
import { emissionOf, patternsOf } from '../base/emission.ts';
import { emissionGradient } from '../base/emission-gradient.ts';
import { valuesIn } from '../base/specs.ts';
import { type Structure } from '../base/structure.ts';

/** Both arrays are indexed by (2 × item + correct) × classes + class. */
export interface AnswerTable {
  readonly classes: number;
  /** The class of each mastery pattern. */
  readonly classOf: Int32Array;
  readonly likelihood: Float64Array;
  /** The expected number of such answers. */
  readonly counts: Float64Array;
  /** Reads the columns' values and clears the counts. */
  refresh(): void;
  /** Turns the counts into the columns' derivatives. */
  differentiate(): void;
}

/** The ways in which an item's own skills can stand, as far as its answers can tell. */
interface Cases {
  readonly known: readonly (readonly number[])[];
  readonly caseOf: Int32Array;
}

function casesOf({ emission, credit }: Structure, q: QMatrix, item: number): Cases {
  const known = patternsOf(q, item);
  const caseOf = new Int32Array(1 << q.skills.length).map((_, s) =>
    subPattern(s, q.skillsOf[item]),
  );
  if (emission !== 'dina' || credit) return { known, caseOf };
  // DINA asks only whether all are known.
  const all = known.length - 1;
  return { known: [known[0], known[all]], caseOf: caseOf.map((own) => Number(own === all)) };
}

/** Numbers the patterns so that those which no item can tell apart share a number. */
function mergePatterns(cases: Iterable<Cases>, patterns: number): Int32Array {
  let classOf = new Int32Array(patterns);
  for (const { caseOf } of cases) {
    const numbers = new Map<number, number>();
    classOf = classOf.map((before, s) => {
      const key = before * patterns + caseOf[s];
      if (!numbers.has(key)) numbers.set(key, numbers.size);
      return numbers.get(key) ?? 0;
    });
  }
  return classOf;
}

/** The emission for every class of patterns. With `merge`, look-alike patterns form one class. */
export function answerTable(
  structure: Structure,
  q: QMatrix,
  columns: Columns<string>,
  merge: boolean,
): AnswerTable {
  const patterns = 1 << q.skills.length;
  const bySkills = new Map<string, Cases>();
  const cases = q.skillsOf.map((skills, item) => {
    const own = bySkills.get(skills.join()) ?? casesOf(structure, q, item);
    bySkills.set(skills.join(), own);
    return own;
  });
  const classOf = merge
    ? mergePatterns(bySkills.values(), patterns)
    : Int32Array.from({ length: patterns }, (_, s) => s);
  const member: number[] = [];
  classOf.forEach((c, s) => (member[c] = s));
  const classes = member.length;

  const emission = emissionOf(structure, q, valuesIn(columns));
  const addGradient = emissionGradient(structure, q, columns);
  const likelihood = new Float64Array(2 * q.items.length * classes);
  const counts = new Float64Array(likelihood.length);
  const chancesOf = cases.map(({ known }) => known.map(() => 0.5));
  const [right, wrong] = [0, 1].map(() => new Float64Array(patterns));

  return {
    classes,
    classOf,
    likelihood,
    counts,
    refresh() {
      for (let item = 0; item < cases.length; item++) {
        const { known, caseOf } = cases[item];
        const chances = chancesOf[item];
        for (let i = 0; i < known.length; i++) chances[i] = offEdges(emission(item, known[i]));
        for (let c = 0, at = 2 * item * classes; c < classes; c++, at++) {
          likelihood[at] = 1 - (likelihood[at + classes] = chances[caseOf[member[c]]]);
          counts[at] = counts[at + classes] = 0;
        }
      }
    },
    differentiate() {
      for (let item = 0; item < cases.length; item++) {
        const { known, caseOf } = cases[item];
        const chances = chancesOf[item];
        for (let i = 0; i < known.length; i++) right[i] = wrong[i] = 0;
        for (let c = 0, at = 2 * item * classes; c < classes; c++, at++) {
          wrong[caseOf[member[c]]] += counts[at];
          right[caseOf[member[c]]] += counts[at + classes];
        }
        for (let i = 0; i < known.length; i++) {
          const byChance = right[i] / chances[i] - wrong[i] / (1 - chances[i]);
          addGradient(item, known[i], chances[i], byChance, right[i] + wrong[i]);
        }
      }
    },
  };
}
