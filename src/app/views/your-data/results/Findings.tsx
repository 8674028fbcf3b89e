import { useMemo, type ReactElement, type ReactNode } from 'react';
import { findModel } from '../../../../core/models/catalogue.ts';
import { changeSetting, useSetting } from '../../../state/settings.ts';
import { Results } from '../../../ui/containers.tsx';
import { Lockable } from '../../../ui/Control.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { NextSteps } from '../class/NextSteps.tsx';
import { Questions } from '../class/Questions.tsx';
import { Paper, PrintTab } from '../print/Paper.tsx';
import { usePrinting } from '../print/use-printing.ts';
import { AUTOMATIC, settings } from '../settings.ts';
import { finishedOf, type Analysis } from '../work.ts';
import { BetterModel } from './BetterModel.tsx';
import { Mastery } from './Mastery.tsx';
import { Research } from './Research.tsx';
import { Skills } from './Skills.tsx';
import { useJudged } from './use-findings.ts';

interface Props {
  readonly analysis: Analysis;
  readonly stale: boolean;
  readonly running: boolean;
}

function NoMastery({ analysis: { parameters, loaded } }: Pick<Props, 'analysis'>): ReactElement {
  return (
    <Notice>
      {findModel(parameters.model).name} does not track whether a skill is known, so it gives no
      verdicts.
      {!loaded && (
        <Lockable of={settings.model}>
          <button
            type="button"
            className="text-button"
            onClick={() => changeSetting(settings.model, AUTOMATIC)}
          >
            Use the usual model
          </button>
        </Lockable>
      )}
    </Notice>
  );
}

export function Findings({ analysis, stale, running }: Props): ReactElement {
  const tab = useSetting(settings.tab);
  const printing = usePrinting();
  const finished = useMemo(() => finishedOf(analysis), [analysis]);
  const judged = useJudged(finished);

  function content(): ReactNode {
    if (tab === 'fit') return <Research analysis={analysis} running={running} />;
    if (!finished) return <Notice>This part appears once the fit is finished.</Notice>;
    if (tab === 'skills') return <Skills analysis={finished} />;
    if (!judged) {
      return (
        <>
          <NoMastery analysis={analysis} />
          {tab === 'class' && <Questions items={finished.assessment.items} />}
        </>
      );
    }
    const props = { analysis: finished, judged };
    if (tab === 'report') return <PrintTab {...props} stale={stale} />;
    if (printing) return <Paper {...props} />;
    return tab === 'class' ? <NextSteps {...props} stale={stale} /> : <Mastery {...props} />;
  }
  return (
    <Results stale={stale}>
      <BetterModel
        analysis={analysis}
        busy={stale || running}
        hidden={printing || tab === 'report'}
      />
      {content()}
    </Results>
  );
}
