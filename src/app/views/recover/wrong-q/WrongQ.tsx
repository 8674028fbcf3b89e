import { useMemo, type ReactElement } from 'react';
import { useCostlyJob } from '../../../cost/consent.ts';
import { fitSeconds } from '../../../cost/estimate.ts';
import { QEditor } from '../../../q-editor/QEditor.tsx';
import { useHistory } from '../../../q-editor/use-history.ts';
import { Q_LIMITS } from '../../../simulation/fields.ts';
import type { SimulatedClass } from '../../../simulation/request.ts';
import { changeSetting, useSetting } from '../../../state/settings.ts';
import { Card, Results } from '../../../ui/containers.tsx';
import { Lockable } from '../../../ui/Control.tsx';
import { count } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { settings } from '../settings.ts';
import { mistakesIn, withMistakes, type Mistake } from './mistakes.ts';
import { Search } from './Search.tsx';
import { Shifts } from './Shifts.tsx';
import { mislead, searchFor } from './work.ts';
import './wrong-q.css';

/** About how many fits a search and its reruns make. */
const SEARCH_FITS = 15;

const change = (mistakes: readonly Mistake[] | null): void =>
  changeSetting(settings.mistakes, mistakes);

/** Simulates with one Q-matrix, and fits with another. */
export function WrongQ({ simulated }: { readonly simulated: SimulatedClass }): ReactElement {
  const { editedQ, request } = simulated;
  const mistakes = useSetting(settings.mistakes);
  const [mle, asked] = [useSetting(settings.mle), useSetting(settings.search)];
  const history = useHistory(mistakes, change);
  const given = useMemo(() => withMistakes(editedQ, mistakes), [editedQ, mistakes]);
  const secondsFor = (fits: number): number =>
    fitSeconds(request, [{ model: request.model, switches: request.switches }], fits);
  const fits = useCostlyJob(
    useMemo(() => mislead(simulated, given, mle), [simulated, given, mle]),
    secondsFor(2),
  );
  const search = useCostlyJob(
    useMemo(() => (asked ? searchFor(simulated, given) : null), [simulated, given, asked]),
    secondsFor(SEARCH_FITS),
  );
  const wrong = mistakesIn(given, editedQ).length;
  return (
    <>
      <JobStatus job={fits} doing="Simulating and fitting">
        Simulated with the true Q-matrix, and fitted with both.
      </JobStatus>
      <div className="wrong-q">
        <Card id="given-q" title="The fit’s Q-matrix">
          <Lockable of={settings.mistakes}>
            <p className="muted">
              {wrong === 0
                ? 'Every cell is right.'
                : `${count(wrong, 'cell')} ${wrong === 1 ? 'is' : 'are'} wrong, and outlined.`}{' '}
              Choose a cell to change it.
            </p>
            <QEditor
              q={given}
              model={simulated.model}
              label="What the fit is told"
              limits={Q_LIMITS}
              fixedSteps
              fixedSkills
              history={history}
              marked={(j, k) => given.skillsOf[j].includes(k) !== editedQ.skillsOf[j].includes(k)}
              onChange={(q) => change(mistakesIn(q, editedQ))}
            />
          </Lockable>
        </Card>
        <div className="stack">
          {fits.value && (
            <Results stale={fits.stale}>
              <Shifts misled={fits.value} />
            </Results>
          )}
          <Search job={search} />
        </div>
      </div>
    </>
  );
}
