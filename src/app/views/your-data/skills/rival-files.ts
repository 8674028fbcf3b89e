/** Q-matrix files that were given to be compared. They belong to one file of answers. */
import { create } from 'zustand';
import type { SourceFile } from '../../../../core/data/read/options/options.ts';

const NONE: readonly SourceFile[] = [];
const useRivals = create(() => ({ byFile: new WeakMap<SourceFile, readonly SourceFile[]>() }));

export const rivalFilesOf = (answers: SourceFile): readonly SourceFile[] =>
  useRivals.getState().byFile.get(answers) ?? NONE;

export const useRivalFiles = (answers: SourceFile): readonly SourceFile[] =>
  useRivals(({ byFile }) => byFile.get(answers) ?? NONE);

/** One with the name of an earlier one takes its place. */
export function addRivalFiles(answers: SourceFile, files: readonly SourceFile[]): void {
  const kept = rivalFilesOf(answers).filter(
    ({ name }) => !files.some((file) => file.name === name),
  );
  useRivals.setState(({ byFile }) => ({ byFile: byFile.set(answers, [...kept, ...files]) }));
}
