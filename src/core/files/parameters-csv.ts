import { resolveModel } from '../models/catalogue.ts';
import { splitClassKey } from '../models/base/compound-keys.ts';
import type { Switches } from '../inference/types.ts';
import type { ParameterValue } from '../inference/parameters.ts';
import { toCsv, type CsvCell } from '../data/csv.ts';
import {
  DEFAULT_CLASS,
  ITEM_SWITCHES,
  PARAMETER_COLUMNS,
  PARAMETER_FILE_VERSION,
  PYBKT_COLUMNS,
  PYBKT_NAMES,
} from './parameter-formats.ts';
import type { SavedParameters } from '../models/saved.ts';

/** KT as pyBKT's `model.params().to_csv()` wherever pyBKT has the model, or else the versioned layout. */
export function writeParameters(saved: SavedParameters): string {
  const { model, switches } = resolveModel(saved);
  const shared =
    model.id === 'kt' && switches['learn-by'] !== 'pair' && switches['prior-by'] !== 'group';
  // In pyBKT's layout, an item called "default" would read back as its whole skill.
  const clashes = ({ of }: ParameterValue): boolean =>
    splitClassKey(of)?.class.toLowerCase() === DEFAULT_CLASS;
  if (shared && !saved.estimates.some(clashes)) {
    return toCsv([PYBKT_COLUMNS, ...pyBktRows(saved.estimates, switches)]);
  }
  const settings = Object.entries(switches)
    .map((entry) => entry.join('='))
    .join(' ');
  const about = [model.id, settings, PARAMETER_FILE_VERSION];
  return toCsv([
    PARAMETER_COLUMNS,
    ...saved.estimates.map(({ name, of, estimate, low, high }) => [
      name,
      of,
      estimate,
      low,
      high,
      ...about,
    ]),
  ]);
}

/** pyBKT needs a forget rate beside every learn rate, so a model without forgetting gets zeros. */
function pyBktRows(estimates: readonly ParameterValue[], switches: Switches): CsvCell[][] {
  const zeros = estimates.flatMap(({ name, of }) =>
    name === 'learn' && switches.forgetting !== 'on' ? { name: 'forget', of, estimate: 0 } : [],
  );
  const bySkill = new Map<string, CsvCell[][]>();
  for (const [ours, theirs] of PYBKT_NAMES) {
    const byItem = switches[ITEM_SWITCHES.get(ours) ?? ''] === 'item';
    for (const { name, of, estimate } of [...estimates, ...zeros]) {
      if (name !== ours) continue;
      const key = (byItem && splitClassKey(of)) || { skill: of, class: DEFAULT_CLASS };
      const rows = bySkill.get(key.skill) ?? [];
      rows.push([key.skill, theirs, key.class, estimate]);
      bySkill.set(key.skill, rows);
    }
  }
  return [...bySkill.values()].flat();
}
