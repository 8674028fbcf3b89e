import { ArrowLeft } from 'lucide-react';
import { useCallback, useMemo, useRef, type ReactElement } from 'react';
import { create } from 'zustand';
import type { SkillSummary } from '../../../../core/analysis/report/class-summary.ts';
import { FLAGS, type Flag } from '../../../../core/analysis/report/skill-flags.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { Chip } from '../../../ui/buttons.tsx';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { FlagInput } from '../../../ui/FlagInput.tsx';
import { capitalised, count, list } from '../../../ui/format.ts';
import { matches, SearchInput } from '../../../ui/SearchInput.tsx';
import { sorted, type Sort } from '../../../ui/SortableTable.tsx';
import { Items } from '../curves/Items.tsx';
import { LearningCurve } from '../curves/LearningCurve.tsx';
import { BY_FLAG, ENOUGH, measuresOf, NAME, SkillList } from '../curves/SkillList.tsx';
import { SmallCurves } from '../curves/SmallCurves.tsx';
import { useNamesHidden } from '../names.ts';
import { MendSkill } from '../skills/MendSkill.tsx';
import type { ResultProps } from './use-findings.ts';
import '../curves/curves.css';

/** What is being looked at. It names skills, so it is in no link, and it outlasts the refit after an edit. */
interface Looking {
  readonly file?: string;
  readonly chosen?: string;
  readonly search: string;
  readonly flag?: Flag['kind'];
  readonly sort: Sort;
  readonly split: boolean;
}

const AT_FIRST: Looking = {
  search: '',
  sort: { by: BY_FLAG.label, descending: true },
  split: false,
};
const useLooking = create<Looking>(() => AT_FIRST);

/** Fewer skills are all in sight, and need no search. */
const SEARCHED_FROM = 7;

const has = ({ flags }: SkillSummary, flag: Flag['kind']): boolean =>
  flags.some(({ kind }) => kind === flag);

export function Skills({ analysis: { source, summary, misfits, as } }: ResultProps): ReactElement {
  const file = source.name;
  const looking = useLooking((state) => (state.file === file ? state : AT_FIRST));
  const look = useCallback(
    (change: Partial<Looking>) =>
      useLooking.setState(
        (state) => ({ ...(state.file === file ? state : AT_FIRST), ...change, file }),
        true,
      ),
    [file],
  );
  const back = useRef<HTMLButtonElement>(null);
  const choose = useCallback(
    (chosen?: string) => {
      look({ chosen });
      scrollTo({ top: 0 });
      requestAnimationFrame(() => back.current?.focus({ preventScroll: true }));
    },
    [look],
  );
  const hidden = useNamesHidden();
  const { split, sort } = looking;
  // A group may be one student, under their own name.
  const groups = useMemo(
    () => (split ? summary.groups.map((name, at) => (hidden ? `Group ${at + 1}` : name)) : []),
    [summary.groups, split, hidden],
  );
  const overall = useMemo(() => ({ ...summary.overall, name: 'all skills' }), [summary.overall]);

  const practice = as === 'practice';
  const tallies = FLAGS.map((kind) => ({
    kind,
    skills: summary.skills.filter((skill) => has(skill, kind)).length,
  })).filter(({ skills }) => skills > 0);
  const many = summary.skills.length >= SEARCHED_FROM;
  const flag = tallies.find(({ kind }) => many && kind === looking.flag)?.kind;
  const orders = [BY_FLAG, NAME, ...measuresOf(practice), ENOUGH];
  const found = summary.skills.filter(
    (skill) => !many || (matches(skill.name, looking.search) && (!flag || has(skill, flag))),
  );
  const skills = sorted(found, orders, sort);
  const at = summary.skills.findIndex(({ name }) => name === looking.chosen);
  const chosen = at < 0 ? undefined : summary.skills[at];

  const finder = many && (
    <>
      <SearchInput
        label="Find skills"
        value={looking.search}
        onChange={(search) => look({ search })}
      />
      <ChoiceInput
        label="Sort by"
        choices={orders.map(({ label }) => ({ value: label, label }))}
        value={sort.by}
        onChange={(by) => look({ sort: { by, descending: by !== NAME.label && by !== 'R²' } })}
      />
      <fieldset className="chips" aria-label="Show only skills with this flag">
        {tallies.map(({ kind, skills: flagged }) => (
          <Chip
            key={kind}
            on={kind === flag}
            onClick={() => look({ flag: kind === flag ? undefined : kind })}
          >
            {capitalised(kind)} {flagged}
          </Chip>
        ))}
      </fieldset>
    </>
  );
  const items = (
    <Items
      title={
        chosen
          ? practice
            ? 'Its items'
            : `Items of ${chosen.name}`
          : 'Which items surprise the model?'
      }
      summary={summary}
      skill={at}
    />
  );
  const flagged = summary.skills.filter(({ flags }) => flags.length > 0).length;
  return (
    <div className="stack skills-tab">
      {chosen && (
        <div className="row">
          <button type="button" className="button small" ref={back} onClick={() => choose()}>
            <ArrowLeft /> All skills
          </button>
          <MendSkill skill={chosen.name} />
        </div>
      )}
      <Figures>
        {practice && (
          <LearningCurve
            curves={chosen ?? overall}
            groups={groups}
            controls={
              summary.groups.length > 0 && (
                <FlagInput
                  label="Split by group"
                  value={split}
                  onChange={(next) => look({ split: next })}
                />
              )
            }
          />
        )}
        {(practice || chosen) && items}
        {practice && summary.skills.length > 1 && (
          <SmallCurves
            skills={skills}
            groups={groups}
            chosen={chosen?.name}
            onChoose={choose}
            controls={finder}
            sentence={`${
              flagged === 0
                ? 'No skill has a flag.'
                : `${flagged} of ${count(summary.skills.length, 'skill')} ${flagged === 1 ? 'has' : 'have'} a flag: ${list(tallies.map((tally) => `${tally.kind} (${tally.skills})`))}.`
            } Choose a curve to see its items, or to mend it.`}
          />
        )}
        <SkillList
          skills={skills}
          practice={practice}
          misfit={misfits.length > 0}
          sort={sort}
          onSort={(next) => look({ sort: next })}
          onChoose={choose}
        >
          {!practice && finder && <div className="figure-controls">{finder}</div>}
        </SkillList>
        {!practice && !chosen && items}
      </Figures>
    </div>
  );
}
