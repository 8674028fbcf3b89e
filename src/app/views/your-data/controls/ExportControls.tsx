import { Download, Save } from 'lucide-react';
import type { ReactElement } from 'react';
import { useUpload } from '../../../data/store.ts';
import { Fold, Group } from '../../../ui/containers.tsx';
import { CopyField } from '../../../ui/CopyField.tsx';
import { commandFor } from '../command.ts';
import { CSV_EXPORTS, saveCsv, saveProject, saveSource } from '../exports.ts';
import type { Errands } from '../use-errands.ts';
import type { Analysis, Finished } from '../work.ts';

interface Props {
  /** Absent while the results are out of date. */
  readonly analysis?: Analysis;
  readonly errands: Errands;
}

function Command({
  analysis: { source, settings, loaded },
}: {
  readonly analysis: Analysis;
}): ReactElement {
  const { file, qMatrix } = source.request;
  return (
    <>
      <CopyField label="Command" text={commandFor(source.request, settings, loaded?.file.name)} />
      <p className="muted">Run it in a folder that holds:</p>
      <div className="row">
        {[file, qMatrix ?? [], loaded?.file ?? []].flat().map((needed, i) => (
          <button key={i} type="button" className="button small" onClick={() => saveSource(needed)}>
            <Download /> {needed.name}
          </button>
        ))}
      </div>
    </>
  );
}

export function ExportControls({ analysis, errands }: Props): ReactElement {
  const { upload, unsaved } = useUpload();
  const finished: Finished | undefined = analysis?.summary && {
    ...analysis,
    summary: analysis.summary,
  };
  const source = upload ?? analysis?.source;
  return (
    <Group title="Take it away">
      <div className="exports">
        {CSV_EXPORTS.map((kind) => (
          <button
            key={kind.label}
            type="button"
            className="button small"
            title={kind.hint}
            disabled={!finished}
            onClick={() =>
              finished &&
              errands.run('Writing the file', (runner) => saveCsv(kind, finished, runner))
            }
          >
            <Download /> {kind.label}
          </button>
        ))}
      </div>
      <button
        type="button"
        className="button"
        disabled={!source}
        onClick={() =>
          source && errands.run('Saving the project', (runner) => saveProject(source, runner))
        }
      >
        <Save /> Save project {unsaved && <span className="muted">(unsaved)</span>}
      </button>
      <Fold title="Repeat on the command line">{analysis && <Command analysis={analysis} />}</Fold>
    </Group>
  );
}
