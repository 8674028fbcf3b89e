import { useMemo, type ReactElement } from 'react';
import { resolveModel } from '../../../../core/models/catalogue.ts';
import type { Model } from '../../../../core/models/model.ts';
import type { ParameterSpec } from '../../../../core/inference/parameters.ts';
import { simulatedDesign } from '../../../../core/models/simulate.ts';
import { Figure } from '../../../plot/Figure.tsx';
import { useSimulatedClass } from '../../../simulation/request.ts';
import { useMayChange } from '../../../state/access.ts';
import { addressWith, changeSettings, useSetting } from '../../../state/settings.ts';
import { Card, Fold } from '../../../ui/containers.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { count, list } from '../../../ui/format.ts';
import { Formula } from '../../../ui/Formula.tsx';
import { Link } from '../../../ui/Link.tsx';
import { settings as recover } from '../../recover/settings.ts';
import { settings } from '../settings.ts';
import { useChosenUpload } from '../source.tsx';
import { Diagram } from './Diagram.tsx';
import { layersOf } from './layers.ts';

interface Props {
  readonly model: Model;
}

/** A model's parameters, with how many values each has on the current data, and those data in words. */
function useCounts(model: Model): { specs: (ParameterSpec & { values: number })[]; data: string } {
  const upload = useChosenUpload();
  const { q, students } = useSimulatedClass(settings).request;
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

export function ModelPicture({ model }: Props): ReactElement {
  const { specs, data } = useCounts(model);
  const compared = useSetting(settings.models);
  const mayChange = useMayChange();
  const shared = specs.reduce((sum, { drawn, values }) => sum + (drawn ? 0 : values), 0);
  const own = specs.filter(({ drawn }) => drawn).map(({ label }) => label.toLowerCase());
  const besides = own.length > 0 ? `, and estimates each student’s ${list(own)}` : '';
  return (
    <Figure
      id="model-diagram"
      title={model.name}
      sentence={`On ${data} it has ${count(shared, 'parameter')}${besides}.`}
    >
      <div className="stack">
        <p>
          {model.card.idea} <cite className="muted">({model.card.citation})</cite>
        </p>
        <Diagram layers={layersOf(model, specs)} />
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
            Compare it with others
          </button>
          <Link className="button small" to={addressWith('recover', recover, { model: model.id })}>
            Simulate and fit it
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
          <h3>Where this version departs from the published one</h3>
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
    </Card>
  );
}
