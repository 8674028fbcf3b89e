import { useCallback, type ReactElement, type ReactNode } from 'react';
import { argumentsFor } from '../../../../core/data/read/options/flags.ts';
import type { ReadOptions, SourceFile } from '../../../../core/data/read/options/options.ts';
import type { ReadRequest } from '../../../../core/data/read/read-data.ts';
import type { Report } from '../../../../core/runner.ts';
import type { TaskRunner } from '../../../../core/run/tasks.ts';
import { replaceWork, uploadOf, useUpload } from '../../../data/store.ts';
import { useJob } from '../../../state/use-job.ts';
import { Card, Results } from '../../../ui/containers.tsx';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import type { Errands } from '../use-errands.ts';
import { LeftOut } from './LeftOut.tsx';
import { usePrivacy } from './privacy.ts';
import { QuestionForm } from './QuestionForm.tsx';
import { FileChoices, ScoreChoices } from './ReadingChoices.tsx';
import { SheetPreview } from './SheetPreview.tsx';
import { SkillSource } from './SkillSource.tsx';
import { Understood } from './Understood.tsx';
import './import.css';

interface Props {
  readonly draft: ReadRequest;
  readonly errands: Errands;
  /** The current work, which stays on screen if the file cannot be read at all. */
  readonly current: ReactNode;
}

const setDraft = (draft?: ReadRequest): void => useUpload.setState({ draft });

/** On a phone the preview opens out of sight, below the controls. */
const takeFocus = (heading: HTMLElement | null): void => heading?.focus();

/** The preview of a file: what was understood, and the means to correct it, before any fit. */
export function Import({ draft, errands, current }: Props): ReactElement {
  const { upload, unsaved, loaded } = useUpload();
  const job = useJob(
    useCallback(
      async (runner: TaskRunner, report: Report) => ({
        file: draft.file,
        result: await runner.run('readData', draft, report),
      }),
      [draft],
    ),
  );
  const result = job.value?.file === draft.file ? job.value.result : undefined;
  const reading = job.stale || result?.question ? undefined : result;
  const privacy = usePrivacy(result);
  const { file, qMatrix, options = {} } = draft;
  const correct = (change: ReadOptions): void =>
    setDraft({ file, qMatrix, options: { ...options, ...change } });
  const setQ = (q?: SourceFile): void =>
    setDraft({ file, qMatrix: q, options: { ...options, skipSkills: undefined } });
  const isCorrected = argumentsFor(options).length > 0;

  if (job.status === 'failed' && !result) {
    return (
      <>
        <Notice tone="error" onDismiss={() => setDraft()}>
          {draft.file.name} could not be read. {privacy.mask(job.error ?? '')} Your current work is
          unchanged.
        </Notice>
        {current}
      </>
    );
  }

  function accept(): void {
    if (draft === upload?.request) setDraft();
    else if (reading) replaceWork({ upload: uploadOf(draft, reading), loaded, unsaved: true });
  }

  return (
    <div className="stack import">
      <div className="import-head">
        <h2 ref={takeFocus} tabIndex={-1}>
          Check how {draft.file.name} was read
        </h2>
        <div className="row">
          {isCorrected && (
            <button type="button" className="button" onClick={() => setDraft({ file, qMatrix })}>
              Undo all corrections
            </button>
          )}
          <button type="button" className="button" onClick={() => setDraft()}>
            Go back
          </button>
          <button type="button" className="button primary" disabled={!reading} onClick={accept}>
            Analyse these answers
          </button>
        </div>
      </div>
      {job.status !== 'done' && (
        <JobStatus job={{ ...job, error: job.error && privacy.mask(job.error) }} doing="Reading" />
      )}
      {unsaved && upload && upload.request.file !== draft.file && (
        <Notice tone="warning">
          Analysing replaces your work on {upload.name}, which is not saved.
        </Notice>
      )}
      {result?.question && job.status !== 'failed' && (
        <QuestionForm
          key={result.question.message}
          {...{ question: result.question, options, privacy, correct }}
          removeQ={() => setQ()}
        />
      )}
      {result && !result.question && (
        <Results stale={job.stale}>
          {result.warnings.map((warning) => (
            <Notice key={warning} tone="warning">
              {privacy.mask(warning)}
            </Notice>
          ))}
          <Card title="What was understood">
            <Understood reading={result} />
          </Card>
        </Results>
      )}
      {result && (
        <>
          <Card title="The sheet">
            <p className="muted">
              Each column and row is marked with its use, which you can change. What is grey is not
              read.
            </p>
            <SheetPreview
              key={result.columns.join()}
              {...{ seen: result, options, correct, privacy }}
              question={result.question}
            />
          </Card>
          <Card title="Corrections">
            <div className="reading-choices">
              <ScoreChoices
                {...{ seen: result, options, correct }}
                isAsking={result.question?.option === 'passMark'}
              />
              <LeftOut
                {...{ seen: result, options, correct }}
                data={result.question ? undefined : result.data}
                hidden={privacy.hidden}
              />
              <FileChoices {...{ seen: result, options, correct }} />
            </div>
          </Card>
          <Card title="Skills">
            <SkillSource
              qMatrix={qMatrix}
              reading={result.question ? undefined : result}
              errands={errands}
              onChange={setQ}
            />
          </Card>
        </>
      )}
    </div>
  );
}
