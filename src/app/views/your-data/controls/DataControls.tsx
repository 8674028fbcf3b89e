import { Download, FileUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { textFile } from '../../../../core/data/read/options/options.ts';
import { replaceWork, useUpload, type Upload } from '../../../data/store.ts';
import { Group } from '../../../ui/containers.tsx';
import { saveSource } from '../exports.ts';
import { TABLE_TYPES } from '../files.ts';
import { ExampleInput } from './ExampleInput.tsx';
import { FileButton } from '../../../ui/FileButton.tsx';
import { HideNames } from './HideNames.tsx';

interface Props {
  /** The upload, or the example once it is made. */
  readonly source?: Upload;
  readonly take: (files: readonly File[]) => void;
  /** Does something that would lose the current work, after asking if that is unsaved. */
  readonly replacing: (act: () => void) => void;
}

export function DataControls({ source, take, replacing }: Props): ReactElement {
  const upload = useUpload((store) => store.upload);
  return (
    <Group title="Data">
      <div className="drop-zone">
        <FileButton
          label="Answers or project file"
          accept={`${TABLE_TYPES},.json`}
          multiple
          className="button primary"
          onFiles={take}
        >
          <FileUp /> Choose a file
        </FileButton>
        <p>or drop a CSV, Excel or project file. It never leaves this browser.</p>
        <textarea
          rows={1}
          aria-label="Paste answers from a spreadsheet"
          placeholder="Or paste cells here"
          value=""
          onChange={({ target }) => {
            if (/[\t\n]/.test(target.value))
              useUpload.setState({ draft: { file: textFile('pasted.tsv', target.value) } });
          }}
        />
      </div>
      <p className="current-data">
        Showing <strong>{upload?.name ?? 'a simulated example'}</strong>
      </p>
      {!upload && <ExampleInput />}
      <div className="row">
        <button
          type="button"
          className="button small"
          disabled={!source}
          onClick={() => useUpload.setState({ draft: source?.request })}
        >
          How it was read
        </button>
        {upload ? (
          <button
            type="button"
            className="button small"
            onClick={() => replacing(() => replaceWork({}))}
          >
            Close it
          </button>
        ) : (
          <button
            type="button"
            className="button small"
            disabled={!source}
            onClick={() =>
              [source?.request.file ?? [], source?.request.qMatrix ?? []].flat().forEach(saveSource)
            }
          >
            <Download /> Example file
          </button>
        )}
      </div>
      <HideNames />
    </Group>
  );
}
