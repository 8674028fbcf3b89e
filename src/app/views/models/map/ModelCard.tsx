import { useMemo, type ReactElement } from 'react';
import { resolveModel } from '../../../../core/models/catalogue.ts';
import type { Model } from '../../../../core/models/base/model.ts';
import type { ParameterSpec } from '../../../../core/inference/parameters.ts';
import { isRecipeId } from '../../../../core/models/base/recipe.ts';
import { simulatedDesign } from '../../../../core/models/simulate.ts';
import { Figure } from '../../../plot/Figure.tsx';
import { simulatedClassOf, type SimulatedClass } from '../../../simulation/request.ts';
import { useMayChange } from '../../../state/access.ts';
import { addressOf, withChanges, type Address } from '../../../state/address.ts';
import {
  addressWith,
  changeSettings,
  encodeSettings,
  readSettings,
  useSetting,
  useSettings,
} from '../../../state/settings.ts';
import { Card, Fold } from '../../../ui/containers.tsx';
import { CopyField } from '../../../ui/CopyField.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { count, list } from '../../../ui/format.ts';
import { Formula } from '../../../ui/Formula.tsx';
import { Link } from '../../../ui/Link.tsx';
import { settings as recover } from '../../recover/settings.ts';
import { settings as yourData } from '../../your-data/settings.ts';
import { settings } from '../settings.ts';
import { useChosenUpload } from '../source.tsx';
import { Diagram } from './Diagram.tsx';
import { layersOf } from './layers.ts';
import { testLengthOf } from './position.ts';

interface Props {
  readonly model: Model;
}

/** A class of the view's size, simulated from `model` at its typical values. It sits whole tests, and at least two. */
export function useOwnClass(model: Model): SimulatedClass {
  const { students, steps, seed, q } = settings;
  const values = useSettings({ students, steps, seed, q });
  return useMemo(() => {
    const test = testLengthOf(model);
    const own = test ? test * Math.max(2, Math.round(values.steps / test)) : values.steps;
    return simulatedClassOf({
      ...readSettings(settings, new Map()),
      ...values,
      model: model.id,
      steps: own,
    });
  }, [model, values]);
}

/** A model's parameters, with how many values each has on the current data, and those data in words. */
function useCounts(model: Model): { specs: (ParameterSpec & { values: number })[]; data: string } {
  const upload = useChosenUpload();
  const { q, students } = useOwnClass(model).request;
  return useMemo(() => {
    const design = upload?.data ?? simulatedDesign(q, students);
    const specs = model.parameters(resolveModel({ model: model.id }).switches);
    const sizes = [
      count(design.students.length, 'student'),
      count(design.q.items.length, 'item'),
      count(design.q.skills.length, 'skill'),
    ];
    return {
      specs: specs.map((spec) => ({ ...spec, values: spec.keys(design).length })),
      data: `${upload?.name ?? 'the simulated class'} (${list(sizes)})`,
    };
  }, [model, upload, q, students]);
}

/** Your data as it was left, so that hidden names stay hidden, but with this model. */
function yourDataWith({ id }: Model): Address {
  const changes = encodeSettings(yourData, { model: id, tab: 'fit', example: 'log' });
  return addressOf('your-data', withChanges(addressOf('your-data').params, changes));
}

export function ModelPicture({ model, wide }: Props & { readonly wide?: boolean }): ReactElement {
  const { students, steps } = useOwnClass(model).request;
  const { specs, data } = useCounts(model);
  const compared = useSetting(settings.models);
  const mayChange = useMayChange();
  const personal = specs.filter(({ drawn, per }) => drawn && per === 'student');
  const shared = specs.reduce((sum, spec) => sum + (personal.includes(spec) ? 0 : spec.values), 0);
  const own = personal.map(({ label }) => label.toLowerCase());
  const besides = own.length > 0 ? `, and estimates each student’s ${list(own)}` : '';
  return (
    <Figure
      id="model-diagram"
      title={model.name}
      wide={wide}
      sentence={`On ${data} it has ${count(shared, 'parameter')}${besides}.`}
    >
      <div className="model-picture">
        <p>
          {model.card.idea} <cite className="muted">({model.card.citation})</cite>
        </p>
        <Diagram layers={layersOf(model, specs)} unit={testLengthOf(model) ? 'Test' : 'Step'} />
        <div className="row">
          <button
            type="button"
            className="button small"
            disabled={!mayChange(settings.tab, settings.models)}
            onClick={() =>
              changeSettings(settings, {
                tab: 'compare',
                models: [...new Set([...compared, model.id])],
              })
            }
          >
            Compare with others
          </button>
          <Link
            className="button small"
            to={addressWith('recover', recover, {
              model: model.id,
              students,
              steps: Math.min(steps, recover.steps.max),
            })}
          >
            Simulate and recover
          </Link>
          <Link className="button small" to={yourDataWith(model)}>
            Fit your own file
          </Link>
        </div>
      </div>
    </Figure>
  );
}

export function ModelDetails({ model }: Props): ReactElement {
  const { specs } = useCounts(model);
  const { equations, simplifications } = model.card;
  return (
    <Card id="model-card" title={`Inside ${model.name}`}>
      <DataTable
        label="Parameters"
        columns={['Parameter', 'Meaning', 'One for each', 'Values']}
        rows={specs.map(({ name, meaning, per, values }) => [name, meaning, per, values])}
      />
      {simplifications.length > 0 && (
        <div>
          <h3>
            {isRecipeId(model.id)
              ? 'What it assumes'
              : 'Where this version departs from the published one'}
          </h3>
          <ul className="model-notes">
            {simplifications.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </div>
      )}
      <Fold title="Equations">
        {equations.map((tex) => (
          <Formula key={tex} tex={tex} />
        ))}
      </Fold>
      <CopyField label="Its id, for the command line and the library" text={model.id} />
    </Card>
  );
}
