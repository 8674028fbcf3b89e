/** Folds out and predictions in, for a model that is trained elsewhere. The files stay in memory. */
import { Download, Upload, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { checkFileSize } from '../../../../core/data/read/sheet/limits.ts';
import type { SourceFile } from '../../../../core/data/read/options/options.ts';
import type { Work } from '../../../../worker/job.ts';
import { useJob } from '../../../state/use-job.ts';
import { IconButton } from '../../../ui/buttons.tsx';
import { Fold } from '../../../ui/containers.tsx';
import { download } from '../../../ui/download.ts';
import { FileButton } from '../../../ui/FileButton.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { useTrial } from './use-trial.ts';
import { answersOf, type Trial } from './work.ts';
import './compare.css';

export const useImported = create<readonly SourceFile[]>(() => []);

function removeFile(name: string): void {
  useImported.setState((files) => files.filter((file) => file.name !== name), true);
}

/** A file takes the place of an earlier one of the same name, so that it can be corrected. */
async function addFile(file: File): Promise<void> {
  const { name } = file;
  checkFileSize(name, file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  removeFile(name);
  useImported.setState((files) => [...files, { name, bytes }], true);
}

const saveFolds =
  (trial: Trial): Work<void> =>
  async (runner) => {
    const data = await answersOf(trial, runner);
    const { foldOf } = await runner.run('splitAnswers', { ...trial.split, data });
    download('folds.csv', await runner.run('writeFolds', { data, foldOf }));
  };

export function Exchange({ source }: Pick<Trial, 'source'>): ReactElement {
  const trial = useTrial(source);
  const files = useImported();
  const [errand, setErrand] = useState<{ readonly work: Work<unknown> }>();
  const { status, error } = useJob(errand?.work ?? null);
  return (
    <Fold id="exchange" title="A model trained elsewhere">
      <p className="muted">
        Save the folds. For each fold, train on the other rows, and put the chance of a right answer
        in a new column, <code>prediction</code>. Then load that file.
      </p>
      <div className="row">
        <button
          type="button"
          className="button small"
          disabled={status === 'running'}
          onClick={() => setErrand({ work: saveFolds(trial) })}
        >
          <Download /> Save the folds
        </button>
        <FileButton
          label="Predictions file"
          accept=".csv,.tsv,.txt,.xlsx"
          multiple
          onFiles={(chosen) => setErrand({ work: () => Promise.all(chosen.map(addFile)) })}
        >
          <Upload /> Load predictions
        </FileButton>
      </div>
      {error && <Notice tone="error">{error}</Notice>}
      {files.map(({ name }) => (
        <div key={name} className="imported-file">
          {name}
          <IconButton label={`Remove ${name}`} onClick={() => removeFile(name)}>
            <X />
          </IconButton>
        </div>
      ))}
    </Fold>
  );
}
