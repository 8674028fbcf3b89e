import type { Data } from 'plotly.js';
import { useMemo, type ReactNode } from 'react';
import type { Recovered } from '../../../../core/analysis/evaluation/recovery.ts';
import { resolveModel, type ModelChoice } from '../../../../core/models/catalogue.ts';
import { SHARED, type ParameterSpec } from '../../../../core/inference/parameters.ts';
import { series, TRUTH_LINE } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import { axis, errorBars } from '../../../plot/traces.ts';
import { useSetting } from '../../../state/settings.ts';
import { capitalised, count, decimal } from '../../../ui/format.ts';
import { PickInput } from '../../../ui/PickInput.tsx';
import { settings } from '../settings.ts';
import type { Misfit } from './misfit.ts';

interface Claim {
  readonly name: string;
  /** The model's place among those compared, which gives it the same look in every plot. */
  readonly place: number;
  readonly values: readonly Recovered[];
}

const MOST_KEYS = 6;
const MOST_MODELS = 6;
const LONGEST_TICK = 14;

function specsOf(choice: ModelChoice): ParameterSpec[] {
  const { model, switches } = resolveModel(choice);
  return model.parameters(switches).filter(({ drawn }) => !drawn);
}

/** The fitted models' estimates of one true parameter, where the name means the same to them. */
function claimsAbout(spec: ParameterSpec, { scored, recovered, truth }: Misfit): Claim[] {
  const keys = [...(truth.get(spec.name)?.keys() ?? [])].slice(0, MOST_KEYS);
  return scored
    .map((row, place) => ({ ...row, place }))
    .filter(
      ({ settings: fitted }) =>
        fitted && specsOf(fitted).some(({ meaning }) => meaning === spec.meaning),
    )
    .map(({ id, name, place }) => ({
      name,
      place,
      values: (recovered.get(id) ?? []).filter(
        (value) => value.name === spec.name && keys.includes(value.of),
      ),
    }))
    .filter(({ values }) => values.length > 0)
    .slice(0, MOST_MODELS);
}

function tracesOf(claims: readonly Claim[], truths: readonly [string, number][]): Data[] {
  const fitted = claims.map(({ name, place, values }, at): Data => {
    const [y, { colour, symbol }] = [values.map(({ estimate }) => estimate), series(place)];
    const nudge = (0.7 * (at + 0.5)) / claims.length - 0.35;
    return {
      name,
      mode: 'markers',
      x: values.map(({ of }) => truths.findIndex(([key]) => key === of) + nudge),
      y,
      text: values.map(({ of }) => of),
      hovertemplate: '%{text}: %{y:.2f}',
      marker: { color: colour, symbol },
      error_y: errorBars(y, values, colour),
    };
  });
  const truth: Data = {
    name: 'Truth',
    mode: 'lines',
    x: truths.flatMap((_, at) => [at - 0.4, at + 0.4, null]),
    y: truths.flatMap(([, value]) => [value, value, null]),
    line: TRUTH_LINE,
    hoverinfo: 'skip',
  };
  return [truth, ...fitted];
}

function sentenceOf(claims: readonly Claim[], label: string): string {
  const all = claims.flatMap(({ name, values }) =>
    values.map((value) => ({ ...value, model: name })),
  );
  const missed = all.filter(({ covered }) => !covered);
  if (missed.length === 0) return `Every 95% interval for ${label} holds the true value.`;
  const [worst] = missed.toSorted(
    (x, y) => Math.abs(y.estimate - y.truth) - Math.abs(x.estimate - x.truth),
  );
  const digits = Math.abs(worst.estimate - worst.truth) < 0.01 ? 4 : 2;
  const what = worst.of === SHARED ? label : `${label} for ${worst.of}`;
  const standing = missed.length > 1 ? 'is furthest out of those: it puts' : 'puts';
  return `The 95% interval misses the truth for ${missed.length} of ${count(all.length, 'estimate')}, where about 1 in 20 would by chance. ${worst.model} ${standing} ${what} at ${decimal(worst.estimate, digits)}, when it is ${decimal(worst.truth, digits)}.`;
}

/** What each fitted model says about one of the true model's parameters. */
export function Beliefs({ result }: { readonly result: Misfit }): ReactNode {
  const wanted = useSetting(settings.parameter);
  const plot = useMemo(() => {
    const specs = specsOf(result.request).filter((spec) => claimsAbout(spec, result).length > 0);
    const spec = specs.find(({ name }) => name === wanted) ?? specs.at(0);
    if (!spec) return undefined;
    const claims = claimsAbout(spec, result);
    const truths = [...(result.truth.get(spec.name) ?? [])].slice(0, MOST_KEYS);
    const ticks = {
      tickvals: [...truths.keys()],
      ticktext: truths.map(([key]) =>
        key.length > LONGEST_TICK ? `${key.slice(0, LONGEST_TICK - 1)}…` : key,
      ),
      showgrid: false,
    };
    const layout = {
      xaxis: axis(capitalised(spec.per), ticks),
      yaxis: axis(spec.label),
    };
    return { specs, spec, claims, layout, traces: tracesOf(claims, truths) };
  }, [result, wanted]);
  if (!plot) return null;
  const { specs, spec, claims, ...drawing } = plot;
  return (
    <Plot
      id="model-beliefs"
      {...drawing}
      title="What would each model have told you?"
      sentence={sentenceOf(claims, spec.label.toLowerCase())}
      height={22}
      table={() => ({
        columns: ['Model', 'Of', 'Truth', 'Estimate', 'Interval from', 'Interval to'],
        rows: claims.flatMap(({ name, values }) =>
          values.map((v) => [name, v.of, v.truth, v.estimate, v.low, v.high]),
        ),
      })}
      controls={
        <PickInput
          of={settings.parameter}
          choices={specs.map(({ name, label }) => ({ value: name, label }))}
          value={spec.name}
        />
      }
    />
  );
}
