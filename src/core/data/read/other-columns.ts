/** What a log says about its answers beside their roles: its other skill models, and columns that describe the items. */
import type { Dataset } from '../dataset.ts';
import { SKILL_JOINER } from '../qmatrix.ts';
import { NO_SKILL } from '../retag.ts';
import { cleanName, isBlank } from './cells/cells.ts';
import { mapColumn, Names, type Column } from './cells/column.ts';
import { namesRole, skillModelOf } from './cells/headings.ts';
import type { SourceFile } from './options/options.ts';
import type { Reading } from './reading.ts';
import { openSheetAsIs } from './sheet/sheet.ts';
import { qFromAnswers, splitSkills } from './cells/skills.ts';
import { rowsWithin } from './table/table.ts';

export interface ReadFile {
  readonly file: SourceFile;
  readonly reading: Reading;
}

/** The same answers as a reading's, under some Q-matrix. */
export interface SkillModel {
  readonly name: string;
  readonly data: Dataset;
}

/** A column that describes the items. */
export interface Factor {
  readonly name: string;
  /** By the item's name. */
  readonly levelsOf: ReadonlyMap<string, readonly string[]>;
}

export interface OtherColumns {
  readonly skillModels: readonly SkillModel[];
  readonly factors: readonly Factor[];
  /** Columns of a few values that are no factors, because an item's rows are not seen to agree in them. */
  readonly varying: readonly string[];
}

/** Visits the rows that became answers. A file with one row per student has none. */
export async function eachAnswer(
  { file, reading }: ReadFile,
  visit: (cells: readonly string[], answer: number) => void,
): Promise<void> {
  const { encoding, sheet, answerOf, questions } = reading;
  if (questions.length > 0) return;
  let row = 0;
  rowsWithin(
    (await openSheetAsIs({ ...file, encoding }, { sheet })).rows,
    reading,
  )((cells) => {
    const answer = answerOf[row++] ?? -1;
    if (answer >= 0) visit(cells, answer);
  });
}

const MOST_LEVELS = 50;
/** DataShop's columns that follow from the outcome, or from a skill model. */
const DERIVED =
  /^(?:opportunity|predicted error rate|kc category)\s*\(|^(?:incorrects|hints|corrects)$|duration/i;

function underSets(data: Dataset, sets: Column): Dataset {
  const named = mapColumn(
    sets,
    (set) => splitSkills(cleanName(set)).join(SKILL_JOINER) || NO_SKILL,
  );
  const { q, item } = qFromAnswers(named, { values: data.q.items, codes: data.item });
  return { ...data, q, item };
}

export async function readOtherColumns(source: ReadFile): Promise<OtherColumns> {
  const { data, columns, roles, itemNames } = source.reading;
  const { q, item } = data;
  const inRole = new Set(Object.values(roles).flat());
  // Without DataShop's headings, a spare column such as "topic" is a skill model too.
  const modelOf = (heading: string, at: number): string | undefined =>
    skillModelOf(heading) ?? (!inRole.has(at) && namesRole(heading, 'skill') ? heading : undefined);
  const models = [...new Set(columns.flatMap((heading, at) => modelOf(heading, at) ?? []))].map(
    (name) => ({
      name,
      places: columns.flatMap((heading, at) => (modelOf(heading, at) === name ? [at] : [])),
      names: new Names(),
      codes: new Int32Array(item.length).fill(-1),
    }),
  );
  const taken = new Set([...roles.student, ...roles.correct, ...roles.order, ...roles.attempt]);
  const spare = columns
    .map((name, at) => ({
      name,
      at,
      levels: new Set<string>(),
      ofItem: [] as string[],
      isFixedByItem: true,
    }))
    .filter(({ name, at }) => !taken.has(at) && !modelOf(name, at) && !DERIVED.test(name));

  await eachAnswer(source, (cells, answer) => {
    for (const { places, names, codes } of models) {
      let set = cells[places[0]] ?? '';
      for (let p = 1; p < places.length; p++) set += SKILL_JOINER + (cells[places[p]] ?? '');
      // One answer may take several rows.
      if (codes[answer] >= 0) set += SKILL_JOINER + names.values[codes[answer]];
      codes[answer] = names.codeOf(set);
    }
    for (const column of spare) {
      const cell = cells[column.at] ?? '';
      if (column.levels.size <= MOST_LEVELS) column.levels.add(cell);
      column.isFixedByItem &&= (column.ofItem[item[answer]] ??= cell) === cell;
    }
  });

  const tagging = models.filter(({ names }) =>
    names.values.some((set) => splitSkills(set).length > 0),
  );
  const factorOf = (name: string, levels: readonly (readonly string[])[]): Factor => ({
    name,
    levelsOf: new Map(q.items.map((own, j) => [own, levels[j]])),
  });
  const firstAnswer = new Int32Array(q.items.length);
  for (let i = item.length - 1; i >= 0; i--) firstAnswer[item[i]] = i;
  // Where most items are met once, any column would seem to describe them, even one that gives the outcome away.
  const isFactor = ({ isFixedByItem, at }: (typeof spare)[number]): boolean =>
    isFixedByItem && (item.length >= 2 * q.items.length || roles.item.includes(at));
  const several = spare.filter(
    ({ levels, at }) =>
      levels.size > 1 && !(roles.item.join() === `${at}` && itemNames.length === q.items.length),
  );
  return {
    skillModels: tagging.map(({ name, names, codes }) => ({
      name,
      data: underSets(data, { values: names.values, codes }),
    })),
    factors: [
      ...several.filter(isFactor).map(({ name, ofItem }) =>
        factorOf(
          name,
          ofItem.map((cell) => (isBlank(cell) ? [] : [cleanName(cell)])),
        ),
      ),
      ...tagging.map(({ name, names, codes }) =>
        factorOf(
          name,
          Array.from(firstAnswer, (i) => splitSkills(names.values[codes[i]])),
        ),
      ),
    ],
    varying: several
      .filter((column) => !isFactor(column) && column.levels.size <= MOST_LEVELS)
      .map(({ name }) => name),
  };
}
