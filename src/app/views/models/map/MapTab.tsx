import type { ReactElement } from 'react';
import type { Dimensions } from '../../../../core/models/base/model.ts';
import { modelFrom } from '../../../../core/models/catalogue.ts';
import { objectionTo, TEST_LENGTH } from '../../../../core/models/base/recipe.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Card, Group } from '../../../ui/containers.tsx';
import { Control, Lockable } from '../../../ui/Control.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { NumberInput } from '../../../ui/NumberInput.tsx';
import { settings } from '../settings.ts';
import { SourceInput, useChosenUpload } from '../source.tsx';
import { AXES, choicesOn, departures, DIMENSIONS, labelOn, nearest } from '../space.ts';
import { MapGrid, ModelButton } from './MapGrid.tsx';
import { ModelDetails, ModelPicture } from './ModelCard.tsx';
import { openCard, usePosition, type Position } from './position.ts';

export function DimensionInputs(): ReactElement {
  const { point, testLength, model, move } = usePosition();
  return (
    <Group title="The five dimensions">
      <Lockable of={settings.card}>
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
          {model && point.time === 'time points' && (
            <NumberInput
              {...TEST_LENGTH}
              label="Answers in each test"
              help="Each student’s answers are cut, in order, into tests of this length. Students change only between tests."
              slider="none"
              value={testLength}
              onChange={(length) => openCard(modelFrom({ ...point, testLength: length }))}
            />
          )}
        </Lockable>
      </Lockable>
    </Group>
  );
}

export function MapControls(): ReactElement {
  const upload = useChosenUpload();
  return (
    <>
      <DimensionInputs />
      <Group title="Count parameters for">
        <SourceInput />
        {!upload && <Control of={settings.students} />}
      </Group>
    </>
  );
}

function differences(found: Dimensions, wanted: Dimensions): string {
  return departures(found, wanted)
    .map((name) => `${AXES[name].label}: ${labelOn(name, found)}`)
    .join(' · ');
}

const MOST_OFFERED = 4;

/** Why a point is no model, and the nearest points that are. */
export function Objection({ point, moved, modelAt }: Position): ReactElement {
  return (
    <Card id="no-model" title="These five values give no model">
      <p>{objectionTo(point)} These come nearest, and they run:</p>
      <DataTable
        label="Nearest models"
        columns={['Model', 'Differs by']}
        rows={nearest(point, moved)
          .slice(0, MOST_OFFERED)
          .map((near, at) => [
            <ModelButton key={at} model={modelAt(near)} />,
            differences(near, point),
          ])}
      />
    </Card>
  );
}

/** For each other value of each dimension, the nearest model that has it. */
function Neighbours({ point, model, modelAt }: Position): ReactElement {
  const rows = DIMENSIONS.flatMap((name) =>
    choicesOn(name)
      .filter(({ value }) => value !== point[name])
      .map(({ value, label }) => {
        const wanted = { ...point, [name]: value };
        const [near] = nearest(wanted, { [name]: value });
        return [
          `${AXES[name].label}: ${label}`,
          <span key={label} className="row">
            <ModelButton model={modelAt(near)} />
            <span className="muted">{differences(near, wanted)}</span>
          </span>,
        ];
      }),
  );
  return (
    <Card id="neighbours" title={`One move from ${model?.name}`}>
      <div className="whole-table">
        <DataTable
          label="Neighbouring models"
          columns={['Change', 'Nearest model, and what else changes']}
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
      {model ? <ModelPicture model={model} wide /> : <Objection {...position} />}
      {model && <ModelDetails model={model} />}
      {model && <Neighbours {...position} />}
    </Figures>
  );
}
