import type { ReactElement } from 'react';
import type { Dimensions, Model } from '../../../../core/models/model.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Card, Group } from '../../../ui/containers.tsx';
import { Control, Lockable } from '../../../ui/Control.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { list } from '../../../ui/format.ts';
import { settings } from '../settings.ts';
import { SourceInput, useChosenUpload } from '../source.tsx';
import { AXES, choicesOn, departures, DIMENSIONS, labelOn, nearest } from '../space.ts';
import { MapGrid, ModelButton } from './MapGrid.tsx';
import { ModelDetails, ModelPicture } from './ModelCard.tsx';
import { usePosition, type Position } from './position.ts';

export function MapControls(): ReactElement {
  const { point, move } = usePosition();
  const upload = useChosenUpload();
  return (
    <>
      <Group title="The five dimensions">
        <Lockable of={settings.moved}>
          {DIMENSIONS.map((name) => (
            <ChoiceInput
              key={name}
              label={AXES[name].label}
              help={AXES[name].help}
              choices={choicesOn(name)}
              value={point[name]}
              onChange={(value) => move({ [name]: value })}
            />
          ))}
        </Lockable>
      </Group>
      <Group title="Count parameters for">
        <SourceInput />
        {!upload && <Control of={settings.students} />}
      </Group>
    </>
  );
}

function differences(model: Model, point: Dimensions): string {
  return departures(model, point)
    .map((name) => `${AXES[name].label}: ${labelOn(name, model.dimensions)}`)
    .join(' · ');
}

function Gap({ point, moved }: Position): ReactElement {
  return (
    <section className="card stack map-gap" aria-label="A gap in the map">
      <h2>A gap in the map</h2>
      <p>
        No model in the paper’s table combines{' '}
        {list(DIMENSIONS.map((name) => `“${labelOn(name, point)}”`))}. These come nearest:
      </p>
      <DataTable
        label="Nearest models"
        columns={['Model', 'Differs by']}
        rows={[...new Set([...nearest(point, moved), ...nearest(point, {})])].map((model) => [
          <ModelButton key={model.id} model={model} />,
          differences(model, point),
        ])}
      />
    </section>
  );
}

/** For each other value of each dimension, the nearest models that have it. */
function Neighbours({ model }: { readonly model: Model }): ReactElement {
  const rows = DIMENSIONS.flatMap((name) =>
    choicesOn(name)
      .filter(({ value }) => value !== model.dimensions[name])
      .map(({ value, label }) => {
        const point = { ...model.dimensions, [name]: value };
        const models = nearest(point, { [name]: value });
        const changes = differences(models[0], point);
        return [
          `${AXES[name].label}: ${label}`,
          <span key={label} className="chips">
            {models
              .filter((other) => differences(other, point) === changes)
              .map((other) => (
                <ModelButton key={other.id} model={other} />
              ))}
          </span>,
          changes || 'Nothing',
        ];
      }),
  );
  return (
    <Card id="neighbours" title={`One move from ${model.name}`}>
      <div className="whole-table">
        <DataTable
          label="Neighbouring models"
          columns={['Change', 'Nearest models', 'What else changes']}
          rows={rows}
        />
      </div>
    </Card>
  );
}

export function MapResults(): ReactElement {
  const position = usePosition();
  const { model } = position;
  return (
    <Figures>
      <MapGrid {...position} />
      {model ? <ModelPicture model={model} /> : <Gap {...position} />}
      {model && <ModelDetails model={model} />}
      {model && <Neighbours model={model} />}
    </Figures>
  );
}
