import { Download, FolderOpen, UserMinus } from 'lucide-react';
import { useMemo, useState, type DragEvent, type ReactElement } from 'react';
import { mean } from 'simple-statistics';
import { create } from 'zustand';
import { collect, type Collected } from '../../lessons/homework/collect.ts';
import * as marks from '../../lessons/homework/gradebook.ts';
import { NoProof } from '../../lessons/homework/LessonLink.tsx';
import { fileName } from '../../lessons/homework/packing.ts';
import { Figures } from '../../plot/Figure.tsx';
import { IconButton } from '../../ui/buttons.tsx';
import { ChoiceInput } from '../../ui/ChoiceInput.tsx';
import { Card } from '../../ui/containers.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { download } from '../../ui/download.ts';
import { FileButton } from '../../ui/FileButton.tsx';
import { count, decimal, list } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';
import { ClassAnswers, Mark } from './ClassAnswers.tsx';
import './gradebook.css';

const EMPTY: Collected = { handIns: [], faults: [] };

/** Hand-ins hold students' names, so they stay in memory, as any upload does. */
const useCollected = create(() => EMPTY);

async function take(files: readonly File[]): Promise<void> {
  const added = await collect(files);
  useCollected.setState(({ handIns, faults }) => {
    const all = [...handIns, ...added.handIns];
    return {
      // The very same file, dropped again, is no second hand-in.
      handIns: [...new Map(all.map((one) => [JSON.stringify(one), one])).values()],
      faults: [...new Set([...faults, ...added.faults])],
    };
  });
}

function remove({ handIn }: marks.Row): void {
  const key = marks.workKey(handIn);
  useCollected.setState(({ handIns }) => ({
    handIns: handIns.filter((one) => marks.workKey(one) !== key),
  }));
}

function Scores({ book }: { readonly book: marks.Gradebook }): ReactElement {
  const { title, questions, outOf, rows } = book;
  const average = decimal(mean(rows.map(({ score }) => score)), 1);
  return (
    <Card title={title}>
      <div className="row gradebook-head">
        <p>
          {count(rows.length, 'student')} handed in.{' '}
          {outOf > 0 ? `The mean score is ${average} of ${outOf}.` : 'No question is marked.'}{' '}
          {outOf > 0 && outOf < questions.length && 'A dot is an answer for you to read, below.'}
        </p>
        <button
          type="button"
          className="button"
          onClick={() => download(fileName(title, 'gradebook.csv'), marks.gradebookCsv(book))}
        >
          <Download /> Save as CSV
        </button>
      </div>
      <DataTable
        label="Gradebook"
        textColumns={1}
        columns={['Student', 'Score', ...questions.map((_, at) => `Q${at + 1}`), 'Leave out']}
        rows={rows.map((row) => [
          <>
            {row.handIn.student}
            {row.notes.length > 0 && (
              <small className="gradebook-note">{row.notes.join(' ')}</small>
            )}
          </>,
          outOf > 0 ? `${row.score} of ${outOf}` : '–',
          ...row.marks.map((marked, at) => <Mark key={at} {...marked} />),
          <IconButton
            key="out"
            label={`Leave out ${row.handIn.student}`}
            onClick={() => remove(row)}
          >
            <UserMinus />
          </IconButton>,
        ])}
      />
    </Card>
  );
}

const nameOf = ({ title, rows }: marks.Gradebook): string =>
  `“${title}” (${rows.length > 3 ? count(rows.length, 'student') : list(rows.map(({ handIn }) => handIn.student))})`;

export default function Gradebook(): ReactElement {
  const { handIns, faults } = useCollected();
  const books = useMemo(() => marks.gradebooksOf(handIns), [handIns]);
  const [chosen, choose] = useState<string>();
  const [dragging, setDragging] = useState(false);
  const book = books.find(({ key }) => key === chosen) ?? books.at(0);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop') void take([...event.dataTransfer.files]);
  };
  return (
    <div className="stack gradebook" onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <div className="card gradebook-drop" data-dragging={dragging} data-empty={!book}>
        <p>
          Drop your students’ hand-in files here, or a zip of them. They never leave this browser.
        </p>
        <FileButton
          label="Hand-in files"
          accept=".json,.zip"
          multiple
          className={book ? 'button' : 'button primary'}
          onFiles={(files) => void take(files)}
        >
          <FolderOpen /> Choose hand-ins
        </FileButton>
        {book && (
          <button
            type="button"
            className="button quiet"
            onClick={() => useCollected.setState(EMPTY)}
          >
            Clear the gradebook
          </button>
        )}
      </div>
      {faults.length > 0 && (
        <Notice tone="error" onDismiss={() => useCollected.setState({ faults: [] })}>
          {count(faults.length, 'file')} could not be counted.
          {faults.map((fault) => (
            <p key={fault}>{fault}</p>
          ))}
        </Notice>
      )}
      {book && books.length > 1 && (
        <Notice tone="warning">
          Some hand-ins are for another lesson, or another version of it, and are kept apart:{' '}
          {list(books.filter((other) => other !== book).map(nameOf))}.
          <ChoiceInput
            label="Lesson to show"
            look="list"
            choices={books.map((one) => ({ value: one.key, label: nameOf(one) }))}
            value={book.key}
            onChange={choose}
          />
        </Notice>
      )}
      {book && <Scores book={book} />}
      <NoProof />
      {book && (
        <Figures>
          {book.questions.map((_, at) => (
            <ClassAnswers key={`${book.key} ${at}`} book={book} at={at} />
          ))}
        </Figures>
      )}
    </div>
  );
}
