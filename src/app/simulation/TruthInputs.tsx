import type { ReactElement } from 'react';
import { parameterColour } from '../plot/colours.ts';
import { useHidden } from '../state/access.ts';
import { NOTATION } from '../state/common-fields.ts';
import { changeSetting, useSetting } from '../state/settings.ts';
import { ChoiceInput } from '../ui/ChoiceInput.tsx';
import { Fold } from '../ui/containers.tsx';
import { Lockable } from '../ui/Control.tsx';
import { NumberInput } from '../ui/NumberInput.tsx';
import type { SimulationSettings } from './request.ts';
import type { Truth } from './truth.ts';

interface Props extends Truth {
  readonly settings: Pick<SimulationSettings, 'truth' | 'editing'>;
}

/** The picker's value for "all of them". No skill or item has an empty name. */
const EVERY = '';
/** A longer list than this could not be browsed, so such parameters are only set all together. */
const MAX_LISTED = 300;
/** A model with more parameters than this shows KT's own, and the rest on request. */
const MOST_UNFOLDED = 10;

/** The sliders of the parameters that belong to one kind of thing, with a picker for which one. */
function Sliders({ settings, specs, parameters, ids }: Props): ReactElement {
  const chosen = useSetting(settings.truth);
  const [{ per, name: first }] = specs;
  const [keys, labels] = [ids.get(first) ?? [], [...(parameters.get(first)?.keys() ?? [])]];
  const listed = keys.length > 1 && keys.length <= MAX_LISTED ? keys : [];
  const editing = useSetting(settings.editing);
  const picked = editing[per];
  const key = picked === EVERY ? EVERY : (listed.find((k) => k === picked) ?? listed[0] ?? EVERY);

  const change = (name: string, value: number, continuous: boolean): void => {
    const others = chosen.filter(
      (entry) => entry[0] !== name || (key !== EVERY && entry[1] !== key),
    );
    changeSetting(
      settings.truth,
      [...others, [name, key === EVERY ? null : key, value]],
      continuous,
    );
  };
  const shown = (name: string): number => {
    const values = [...(parameters.get(name) ?? [])].filter(
      (_, at) => key === EVERY || ids.get(name)?.[at] === key,
    );
    return Number(
      (values.reduce((sum, [, value]) => sum + value, 0) / (values.length || 1)).toFixed(4),
    );
  };

  return (
    <>
      {listed.length > 0 && (
        <Lockable of={settings.editing}>
          <ChoiceInput
            label={`Values of which ${per}`}
            look="list"
            choices={[
              ...listed.map((value, at) => ({ value, label: labels[at] })),
              { value: EVERY, label: `Every ${per} together` },
            ]}
            value={key}
            onChange={(next) => changeSetting(settings.editing, { ...editing, [per]: next })}
          />
        </Lockable>
      )}
      <Lockable of={settings.truth}>
        {specs.map(({ name, label, meaning, range, colour }) => (
          <NumberInput
            key={name}
            label={label}
            symbol={NOTATION[name]}
            help={meaning}
            min={range[0]}
            max={range[1]}
            colour={parameterColour({ colour })}
            value={shown(name)}
            onChange={(value, continuous) => change(name, value, continuous)}
          />
        ))}
      </Lockable>
    </>
  );
}

/** Controls for every true value that a person chooses, from the model's own list of parameters. */
export function TruthInputs({ settings, specs, parameters, ids }: Props): ReactElement {
  const hidden = useHidden(settings.truth);
  const chosen = specs.filter((spec) => !spec.drawn && !hidden);
  const slidersOf = (some: typeof specs): ReactElement[] =>
    [...new Set(some.map((spec) => spec.per))].map((per) => (
      <Sliders
        key={per}
        settings={settings}
        specs={some.filter((spec) => spec.per === per)}
        parameters={parameters}
        ids={ids}
      />
    ));
  const folded = chosen.length > MOST_UNFOLDED ? chosen.filter(({ name }) => !NOTATION[name]) : [];
  return (
    <>
      {slidersOf(chosen.filter((spec) => !folded.includes(spec)))}
      {folded.length > 0 && <Fold title="More true values">{slidersOf(folded)}</Fold>}
    </>
  );
}
