import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { findModel } from '../../../../core/models/catalogue.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { useSetting } from '../../../state/settings.ts';
import { Card } from '../../../ui/containers.tsx';
import { CopyField } from '../../../ui/CopyField.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { CompareLink, Misfits } from '../class/Misfits.tsx';
import { commandFor } from '../command.ts';
import { saveSource } from '../exports.ts';
import { useNamesHidden } from '../names.ts';
import { settings as view } from '../settings.ts';
import type { Analysis } from '../work.ts';
import { Accuracy } from './Accuracy.tsx';
import { Parameters } from './Parameters.tsx';

function Command({ source, settings, loaded, as, found }: Analysis): ReactElement {
  const threshold = useSetting(view.threshold);
  const command = commandFor(source.request, settings, loaded?.file.name);
  const { file, qMatrix } = source.request;
  if (useNamesHidden()) {
    return (
      <p className="muted">The command and its files may hold names, so they are hidden too.</p>
    );
  }
  return (
    <>
      <CopyField label="Command" text={command} />
      {!loaded && Boolean(found?.assessment.skills.length) && (
        <CopyField
          label="The same report"
          text={`${command.replace(' fit ', ' report ')} --as ${as} --threshold ${threshold}`}
        />
      )}
      <div className="row">
        <p className="muted">Run it in a folder that holds:</p>
        {[file, qMatrix ?? [], loaded?.file ?? []].flat().map((needed, i) => (
          <button key={i} type="button" className="button small" onClick={() => saveSource(needed)}>
            <Download /> {needed.name}
          </button>
        ))}
      </div>
    </>
  );
}

interface Props {
  readonly analysis: Analysis;
  readonly running: boolean;
}

/** The model behind the report. During MCMC it shows the posterior so far. */
export function Research({ analysis, running }: Props): ReactElement {
  const { name, card } = findModel(analysis.parameters.model);
  const { misfits = [], warnings = [] } = analysis.found ?? {};
  return (
    <>
      {misfits.length > 0 && (
        <Notice tone="warning">
          <Misfits misfits={misfits} /> The intervals assume that the model is right, so they may be
          too narrow.
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <Figures>
        <Parameters analysis={analysis}>
          <Accuracy analysis={analysis} running={running} />
        </Parameters>
        <Card title={`The model: ${name}`}>
          <p>
            {card.idea} <CompareLink analysis={analysis} />
          </p>
          <Command {...analysis} />
        </Card>
      </Figures>
    </>
  );
}
