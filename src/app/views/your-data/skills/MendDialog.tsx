import { useMemo, useState, type FormEvent, type ReactElement } from 'react';
import {
  applyChange,
  describeChange,
  freshSkill,
  type Change,
} from '../../../../core/analysis/skills/changes.ts';
import { itemsBySkill, SKILL_JOINER } from '../../../../core/data/qmatrix.ts';
import { isBlank } from '../../../../core/data/read/cells/cells.ts';
import { quoted, quotedList } from '../../../../core/text/wording.ts';
import { editSkills } from '../../../data/skill-edits.ts';
import type { Upload } from '../../../data/store.ts';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { count } from '../../../ui/format.ts';
import { matches, SearchInput } from '../../../ui/SearchInput.tsx';

export const VERBS = { split: 'Split', merge: 'Merge', retag: 'Retag' } as const;
const MOST_LISTED = 200;

interface PickerProps {
  readonly items: readonly string[];
  readonly ticked: ReadonlySet<string>;
  readonly onChange: (ticked: ReadonlySet<string>) => void;
}

function ItemPicker({ items, ticked, onChange }: PickerProps): ReactElement {
  const [search, setSearch] = useState('');
  const found = items.filter((item) => matches(item, search));
  const tick = (some: readonly string[], on: boolean): void =>
    onChange(
      new Set(on ? [...ticked, ...some] : [...ticked].filter((item) => !some.includes(item))),
    );
  const all = found.every((item) => ticked.has(item));
  return (
    <>
      <div className="row">
        <SearchInput label="Find items" value={search} onChange={setSearch} />
        <button type="button" className="button small" onClick={() => tick(found, !all)}>
          {all ? 'Untick' : 'Tick'} all {found.length.toLocaleString('en')}
        </button>
      </div>
      <fieldset className="item-picker" aria-label="The items that leave">
        {found.slice(0, MOST_LISTED).map((item) => (
          <label key={item}>
            <input
              type="checkbox"
              checked={ticked.has(item)}
              onChange={({ target }) => tick([item], target.checked)}
            />
            {item}
          </label>
        ))}
        {found.length > MOST_LISTED && (
          <p className="muted">Search for the other {count(found.length - MOST_LISTED, 'item')}.</p>
        )}
      </fieldset>
    </>
  );
}

interface Props {
  readonly source: Upload;
  readonly skill: string;
  readonly kind: Change['kind'];
  readonly onClose: () => void;
}

export function MendDialog({ source, skill, kind, onClose }: Props): ReactElement {
  const { q } = source.data;
  const own = useMemo(
    () => itemsBySkill(q)[q.skills.indexOf(skill)].map((j) => q.items[j]),
    [q, skill],
  );
  const others = q.skills.filter((name) => name !== skill);
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [other, setOther] = useState(others[0]);
  const [typed, setTyped] = useState<string>();
  const name = typed ?? freshSkill(q, kind === 'merge' ? `${skill} + ${other}` : skill);
  const [into, items] = [name.trim(), own.filter((item) => ticked.has(item))];

  function fault(): string | undefined {
    if (kind !== 'merge' && items.length === 0)
      return `Tick the items that leave ${quoted(skill)}.`;
    if (kind === 'retag') return undefined;
    if (kind === 'split' && items.length === own.length) return 'Leave at least one item.';
    if (isBlank(into) || into.includes(SKILL_JOINER))
      return `Give the skill a name, without “${SKILL_JOINER}”.`;
    const isFree = !q.skills.includes(into) || (kind === 'merge' && [skill, other].includes(into));
    return isFree ? undefined : `There is a skill ${quoted(into)} already.`;
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (fault()) return;
    // A retag is a split into a skill that exists.
    const change: Change =
      kind === 'merge'
        ? { kind, skills: [skill, other], into }
        : { kind: 'split', skill, items, into: kind === 'retag' ? other : into };
    const label =
      kind === 'retag'
        ? `Move ${quotedList(items)} from ${quoted(skill)} to ${quoted(other)}`
        : describeChange(change);
    onClose();
    editSkills(source, applyChange(q, change), label);
  }
  return (
    <Dialog title={`${VERBS[kind]} ${skill}`} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        {kind !== 'merge' && <ItemPicker items={own} ticked={ticked} onChange={setTicked} />}
        {kind !== 'split' && (
          <ChoiceInput
            label={kind === 'merge' ? 'With' : 'Move them to'}
            look="list"
            choices={others.map((value) => ({ value, label: value }))}
            value={other}
            onChange={setOther}
          />
        )}
        {kind !== 'retag' && (
          <label className="skill-name">
            Name of the new skill
            <input type="text" value={name} onChange={({ target }) => setTyped(target.value)} />
          </label>
        )}
        <div className="row">
          <button type="submit" className="button primary" disabled={fault() !== undefined}>
            {VERBS[kind]}
          </button>
          <output className="muted">{fault()}</output>
        </div>
      </form>
    </Dialog>
  );
}
