import type { ReactElement } from 'react';
import type { Dimensions, Model } from '../../../../core/models/model.ts';
import { useMayChange } from '../../../state/access.ts';
import { Chip } from '../../../ui/buttons.tsx';
import { list } from '../../../ui/format.ts';
import { settings } from '../settings.ts';
import { choicesOn, DIMENSIONS, labelOn, MAPPED, modelsAt, type Dimension } from '../space.ts';
import { openCard, type Position } from './position.ts';

type Part = Partial<Dimensions>;

function pairs(outer: Dimension, inner: Dimension): Part[] {
  return choicesOn(outer).flatMap((first) =>
    choicesOn(inner).map((second) => ({ [outer]: first.value, [inner]: second.value })),
  );
}

const COLUMNS = pairs('time', 'trait');
const ROWS = pairs('skills', 'credit').filter((row) => modelsAt(row).length > 0);

function NoiseMark({ noise }: { readonly noise: string }): ReactElement {
  return <span className="noise-mark" data-noise={noise} aria-hidden="true" />;
}

export function ModelButton(props: {
  readonly model: Model;
  readonly open?: boolean;
}): ReactElement {
  const { model, open } = props;
  const mayChange = useMayChange();
  return (
    <Chip
      className="model-button"
      on={open}
      title={`Noise: ${labelOn('noise', model.dimensions)}`}
      disabled={!mayChange(settings.card)}
      onClick={() => openCard(model)}
    >
      <NoiseMark noise={model.dimensions.noise} />
      {model.name}
    </Chip>
  );
}

function Cell({ cell, point, model, move }: Position & { readonly cell: Part }): ReactElement {
  const models = modelsAt(cell);
  const given = DIMENSIONS.filter((name) => name in cell);
  const mayChange = useMayChange();
  return (
    <td data-here={given.every((name) => cell[name] === point[name])}>
      {models.map((entry) => (
        <ModelButton key={entry.id} model={entry} open={entry === model} />
      ))}
      {models.length === 0 && (
        <button
          type="button"
          className="map-empty"
          aria-label={`Gap: ${given.map((name) => labelOn(name, cell)).join(', ')}`}
          disabled={!mayChange(settings.moved)}
          onClick={() => move(cell)}
        />
      )}
    </td>
  );
}

function Heading({
  of,
  part,
}: {
  readonly of: readonly [Dimension, Dimension];
  readonly part: Part;
}): ReactElement {
  return (
    <>
      <strong>{labelOn(of[0], part)}</strong> {labelOn(of[1], part)}
    </>
  );
}

/** Table 1 as a grid: four dimensions place a model, and a mark gives the fifth. */
export function MapGrid(position: Position): ReactElement {
  const here = modelsAt(position.point).map(({ name }) => name);
  return (
    <figure className="figure card" aria-label="The map">
      <h2>{MAPPED.length} models on five dimensions</h2>
      <table className="map-grid">
        <thead>
          <tr>
            <th scope="col">
              <span className="visually-hidden">Skills and credit</span>
            </th>
            {COLUMNS.map((column, at) => (
              <th key={at} scope="col">
                <Heading of={['time', 'trait']} part={column} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ROWS.map((row, line) => (
            <tr key={line}>
              <th scope="row">
                <Heading of={['skills', 'credit']} part={row} />
              </th>
              {COLUMNS.map((column, at) => (
                <Cell key={at} {...position} cell={{ ...row, ...column }} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="row muted map-key">
        {choicesOn('noise').map(({ value, label }) => (
          <span key={value}>
            <NoiseMark noise={value} /> {label}
          </span>
        ))}
        <span>
          <span className="map-empty" /> Gap
        </span>
      </p>
      <figcaption aria-live="polite">
        {here.length === 0
          ? 'No model has the five values that you chose.'
          : `${list(here)} ${here.length === 1 ? 'has' : 'share'} the five values that you chose.`}
      </figcaption>
    </figure>
  );
}
