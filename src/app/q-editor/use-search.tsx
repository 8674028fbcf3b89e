import { useMemo, useState, type ReactNode } from 'react';
import type { QMatrix } from '../../core/data/qmatrix.ts';
import { matches, SearchInput } from '../ui/SearchInput.tsx';
import type { Target } from './paste.ts';

/** A smaller grid is in sight whole. */
const SEARCHED_FROM = 30;

/** What a search found when it was typed, so that an edit moves no row or column. */
interface Search {
  readonly step: string;
  readonly skill: string;
  readonly hiddenSteps?: ReadonlySet<string>;
  readonly hiddenSkills?: ReadonlySet<string>;
  /** The skills of the steps that were found. */
  readonly first?: ReadonlySet<string>;
}

const EVERYTHING: Search = { step: '', skill: '' };

function search(q: QMatrix, step: string, skill: string): Search {
  const needs = q.skillsOf.map((row) => row.map((k) => q.skills[k]));
  const found = q.items.map((name, j) => matches([name, ...needs[j]].join('\n'), step));
  return {
    step,
    skill,
    hiddenSteps: new Set(q.items.filter((_, j) => !found[j])),
    hiddenSkills: new Set(q.skills.filter((name) => !matches(name, skill))),
    first: new Set(needs.filter((_, j) => step !== '' && found[j]).flat()),
  };
}

/** The boxes that search a large grid, and the rows and columns that they leave. */
export function useSearch(
  q: QMatrix,
  noun: string,
): { boxes: ReactNode; shown: Target; query: string } {
  const [typed, setTyped] = useState(EVERYTHING);
  const large = q.items.length + q.skills.length >= SEARCHED_FROM;
  const { step, skill, hiddenSteps, hiddenSkills, first } = large ? typed : EVERYTHING;
  const { items, skills } = q;
  const shown = useMemo(() => {
    const rank = (k: number): number => (first?.has(skills[k]) ? 0 : 1);
    return {
      rows: [...items.keys()].filter((j) => !hiddenSteps?.has(items[j])),
      columns: [...skills.keys()]
        .filter((k) => !hiddenSkills?.has(skills[k]))
        .toSorted((x, y) => rank(x) - rank(y)),
    };
  }, [items, skills, hiddenSteps, hiddenSkills, first]);
  const boxes = large && (
    <div className="row">
      <SearchInput
        label={`Find ${noun}s, by name or skill`}
        value={step}
        onChange={(text) => setTyped(search(q, text, skill))}
      />
      <SearchInput
        label="Find skills"
        value={skill}
        onChange={(text) => setTyped({ ...search(q, step, text), hiddenSteps, first })}
      />
      {(step || skill) && (
        <output className="muted">
          {shown.rows.length} of {items.length} {noun}s, {shown.columns.length} of {skills.length}{' '}
          skills
        </output>
      )}
    </div>
  );
  return { boxes, shown, query: `${step}\n${skill}` };
}
