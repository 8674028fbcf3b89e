import { Download, Save } from 'lucide-react';
import type { ReactElement } from 'react';
import { useUpload, type Upload } from '../../../data/store.ts';
import { Group } from '../../../ui/containers.tsx';
import { CSV_EXPORTS, saveCsv, saveProject, saveWorkbook } from '../exports.ts';
import type { Errands } from '../use-errands.ts';
import { finishedOf, type Analysis } from '../work.ts';

interface Props {
  /** Absent while the results are out of date. */
  readonly analysis?: Analysis;
  /** With the real names, which the project file keeps. */
  readonly source?: Upload;
  readonly errands: Errands;
}

export function ExportControls({ analysis, source, errands }: Props): ReactElement {
  const unsaved = useUpload((store) => store.unsaved);
  const finished = analysis && finishedOf(analysis);
  return (
    <Group title="Take it away">
      {finished?.assessment.skills.length !== 0 && (
        <button
          type="button"
          className="button"
          title="Every table of the report, for Excel."
          disabled={!finished}
          onClick={() =>
            finished &&
            errands.run('Writing the workbook', (runner) => saveWorkbook(finished, runner))
          }
        >
          <Download /> Workbook
        </button>
      )}
      <div className="exports">
        {CSV_EXPORTS.filter(({ offered }) => !finished || (offered?.(finished) ?? true)).map(
          (kind) => (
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
          ),
        )}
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
    </Group>
  );
}
