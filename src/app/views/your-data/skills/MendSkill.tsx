import { useState, type ReactElement } from 'react';
import type { Change } from '../../../../core/analysis/skills/changes.ts';
import { SKILL_JOINER } from '../../../../core/data/qmatrix.ts';
import { useUpload, type Upload } from '../../../data/store.ts';
import { useSetting } from '../../../state/settings.ts';
import { settings } from '../settings.ts';
import { sourceFor } from '../work.ts';
import { MendDialog, VERBS } from './MendDialog.tsx';

function Buttons({
  source,
  skill,
  named,
}: {
  source: Upload;
  skill: string;
  named: boolean;
}): ReactElement | null {
  const [kind, setKind] = useState<Change['kind']>();
  const { skills, skillsOf } = source.data.q;
  const k = skills.indexOf(skill);
  if (k < 0) return null;
  const possible = {
    split: skillsOf.filter((row) => row.includes(k)).length > 1,
    merge: skills.length > 1,
    retag: skills.length > 1,
  };
  return (
    <div className="row">
      {named && <span>{skill}</span>}
      {(['split', 'merge', 'retag'] as const).map((own) => (
        <button
          key={own}
          type="button"
          className="button small"
          disabled={!possible[own]}
          onClick={() => setKind(own)}
        >
          {VERBS[own]}…
        </button>
      ))}
      {kind && <MendDialog {...{ source, skill, kind }} onClose={() => setKind(undefined)} />}
    </div>
  );
}

/** Split, merge and retag, for one skill or for each of a set. */
export function MendSkill({ skill }: { readonly skill: string }): ReactElement[] {
  // An analysis may be out of date, and may hold aliases, so the data come from the store.
  const [upload, example] = [useUpload((store) => store.upload), useSetting(settings.example)];
  const source = sourceFor(upload ?? example);
  const skills = skill.split(SKILL_JOINER);
  return source
    ? skills.map((own) => (
        <Buttons key={own} source={source} skill={own} named={skills.length > 1} />
      ))
    : [];
}
