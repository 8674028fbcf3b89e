import type { ReactElement, ReactNode } from 'react';
import { usesSkills } from '../../../core/analysis/skills/models.ts';
import type { Model } from '../../../core/models/base/model.ts';
import { Terms } from '../../glossary/Term.tsx';
import { Posterior } from '../../mcmc/Posterior.tsx';
import { SamplingControls } from '../../mcmc/SamplingControls.tsx';
import { progressOf } from '../../mcmc/wording.ts';
import { ViewLayout } from '../../shell/ViewLayout.tsx';
import { useSimulatedClass } from '../../simulation/request.ts';
import { SimulationControls } from '../../simulation/SimulationControls.tsx';
import { useMayChange } from '../../state/access.ts';
import { changeSetting, useSetting } from '../../state/settings.ts';
import { ChoiceInput } from '../../ui/ChoiceInput.tsx';
import { Fold, Results } from '../../ui/containers.tsx';
import { Control, Lockable } from '../../ui/Control.tsx';
import { count, duration } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Presets } from '../../ui/Presets.tsx';
import { Estimates } from './Estimates.tsx';
import { Mastery } from './Mastery.tsx';
import { PlateDiagram } from './PlateDiagram.tsx';
import { PRESETS, settings } from './settings.ts';
import { useRecoveries, type Recoveries } from './use-recovery.ts';
import type { Recovery } from './work.ts';
import { WrongQ } from './wrong-q/WrongQ.tsx';

const TERMS = {
  estimates: ['fit', 'interval', 'RMSE', 'majority class', 'Q-matrix'],
  chains: ['MCMC', 'chain', 'burn-in', 'R-hat', 'MC error', 'posterior'],
  mastery: ['mastery', 'hidden state', 'ceiling', 'RMSE', 'proficiency'],
  diagram: ['proficiency', 'discrimination', 'difficulty', 'DINA', 'NIDA'],
  'wrong-q': ['Q-matrix', 'fit', 'interval', 'RMSE'],
};

const tabsOf = (model: Model): typeof settings.tab.choices =>
  settings.tab.choices.filter(
    ({ value }) =>
      value === 'estimates' ||
      (value === 'wrong-q' ? usesSkills(model) : model.sample !== undefined),
  );

function outcomeOf({ answers, fit }: Recovery): string {
  return `Fitted ${count(answers, 'simulated answer')} in ${duration(fit.seconds)}. ${fit.chains ? progressOf(fit.chains) : ''}`;
}

function Chains({ point, posterior }: Recoveries): ReactNode {
  const mayChange = useMayChange();
  if (!posterior) {
    return (
      <Notice>
        The best fit is one point, so it has no chains.{' '}
        <button
          type="button"
          className="button small"
          disabled={!mayChange(settings.method)}
          onClick={() => changeSetting(settings.method, 'mcmc')}
        >
          Run MCMC
        </button>
      </Notice>
    );
  }
  const { value, stale, status } = posterior;
  const em = point.value?.request === value?.request ? point.value?.fitted : undefined;
  return (
    value && (
      <Results stale={stale}>
        <Posterior
          settings={settings}
          fit={value.fit}
          truth={value.truth}
          em={em}
          stopped={status !== 'running'}
        />
      </Results>
    )
  );
}

export default function RecoverView(): ReactElement {
  const simulated = useSimulatedClass(settings);
  const { model, request } = simulated;
  const recoveries = useRecoveries(simulated);
  const { point, posterior, active, best } = recoveries;
  const chosenTab = useSetting(settings.tab);
  const tabs = tabsOf(model);
  const tab = tabs.some(({ value }) => value === chosenTab) ? chosenTab : 'estimates';
  const standIn =
    active !== best && point.status === 'done' && (tab === 'estimates' || tab === 'mastery');
  const sampling = standIn
    ? active.offer
      ? 'This is the best fit. MCMC'
      : 'Showing the best fit while the chains run'
    : 'Sampling';
  return (
    <ViewLayout
      question="If I know the truth, does the fit find it?"
      settings={settings}
      tabs={
        tabs.length > 1 && (
          <Lockable of={settings.tab}>
            <ChoiceInput
              label={settings.tab.label}
              look="tabs"
              choices={tabs}
              value={tab}
              onChange={(next) => changeSetting(settings.tab, next)}
            />
          </Lockable>
        )
      }
      controls={
        <>
          <Presets settings={settings} presets={PRESETS} />
          <SimulationControls settings={settings} simulated={simulated} />
          <Fold id="fitting" title="Fitting">
            <SamplingControls settings={settings} model={model} />
            {!posterior && <Control of={settings.mle} />}
          </Fold>
        </>
      }
    >
      {tab === 'wrong-q' ? (
        <WrongQ simulated={simulated} />
      ) : (
        <JobStatus job={active} doing={active === point ? 'Simulating and fitting' : sampling}>
          {active.value && outcomeOf(active.value)}
        </JobStatus>
      )}
      {standIn && (active.status === 'cancelled' || active.status === 'failed') && (
        <Notice>The chains did not finish, so this is the best fit.</Notice>
      )}
      {tab === 'estimates' && best.value && (
        <Results stale={best.stale}>
          <Estimates recovery={best.value} />
        </Results>
      )}
      {tab === 'chains' && <Chains {...recoveries} />}
      {tab === 'mastery' && (
        <Mastery model={model} q={request.q} recovery={best.stale ? undefined : best.value} />
      )}
      {tab === 'diagram' && <PlateDiagram model={model} request={request} />}
      {active.status === 'done' &&
        tab !== 'diagram' &&
        tab !== 'wrong-q' &&
        active.value?.fit.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
      <Terms of={TERMS[tab]} />
    </ViewLayout>
  );
}
