import { useMemo, useState, type DragEvent, type ReactElement } from 'react';
import { findModel } from '../../../core/models/catalogue.ts';
import { useCostlyJob } from '../../cost/consent.ts';
import { useUpload } from '../../data/store.ts';
import { progressOf } from '../../mcmc/wording.ts';
import { ViewLayout } from '../../shell/ViewLayout.tsx';
import { useSetting } from '../../state/settings.ts';
import { Control } from '../../ui/Control.tsx';
import { count, decimal, duration } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { DataControls } from './controls/DataControls.tsx';
import { ExportControls } from './controls/ExportControls.tsx';
import { KindInput } from './controls/KindInput.tsx';
import { ModelControls } from './controls/ModelControls.tsx';
import { UnsavedDialog } from './controls/UnsavedDialog.tsx';
import { addRivals, areRivals, isProject, openProject, preview } from './files.ts';
import { Import } from './import/Import.tsx';
import { useMessageMask, useShown } from './names.ts';
import { useRequest, useUnsavedSettings } from './request.ts';
import { Findings } from './results/Findings.tsx';
import { settings } from './settings.ts';
import { EditStatus } from './skills/EditStatus.tsx';
import { useEditScores, useJudge } from './skills/scores.ts';
import { useErrands } from './use-errands.ts';
import { analyse, secondsToFit, sourceFor, type Analysis } from './work.ts';
import './your-data.css';

const SkillModels = onDemand(() => import('./skills/SkillModels.tsx'));

/** Only the researchers' tab speaks of models. */
function outcomeOf({ source, parameters, fit, loaded }: Analysis, technical: boolean): string {
  const { name } = findModel(parameters.model);
  const { correct, students } = source.data;
  const answers = `${count(correct.length, 'answer')} of ${source.name}`;
  if (!fit) return `Applied ${name} from ${loaded?.file.name} to ${answers}.`;
  return technical
    ? `Fitted ${name} to ${answers} in ${duration(fit.seconds)}. Log-likelihood ${decimal(fit.logLikelihood, 1)}. ${fit.chains ? progressOf(fit.chains) : ''}`
    : `From ${answers}, by ${count(students.length, 'student')}.`;
}

export default function YourDataView(): ReactElement {
  const draft = useUpload((store) => store.draft);
  const request = useRequest();
  const { work, seconds } = useMemo(
    () => ({ work: analyse(request), seconds: secondsToFit(request) }),
    [request],
  );
  const judge = useJudge(request.as);
  const rescoring = useEditScores(judge);
  // After an edit, its scores come before the new report.
  const job = useCostlyJob(rescoring.status === 'running' ? null : work, seconds);
  const source = sourceFor(request.from);
  // Results for other settings stay, dimmed. Those of another file would only mislead.
  const analysis = useShown(
    job.value?.source.request.file === source?.request.file ? job.value : undefined,
  );
  const tab = useSetting(settings.tab);
  const mask = useMessageMask();
  useUnsavedSettings();
  const errands = useErrands();
  const [pending, setPending] = useState<{ readonly act: () => void }>();
  const [dragging, setDragging] = useState(false);

  const replacing = (act: () => void): void =>
    useUpload.getState().unsaved ? setPending({ act }) : act();
  function take(files: readonly File[]): void {
    const project = files.find(isProject);
    if (project)
      replacing(() => errands.run('Opening the project', (runner) => openProject(project, runner)));
    else if (files.length > 0) {
      errands.run('Loading', async (runner) => {
        const compares =
          tab === 'mend' && !draft && source && (await areRivals(source, files, runner));
        await (compares ? addRivals(source, files, runner) : preview(files));
      });
    }
  }
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop') take([...event.dataTransfer.files]);
  };

  const results = (
    <>
      <div className="report-status">
        <JobStatus
          job={{ ...job, error: job.error && mask(job.error) }}
          doing={analysis?.found && !job.stale ? 'Testing the model’s forecasts' : 'Fitting'}
        >
          {analysis && outcomeOf(analysis, tab === 'fit')}
        </JobStatus>
        <KindInput value={request.as} />
      </div>
      {(tab === 'mend' || tab === 'skills') && <EditStatus job={rescoring} />}
      {tab === 'mend'
        ? source && (
            <SkillModels
              source={source}
              fitting={judge}
              edited={rescoring.stale ? undefined : rescoring.value?.[0]}
              errands={errands}
            />
          )
        : analysis && (
            <Findings analysis={analysis} stale={job.stale} running={job.status === 'running'} />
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
        kept={settings.hideNames}
        controlsName="Load a file, choose a model or save"
        tabs={!draft && <Control of={settings.tab} look="tabs" />}
        controls={
          <>
            <DataControls source={source} take={take} replacing={replacing} />
            <ModelControls fitting={request.fitting} errands={errands} />
            <ExportControls
              analysis={job.stale ? undefined : analysis}
              source={source}
              errands={errands}
            />
          </>
        }
      >
        {errands.doing && <Notice>{errands.doing}…</Notice>}
        {errands.failure && (
          <Notice tone="error" onDismiss={errands.dismiss}>
            {mask(errands.failure)} Your current work is unchanged.
          </Notice>
        )}
        {draft ? <Import draft={draft} errands={errands} current={results} /> : results}
      </ViewLayout>
      {pending && <UnsavedDialog onDiscard={pending.act} onClose={() => setPending(undefined)} />}
    </div>
  );
}
