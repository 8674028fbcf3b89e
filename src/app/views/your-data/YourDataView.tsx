import { useMemo, useState, type DragEvent, type ReactElement } from 'react';
import { findModel } from '../../../core/models/catalogue.ts';
import { useCostlyJob } from '../../cost/consent.ts';
import { useUpload } from '../../data/store.ts';
import { useSampling } from '../../mcmc/fields.ts';
import { progressOf } from '../../mcmc/wording.ts';
import { ViewLayout } from '../../shell/ViewLayout.tsx';
import { useSettings } from '../../state/settings.ts';
import { Control } from '../../ui/Control.tsx';
import { count, decimal, duration } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { DataControls } from './controls/DataControls.tsx';
import { ExportControls } from './controls/ExportControls.tsx';
import { ModelControls } from './controls/ModelControls.tsx';
import { UnsavedDialog } from './controls/UnsavedDialog.tsx';
import { isProject, openProject, preview } from './files.ts';
import { fitSettingsOf } from './fit-settings.ts';
import { Import } from './import/Import.tsx';
import { Findings } from './results/Findings.tsx';
import { settings } from './settings.ts';
import { useErrands } from './use-errands.ts';
import { analyse, secondsToFit, type Analysis } from './work.ts';
import './your-data.css';

const { model, switches, mle, limits, seed, method, chains, burnIn, converge, draws, priors } =
  settings;
// Apart from the rest, so that moving the threshold or changing the tab starts no fit.
const FIT_SETTINGS = { model, switches, mle, limits, seed };
const SAMPLING = { method, chains, burnIn, converge, draws, priors };

function outcomeOf({ source, parameters, fit, loaded }: Analysis): string {
  const { name } = findModel(parameters.model);
  const answers = `${count(source.data.correct.length, 'answer')} of ${source.name}`;
  return fit
    ? `Fitted ${name} to ${answers} in ${duration(fit.seconds)}. Log-likelihood ${decimal(fit.logLikelihood, 1)}. ${fit.chains ? progressOf(fit.chains) : ''}`
    : `Applied ${name} from ${loaded?.file.name} to ${answers}.`;
}

export default function YourDataView(): ReactElement {
  const { upload, draft, loaded } = useUpload();
  const values = useSettings(FIT_SETTINGS);
  const sampling = useSampling(SAMPLING, findModel(values.model));
  const fitting = useMemo(() => fitSettingsOf(values, sampling), [values, sampling]);
  const { work, seconds } = useMemo(
    () => ({
      work: analyse(upload, fitting, loaded),
      seconds: loaded ? 0 : secondsToFit(upload, fitting),
    }),
    [upload, fitting, loaded],
  );
  const job = useCostlyJob(work, seconds);
  const errands = useErrands();
  const [pending, setPending] = useState<{ readonly act: () => void }>();
  const [dragging, setDragging] = useState(false);

  const replacing = (act: () => void): void =>
    useUpload.getState().unsaved ? setPending({ act }) : act();
  function take(files: readonly File[]): void {
    const project = files.find(isProject);
    if (project)
      replacing(() => errands.run('Opening the project', (runner) => openProject(project, runner)));
    else if (files.length > 0) errands.run('Loading', () => preview(files));
  }
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop') take([...event.dataTransfer.files]);
  };

  const results = (
    <>
      <JobStatus
        job={job}
        doing={job.value?.summary && !job.stale ? 'Scoring held-out answers' : 'Fitting'}
      >
        {job.value && outcomeOf(job.value)}
      </JobStatus>
      {job.value && (
        <Findings analysis={job.value} stale={job.stale} running={job.status === 'running'} />
      )}
    </>
  );
  return (
    <div
      className="your-data"
      data-dragging={dragging}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <ViewLayout
        question="What does my class know?"
        settings={settings}
        controlsName="Load a file, choose a model or save"
        tabs={!draft && <Control of={settings.tab} look="tabs" />}
        controls={
          <>
            <DataControls
              source={upload ?? (job.stale ? undefined : job.value?.source)}
              take={take}
              replacing={replacing}
            />
            <ModelControls fitting={fitting} errands={errands} />
            <ExportControls analysis={job.stale ? undefined : job.value} errands={errands} />
          </>
        }
      >
        {errands.doing && <Notice>{errands.doing}…</Notice>}
        {errands.failure && (
          <Notice tone="error" onDismiss={errands.dismiss}>
            {errands.failure} Your current work is unchanged.
          </Notice>
        )}
        {draft ? <Import draft={draft} errands={errands} current={results} /> : results}
      </ViewLayout>
      {pending && <UnsavedDialog onDiscard={pending.act} onClose={() => setPending(undefined)} />}
    </div>
  );
}
