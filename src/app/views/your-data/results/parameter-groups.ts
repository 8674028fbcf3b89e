import type { SavedEstimate, SavedParameters } from '../../../../core/models/saved.ts';
import { naturalOrder } from '../../../../core/text/wording.ts';
import { resolveModel } from '../../../../core/models/catalogue.ts';
import type { ParameterSpec } from '../../../../core/inference/parameters.ts';
import { capitalised, decimal, list } from '../../../ui/format.ts';

/** Parameters that belong to the same things and share a scale, so that one plot can show them. */
export interface ParameterGroup {
  readonly label: string;
  readonly per: string;
  readonly specs: readonly ParameterSpec[];
  /** One for each `of`, with an estimate for each of `specs` that it has. */
  readonly rows: readonly {
    readonly of: string;
    readonly values: readonly (SavedEstimate | undefined)[];
  }[];
}

export function parameterGroups(saved: SavedParameters): ParameterGroup[] {
  const { model, switches } = resolveModel(saved);
  const specs = model
    .parameters(switches)
    .toSorted((x, y) => Number(x.drawn ?? false) - Number(y.drawn ?? false));
  const kindOf = (spec: ParameterSpec): string => `${spec.per} ${spec.scale === 'probability'}`;
  return [...new Set(specs.map(kindOf))].flatMap((kind) => {
    const own = specs.filter((spec) => kindOf(spec) === kind);
    const { per } = own[0];
    const byOwner = new Map<string, (SavedEstimate | undefined)[]>();
    for (const estimate of saved.estimates) {
      const at = own.findIndex(({ name }) => name === estimate.name);
      if (at >= 0)
        byOwner.set(
          estimate.of,
          (byOwner.get(estimate.of) ?? own.map(() => undefined)).with(at, estimate),
        );
    }
    const personal = per.includes('student');
    const rows = Array.from(byOwner, ([of, values]) => ({ of, values }));
    const label = list(own.map((spec, i) => (i === 0 ? spec.label : spec.label.toLowerCase())));
    const ordered = personal ? naturalOrder(rows.map(({ of }) => of)).map((i) => rows[i]) : rows;
    return rows.length === 0
      ? []
      : { label: per === 'model' ? label : `${label} by ${per}`, per, specs: own, rows: ordered };
  });
}

/** Such as "0.41 (0.30 to 0.52)". */
export function describeEstimate(value: SavedEstimate | undefined): string {
  if (!value) return '–';
  const { estimate, low, high, undetermined } = value;
  if (low === undefined) return decimal(estimate);
  const interval = `(${decimal(low)} to ${decimal(high)})`;
  if (undetermined) return `not estimable ${interval}`;
  return `${decimal(estimate)} ${low === high ? '(fixed)' : interval}`;
}

export function groupTable({ per, specs, rows }: ParameterGroup): {
  columns: string[];
  rows: string[][];
} {
  return {
    columns: [capitalised(per), ...specs.map(({ label }) => label)],
    rows: rows.map(({ of, values }) => [of, ...values.map(describeEstimate)]),
  };
}
