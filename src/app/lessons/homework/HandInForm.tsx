import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ConfirmButton } from '../../ui/ConfirmButton.tsx';
import { download } from '../../ui/download.ts';
import { list } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';
import { TextInput } from '../../ui/TextInput.tsx';
import { changeProgress, forgetAnswers, useProgress } from '../progress.ts';
import type { Script } from '../script.ts';
import { MOST, tieOf } from './assignment.ts';
import { writeHandIn } from './hand-in.ts';
import { fileName } from './packing.ts';

export function HandInForm({ script }: { readonly script: Script }): ReactNode {
  const { id, title, questions, steps, assignment } = script;
  const progress = useProgress(({ lessons }) => lessons[id]);
  const [savedAs, setSavedAs] = useState<string>();
  if (!progress) return null;
  const { student = '', attempt, seed } = progress;
  const answers = questions.map((_, at) => progress.answers[at]?.given ?? '');
  const shown = questions.map((_, at) => progress.answers[at]?.shown ?? '');
  const stepsWhere = (test: (at: number) => boolean): string =>
    list([...new Set(steps.flatMap((step) => (step.asks.some(test) ? `“${step.title}”` : [])))]);
  const blank = stepsWhere((at) => !answers[at].trim());
  const unseen = stepsWhere((at) => Boolean(tieOf(questions[at]) && answers[at]) && !shown[at]);

  function save(): void {
    const name = fileName(`${student} ${title}`, 'hand-in.json');
    const saved = new Date().toISOString();
    const lesson = { id, title };
    download(
      name,
      writeHandIn({ student, lesson, attempt, seed, saved, answers, questions, shown }),
    );
    changeProgress(id, { finished: true });
    setSavedAs(name);
  }

  return (
    <>
      {blank && <Notice tone="warning">An answer is missing in {blank}.</Notice>}
      {unseen && (
        <Notice tone="warning">
          The number asked for in {unseen} has not been on screen. Go back and let the view finish,
          or your instructor will mark it by hand.
        </Notice>
      )}
      <TextInput
        label="Your name"
        value={student}
        onChange={(name) => changeProgress(id, { student: name })}
        maxLength={MOST.line}
      />
      <button type="button" className="button primary" disabled={!student.trim()} onClick={save}>
        <Download /> Save the hand-in
      </button>
      <output className="muted">
        {savedAs ? `Give ${savedAs} to your instructor.` : 'It is a file for your instructor.'}{' '}
        Nothing is sent from this page.
      </output>
      {savedAs && assignment && (
        <ConfirmButton
          question="Remove your answers from this computer?"
          loss="Check first that you have the hand-in file. It is then the only copy."
          yes="Remove the answers"
          onConfirm={() => forgetAnswers(id)}
        >
          On a shared computer? Remove my answers
        </ConfirmButton>
      )}
    </>
  );
}
