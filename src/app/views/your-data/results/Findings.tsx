import { useMemo, type ReactElement } from 'react';
import { Figures } from '../../../plot/Figure.tsx';
import { useSetting } from '../../../state/settings.ts';
import { Results } from '../../../ui/containers.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { useShownNames } from '../names.ts';
import { settings } from '../settings.ts';
import type { Analysis } from '../work.ts';
import { Accuracy } from './Accuracy.tsx';
import { Headline } from './Headline.tsx';
import { Mastery } from './Mastery.tsx';
import { Parameters } from './Parameters.tsx';
import { Report } from './Report.tsx';
import { Skills } from './Skills.tsx';

interface Props {
  readonly analysis: Analysis;
  readonly stale: boolean;
  readonly running: boolean;
}

export function Findings({ analysis, stale, running }: Props): ReactElement {
  const tab = useSetting(settings.tab);
  const { source, fit, summary } = analysis;
  const { mask } = useShownNames(source.data.students);
  const finished = useMemo(() => summary && { ...analysis, summary }, [analysis, summary]);
  const warnings = new Set(
    summary && !stale ? [...(fit?.warnings ?? []), ...summary.prediction.notices] : [],
  );
  return (
    <Results stale={stale}>
      {tab === 'fit' && (
        <>
          {finished && <Headline analysis={finished} />}
          <Figures>
            <Parameters analysis={analysis}>
              <Accuracy analysis={analysis} running={running} />
            </Parameters>
          </Figures>
        </>
      )}
      {tab !== 'fit' && !finished && <Notice>This part appears once the fit is finished.</Notice>}
      {tab === 'mastery' && finished && <Mastery analysis={finished} />}
      {tab === 'skills' && finished && <Skills analysis={finished} />}
      {tab === 'report' && finished && (
        <Report analysis={finished} stale={stale} running={running} />
      )}
      {[...warnings].map((warning) => (
        <Notice key={warning} tone="warning">
          {mask(warning)}
        </Notice>
      ))}
    </Results>
  );
}
