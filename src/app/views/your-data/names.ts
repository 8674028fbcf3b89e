/**
 * Hiding students' names. They are replaced once, in the analysis that every part of the view and
 * every download is made from, so that no part can forget to.
 */
import { useMemo } from 'react';
import { create } from 'zustand';
import { naturalOrder, quoted } from '../../../core/text/wording.ts';
import { createRandom } from '../../../core/math/random.ts';
import { resolveModel } from '../../../core/models/catalogue.ts';
import { useAddress, type Address } from '../../state/address.ts';
import { changeSetting, readSettings } from '../../state/settings.ts';
import { settings } from './settings.ts';
import type { Analysis } from './work.ts';

const asksToHide = ({ view, params }: Address): boolean =>
  view === 'your-data' && readSettings(settings, params).hideNames;

/** An address can turn hiding on, but only its own control turns it off: not Back, nor a project. */
const useHiding = create<boolean>(() => asksToHide(useAddress.getState()));
useAddress.subscribe((address) => asksToHide(address) && useHiding.setState(true));

export const namesHidden = (): boolean => useHiding.getState();

export function useNamesHidden(): boolean {
  return useHiding();
}

export function hideNames(hidden: boolean): void {
  changeSetting(settings.hideNames, hidden);
  useHiding.setState(hidden);
}

/** The numbers are shuffled, since a file's own order is often alphabetical. */
function aliasesOf(students: readonly string[], label: string): [string, string][] {
  const random = createRandom(students.length);
  return students
    .map((name) => ({ name, draw: random() }))
    .toSorted((x, y) => x.draw - y.draw)
    .map(({ name }, rank) => [name, `${label} ${rank + 1}`]);
}

function anonymised(analysis: Analysis): Analysis {
  const { source, parameters, found } = analysis;
  const { model, switches } = resolveModel(parameters);
  const personal = model
    .parameters(switches)
    .flatMap(({ name, per }) => (per === 'student' ? name : []));
  const own = parameters.estimates.filter(({ name }) => personal.includes(name));
  // Loaded parameters may be another class's.
  const known = new Set(source.data.students);
  const strangers = [...new Set(own.map(({ of }) => of))].filter((name) => !known.has(name));
  const aliases = new Map([
    ...aliasesOf(source.data.students, 'Student'),
    ...aliasesOf(strangers, 'Other student'),
  ]);
  const aliasOf = (name: string): string => aliases.get(name) ?? '';
  // A warning quotes a name, which may itself hold quotation marks.
  const mask = (warning: string): string =>
    [...aliases.keys()].reduce(
      (text, name) => text.replaceAll(quoted(name), () => `“${aliasOf(name)}”`),
      warning,
    );

  const renamed = own.map((value) => ({ ...value, of: aliasOf(value.of) }));
  const estimates = [
    ...parameters.estimates.filter(({ name }) => !personal.includes(name)),
    ...naturalOrder(renamed.map(({ of }) => of)).map((i) => renamed[i]),
  ];
  const data = { ...source.data, students: source.data.students.map(aliasOf) };
  return {
    ...analysis,
    source: {
      ...source,
      data,
      reading: { ...source.reading, warnings: source.reading.warnings.map(mask) },
    },
    parameters: { model: model.id, switches, estimates },
    found: found && {
      ...found,
      warnings: personal.length > 0 ? found.warnings.map(mask) : found.warnings,
    },
  };
}

/** The analysis as it may be shown. Its source's files and reading still hold the real names. */
export function useShown(analysis: Analysis | undefined): Analysis | undefined {
  const hidden = useNamesHidden();
  return useMemo(() => (analysis && hidden ? anonymised(analysis) : analysis), [analysis, hidden]);
}

/** An error may quote any cell of any file, so while names are hidden it quotes only files' names. */
export function useMessageMask(): (message: string) => string {
  const hidden = useNamesHidden();
  return (message) =>
    hidden
      ? message.replace(/"[^"]*"/g, (text) =>
          /\.(csv|tsv|txt|xlsx|json)"$/i.test(text) ? text : '"…"',
        )
      : message;
}
