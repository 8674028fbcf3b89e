import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Dataset } from '../../../../core/data/dataset.ts';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { count } from '../../../ui/format.ts';
import type { Correctable } from './roles.ts';

const MOST_LISTED = 300;

interface ListProps {
  readonly noun: string;
  /** By name, with what to call each. */
  readonly choices: readonly (readonly [name: string, label: string])[];
  readonly leftOut?: readonly string[];
  readonly labelOf?: (name: string, i: number) => string;
  readonly onChange: (names?: string[]) => void;
}

function List({
  noun,
  choices,
  leftOut = [],
  labelOf = (name) => name,
  onChange,
}: ListProps): ReactElement {
  const without = (name: string): string[] | undefined =>
    leftOut.length > 1 ? leftOut.filter((other) => other !== name) : undefined;
  return (
    <div className="left-out">
      <ChoiceInput
        label={`Leave out a ${noun}`}
        look="list"
        choices={[
          { value: '', label: 'Choose one…' },
          ...(choices.length > 1 ? choices : []).map(([, label], i) => ({ value: `${i}`, label })),
        ]}
        value=""
        onChange={(i) => onChange([...new Set([...leftOut, choices[Number(i)][0]])])}
      />
      {leftOut.map((name, i) => (
        <button
          key={name}
          type="button"
          className="button small"
          aria-label={`Put back ${labelOf(name, i)}`}
          onClick={() => onChange(without(name))}
        >
          <span>{labelOf(name, i)}</span> <X />
        </button>
      ))}
    </div>
  );
}

/** Students and skills to leave out. Of a great many students, those with the most answers are listed. */
export function LeftOut({
  data,
  hidden,
  options,
  correct,
}: Correctable & { readonly data?: Dataset; readonly hidden: boolean }): ReactElement {
  const { students = [], start = [], q } = data ?? {};
  const answers = (n: number): number => start[n + 1] - start[n];
  const order = [...students.keys()];
  if (hidden || order.length > MOST_LISTED) order.sort((m, n) => answers(n) - answers(m));
  return (
    <>
      <List
        noun="student"
        choices={order
          .slice(0, MOST_LISTED)
          .map((n) => [
            students[n],
            `${hidden ? 'A student' : students[n]} (${count(answers(n), 'answer')})`,
          ])}
        leftOut={options.skipStudents}
        labelOf={(name, i) => (hidden ? `student ${i + 1}` : name)}
        onChange={(skipStudents) => correct({ skipStudents })}
      />
      {((q?.skills.length ?? 0) > 1 || options.skipSkills) && (
        <List
          noun="skill"
          choices={(q?.skills ?? []).slice(0, 5 * MOST_LISTED).map((skill) => [skill, skill])}
          leftOut={options.skipSkills}
          onChange={(skipSkills) => correct({ skipSkills })}
        />
      )}
    </>
  );
}
