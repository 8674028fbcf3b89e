import type { ReactElement } from 'react';
import { version } from '../../../../package.json';
import { ViewLayout } from '../../shell/ViewLayout.tsx';
import { addressOf } from '../../state/address.ts';
import { Card } from '../../ui/containers.tsx';
import { CopyField } from '../../ui/CopyField.tsx';
import { Link } from '../../ui/Link.tsx';
import './about.css';

const MANUAL = [
  ['README', 'Overview, with every page of the manual'],
  ['docs/teaching', 'Teaching a class'],
  ['docs/your-data', 'Reading your own files'],
  ['docs/models', 'The models'],
  ['docs/command-line', 'The command line'],
  ['CHANGELOG', 'What is new'],
];

export default function AboutView(): ReactElement {
  return (
    <ViewLayout question="About the playground" settings={{}}>
      <div className="about">
        <Card title="What it is">
          <p>
            <strong>Bayesian Knowledge Tracing (BKT)</strong> is how many tutoring programs
            estimate, answer by answer, whether a student knows a skill. Here you can see how it
            works, test it on simulated classes, and use it and its relatives on your own results.
            New to it? <Link to={addressOf('lessons')}>Start with the lessons</Link>.
          </p>
          <p>
            Everything runs in this browser. There is no account and no tracking, and a file that
            you load is never sent anywhere.
          </p>
        </Card>
        <Card title="The manual">
          <ul>
            {MANUAL.map(([page, name]) => (
              <li key={page}>
                <a href={`manual/${page}.html`} target="_blank" rel="noreferrer">
                  {name}
                </a>
              </li>
            ))}
          </ul>
        </Card>
        <Card title="The papers">
          <p>
            Xu &amp; Mostow (2014),{' '}
            <cite>A Unified 5-Dimensional Framework for Student Models</cite>. Its map of models is
            in <Link to={addressOf('models')}>Models</Link>, and its experiments are in{' '}
            <Link to={addressOf('hot-dina')}>HOT-DINA</Link>.
          </p>
          <p>
            Coetzee (2014), <cite>Choosing Sample Size for Knowledge Tracing Models</cite>. Its
            figures are in <Link to={addressOf('sample-size')}>Sample size</Link> and{' '}
            <Link to={addressOf('interactions')}>Interactions</Link>.
          </p>
          <p className="muted">Each model’s card in Models names its own source.</p>
        </Card>
        <Card title="How to cite">
          <CopyField
            label="Citation"
            text={`The bkt-playground contributors. bkt-playground, version ${version} [Computer software].`}
          />
          <p>Please cite the papers of the models that you use, too.</p>
          <p className="muted">
            Version {version}, under the MIT licence.{' '}
            <a href="licences.md" target="_blank" rel="noreferrer">
              Licences of the libraries
            </a>
          </p>
        </Card>
      </div>
    </ViewLayout>
  );
}
