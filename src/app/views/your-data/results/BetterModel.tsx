import { useMemo, useState, type ReactNode } from 'react';
import { sum } from 'simple-statistics';
import {
  CHALLENGE_FOLDS,
  clearLead,
  type Challenge,
  type Lead,
} from '../../../../core/analysis/evaluation/challenge.ts';
import { isLinked } from '../../../../core/data/qmatrix.ts';
import { usualModel } from '../../../../core/analysis/report/fitting.ts';
import type { Dataset } from '../../../../core/data/dataset.ts';
import { findModel } from '../../../../core/models/catalogue.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import { pieceSeconds } from '../../../../core/models/cost.ts';
import type { Runner } from '../../../../core/runner.ts';
import type { Work } from '../../../../worker/job.ts';
import { useUpload } from '../../../data/store.ts';
import { useMayChange } from '../../../state/access.ts';
import { addressWith } from '../../../state/settings.ts';
import { useJob } from '../../../state/use-job.ts';
import { count, percent, points, sentences } from '../../../ui/format.ts';
import { Link } from '../../../ui/Link.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { settings as comparison } from '../../models/settings.ts';
import { choose, SLOWER } from '../class/Misfits.tsx';
import { settings } from '../settings.ts';
import type { Analysis } from '../work.ts';

const RIVAL = { model: 'bkt-plus', switches: {} };
/** The seconds of one core that the fits may take, since nobody asked for them. */
const BUDGET = 20;

/** What was found for some answers, by the settings that were challenged. */
const found = new WeakMap<Dataset, Map<string, Lead | undefined>>();

/** Takes one worker, and leaves the others for whatever the user asks for meanwhile. */
function oneAtATime(runner: Runner): Runner {
  let last: Promise<unknown> = Promise.resolve();
  return { run: (name, input) => (last = last.then(() => runner.run(name, input))) };
}

function challenge(data: Dataset, fitting: FitSettings): Work<Lead | undefined> {
  return async (runner) => {
    const key = JSON.stringify(fitting);
    const known = found.get(data) ?? new Map<string, Lead | undefined>();
    if (!known.has(key)) {
      const own = { ...fitting, method: 'em' } as const;
      const models: Challenge['models'] = [own, { ...own, ...RIVAL }];
      const seconds = (CHALLENGE_FOLDS - 1) * sum(pieceSeconds(data, models));
      const mostAnswers = Math.ceil((data.item.length * BUDGET) / seconds);
      const lead = await clearLead(
        { data, models, seed: fitting.seed ?? 1, mostAnswers },
        oneAtATime(runner),
      );
      found.set(data, known.set(key, lead));
    }
    return known.get(key);
  };
}

interface Props {
  readonly analysis: Analysis;
  /** Set while the report is unfinished or out of date. It then has the workers to itself. */
  readonly busy: boolean;
  /** Set where the page shows the report as it will be printed. */
  readonly hidden: boolean;
}

/** Offers BKT+ where it forecasts the user's practice clearly better than the usual model. */
export function BetterModel({ analysis, busy, hidden }: Props): ReactNode {
  const { as, loaded, found: report, settings: fitting } = analysis;
  const data = useUpload(({ upload }) => upload?.data);
  const mayChoose = useMayChange()(settings.model, settings.switches);
  const isUsual = data && ['kt', usualModel(as, data.q)].includes(fitting.model);
  const wanted = isUsual && as === 'practice' && !loaded && report && !busy;
  const work = useMemo(() => (wanted ? challenge(data, fitting) : null), [wanted, data, fitting]);
  const { value: lead, stale } = useJob(work);
  const [dismissed, dismiss] = useState<Lead>();
  if (!data || !lead || stale || hidden || lead === dismissed) return null;

  const [own, rival] = [findModel(fitting.model), findModel(RIVAL.model)];
  const { students, auc, gap } = lead;
  const merges = own.tracks !== rival.tracks && isLinked(data.q);
  return (
    <Notice onDismiss={() => dismiss(lead)}>
      <div className="stack">
        <p>
          <strong>Another model, {rival.name}, forecasts these answers clearly better.</strong>{' '}
          {sentences(
            `On ${count(students, 'student')} left out of the fit, it tells a right answer from a wrong one ${percent(auc, 1)} of the time, against ${percent(auc - gap.estimate, 1)} for ${own.name}: a lead of ${points(gap.estimate)} points (95% interval ${points(gap.low)} to ${points(gap.high)}).`,
            SLOWER,
            merges && 'Skills that a question needs together are reported as one.',
          )}
        </p>
        <div className="row">
          {mayChoose && (
            <button type="button" className="button small primary" onClick={() => choose(RIVAL)}>
              Use {rival.name}
            </button>
          )}
          <Link to={addressWith('models', comparison, { tab: 'ingredients' })}>See why</Link>
        </div>
      </div>
    </Notice>
  );
}
