import { X } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import type { QMatrix } from '../../core/data/qmatrix.ts';
import { IconButton } from '../ui/buttons.tsx';
import {
  removeSkill,
  removeStep,
  renameSkill,
  renameStep,
  toggleCell,
  unusedSkills,
} from './edits.ts';
import { NameInput } from './NameInput.tsx';
import { useGridFocus } from './use-grid-focus.ts';

interface Props {
  readonly q: QMatrix;
  /** Applies an edit, which may throw an error that explains why it cannot be made. */
  readonly edit: (change: () => QMatrix) => void;
  readonly fixedSteps: boolean;
}

/** The ticks start at row 0 and column 0. The names, and the skills' buttons, come before them. */
const [NAMES, REMOVERS] = [-2, -1];
const STEP_NAMES = -1;

function Remove({ name, ...rest }: ComponentProps<'button'>): ReactElement {
  return (
    <IconButton className="help" label={`Remove ${name}`} {...rest}>
      <X />
    </IconButton>
  );
}

/** Steps by skills. The grid is one tab stop: arrow keys move within it, and Space ticks a cell. */
export function QGrid({ q, edit, fixedSteps }: Props): ReactElement {
  const { frame, cell } = useGridFocus(
    q.items.length,
    (row) => q.skills.length + Number(!fixedSteps && row >= 0),
  );
  const unused = unusedSkills(q);
  return (
    <div className="q-grid">
      <table aria-label="Which skills each step needs" {...frame}>
        <thead>
          <tr>
            <th scope="col">Step</th>
            {q.skills.map((name, skill) => (
              <th key={skill} scope="col" data-problem={unused.includes(name)}>
                <NameInput
                  aria-label={`Name of skill ${skill + 1}`}
                  value={name}
                  onRename={(typed) => edit(() => renameSkill(q, skill, typed))}
                  {...cell(NAMES, skill)}
                />
                <Remove
                  name={name}
                  onClick={() => edit(() => removeSkill(q, skill))}
                  {...cell(REMOVERS, skill)}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {q.items.map((name, item) => (
            <tr key={item}>
              <th scope="row" title={name} data-problem={q.skillsOf[item].length === 0}>
                {fixedSteps ? (
                  name
                ) : (
                  <NameInput
                    aria-label={`Name of step ${item + 1}`}
                    value={name}
                    onRename={(typed) => edit(() => renameStep(q, item, typed))}
                    {...cell(item, STEP_NAMES)}
                  />
                )}
              </th>
              {q.skills.map((skillName, skill) => (
                <td key={skill}>
                  <input
                    type="checkbox"
                    aria-label={`${name} needs ${skillName}`}
                    checked={q.skillsOf[item].includes(skill)}
                    onChange={() => edit(() => toggleCell(q, item, skill))}
                    {...cell(item, skill)}
                  />
                </td>
              ))}
              {!fixedSteps && (
                <td>
                  <Remove
                    name={name}
                    onClick={() => edit(() => removeStep(q, item))}
                    {...cell(item, q.skills.length)}
                  />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
