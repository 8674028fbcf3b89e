import { useMemo, type ReactElement } from 'react';
import { parseVariant, writeVariant } from '../../../../core/analysis/evaluation/variants.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { useSimulatedClass } from '../../../simulation/request.ts';
import { SimulationControls } from '../../../simulation/SimulationControls.tsx';
import { useSetting } from '../../../state/settings.ts';
import { Group, Results } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { Presets } from '../../../ui/Presets.tsx';
import { ComparisonStatus } from '../compare/ComparisonStatus.tsx';
import { SplitControls } from '../compare/controls.tsx';
import { ScoreTable } from '../compare/ScoreTable.tsx';
import { useComparison, useTrial } from '../compare/use-trial.ts';
import { compare, type Standings } from '../compare/work.ts';
import { ingredientClass, settings } from '../settings.ts';
import { SourceInput, useChosenUpload } from '../source.tsx';
import { Gains } from './Gains.tsx';
import { LADDER, rungsUpTo } from './ladder.ts';

const CASES = Object.entries({
  'BKT+ is true': ingredientClass.model.default,
  'Plain KT is true': 'kt',
  'Students forget': 'kt:forgetting=on',
  'Nobody learns': 'irt-1pl',
}).map(([label, variant]) => ({ label, values: { ...parseVariant(variant), truth: [] } }));

export function IngredientsControls(): ReactElement {
  const simulated = useSimulatedClass(ingredientClass);
  const upload = useChosenUpload();
  return (
    <>
      <Group title="From plain KT">
        <Control of={settings.added} />
        <SplitControls />
      </Group>
      <Group title="The answers">
        <SourceInput />
        {upload ? (
          <Control of={settings.seed} />
        ) : (
          <Presets settings={ingredientClass} presets={CASES} />
        )}
      </Group>
      {!upload && <SimulationControls settings={ingredientClass} simulated={simulated} />}
    </>
  );
}

function Ladder({ scored }: Pick<Standings, 'scored'>): ReactElement | null {
  const rungs = useMemo(() => {
    const rows = LADDER.map(({ choice }) => scored.find(({ id }) => id === writeVariant(choice)));
    // A gain needs the rung below, so the ladder ends at the first that has no score.
    const end = [...rows, undefined].indexOf(undefined);
    return rows
      .slice(0, end)
      .flatMap((row, at) =>
        row ? { ...row, name: LADDER[at].label, phrase: LADDER[at].phrase } : [],
      );
  }, [scored]);
  if (rungs.length === 0) return null;
  return (
    <Figures>
      <Gains rungs={rungs} />
      <section className="card figure" data-figure="ingredients">
        <h2>The ingredients</h2>
        <dl className="ingredients">
          {LADDER.map(({ label, meaning }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <p className="muted">
          Each gain is on top of those above it, so it could differ in another order.
        </p>
      </section>
      <ScoreTable rows={rungs} />
    </Figures>
  );
}

export function IngredientsResults(): ReactElement {
  const { request } = useSimulatedClass(ingredientClass);
  const trial = useTrial(useChosenUpload()?.data ?? request);
  const added = useSetting(settings.added);
  const models = useMemo(() => rungsUpTo(added).map(({ choice }) => choice), [added]);
  const work = useMemo(() => compare(trial, models), [trial, models]);
  const job = useComparison(trial, models, work);
  return (
    <>
      <ComparisonStatus job={job} models={models.length} />
      {job.value && (
        <Results stale={job.stale}>
          <Ladder scored={job.value.scored} />
        </Results>
      )}
    </>
  );
}
