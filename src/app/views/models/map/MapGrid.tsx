import { useEffect, useRef, type ReactElement } from 'react';
import type { Dimensions, Model } from '../../../../core/models/base/model.ts';
import { objectionTo } from '../../../../core/models/base/recipe.ts';
import { Figure } from '../../../plot/Figure.tsx';
import { useMayChange } from '../../../state/access.ts';
import { changeSetting } from '../../../state/settings.ts';
import { Chip } from '../../../ui/buttons.tsx';
import { list } from '../../../ui/format.ts';
import { settings } from '../settings.ts';
import {
  choicesOn,
  departures,
  DIMENSIONS,
  labelOn,
  MAPPED,
  modelsAt,
  nearest,
  runningAt,
  type Dimension,
} from '../space.ts';
import { openCard, type Position } from './position.ts';
import { tracedSvg } from './traced-svg.ts';

type Part = Partial<Dimensions>;

function pairs(outer: Dimension, inner: Dimension): Part[] {
  return choicesOn(outer).flatMap((first) =>
    choicesOn(inner).map((second) => ({ [outer]: first.value, [inner]: second.value })),
  );
}

const COLUMNS = pairs('time', 'trait');
const ROWS = pairs('skills', 'credit').filter((row) => runningAt(row).length > 0);

/** The shape alone tells the four kinds of noise apart. */
const MARKS: Readonly<Record<string, string>> = {
  none: '○',
  'slip/guess': '●',
  NIDO: '▲',
  DINO: '■',
};
const [BUILD, NOTHING] = ['+', '×'];

function NoiseMark({ noise }: { readonly noise: string }): ReactElement {
  return (
    <span className="noise-mark" data-noise={noise} aria-hidden="true">
      {MARKS[noise]}
    </span>
  );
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
      title={`${model.card.idea} Noise: ${labelOn('noise', model.dimensions)}.`}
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
  const words = DIMENSIONS.filter((name) => name in cell).map((name) => labelOn(name, cell));
  const runs = runningAt(cell).length > 0;
  const mayChange = useMayChange();
  return (
    <td data-here={departures(point, cell).length === 0}>
      {models.map((entry) => (
        <ModelButton key={entry.id} model={entry} open={entry === model} />
      ))}
      {models.length === 0 && (
        <button
          type="button"
          className="map-empty"
          data-runs={runs}
          aria-label={`${runs ? 'Build' : 'No model'}: ${words.join(', ')}`}
          disabled={!mayChange(settings.card, settings.moved)}
          onClick={() => move(runs ? nearest({ ...point, ...cell }, cell)[0] : cell)}
        >
          {runs ? BUILD : NOTHING}
        </button>
      )}
    </td>
  );
}

function Heading(props: { readonly of: readonly Dimension[]; readonly part: Part }): ReactElement {
  const [first, second] = props.of.map((name) => labelOn(name, props.part));
  return (
    <>
      <strong>{first}</strong> {second}
    </>
  );
}

function sentenceAt({ point, model }: Position): string {
  const here = modelsAt(point).map(({ name }) => name);
  if (here.length > 0) {
    return `${list(here)} ${here.length === 1 ? 'has' : 'share'} the five values that you chose. In all, ${runningAt({}).length} combinations run.`;
  }
  return model
    ? `No published model has the five values that you chose, so one is built: ${model.name}.`
    : `The five values that you chose give no model. ${objectionTo(point)}`;
}

/** Table 1 as a grid, with the values that it never uses: four dimensions place a model, and a mark gives the fifth. */
export function MapGrid(position: Position): ReactElement {
  const mayChange = useMayChange();
  const map = useRef<HTMLDivElement>(null);
  const { time, trait } = position.point;
  // On a narrow screen the map scrolls sideways, to the column that was chosen.
  useEffect(() => {
    const column = COLUMNS.findIndex((own) => own.time === time && own.trait === trait);
    const heading = map.current?.querySelectorAll<HTMLElement>('thead th')[column + 1];
    const frame = map.current?.parentElement;
    if (heading && frame)
      frame.scrollLeft = heading.offsetLeft + heading.offsetWidth - frame.clientWidth;
  }, [time, trait]);
  return (
    <Figure
      id="map"
      title={`${MAPPED.length} models on five dimensions`}
      sentence={
        <>
          <span aria-live="polite">{sentenceAt(position)}</span>{' '}
          {position.model && (
            <button
              type="button"
              className="button small"
              disabled={!mayChange(settings.tab)}
              onClick={() => changeSetting(settings.tab, 'build')}
            >
              Run it in the builder
            </button>
          )}
        </>
      }
      toSvg={async () => {
        // The row headings would cover the columns that are scrolled under them.
        map.current?.parentElement?.scrollTo(0, 0);
        return map.current ? tracedSvg(map.current) : '';
      }}
      wide
    >
      <div className="table-scroll map-scroll">
        <div className="map" ref={map}>
          <table className="map-grid">
            <thead>
              <tr>
                <th scope="col">Skills and credit</th>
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
            <span>{BUILD} A gap: build it</span>
            <span>{NOTHING} Means nothing</span>
            <span>LLM: linear logistic model</span>
          </p>
        </div>
      </div>
    </Figure>
  );
}
