import { useMemo, type ReactElement } from 'react';
import { sum } from 'simple-statistics';
import { simulateErrors } from '../../../../core/analysis/planning/classes.ts';
import type { Work } from '../../../../worker/job.ts';
import { useCostlyJob } from '../../../cost/consent.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { Plot } from '../../../plot/Plot.tsx';
import { useSettings } from '../../../state/settings.ts';
import { Results } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { count } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { settings } from '../settings.ts';
import { StudyControls, TargetInput } from './controls.tsx';
import { curvesPlot, isCrowded, sizesOf, type Errors } from './curves-plot.ts';
import { ANALYSING, ROUGH } from './frame.tsx';
import {
  classesSeconds,
  useAnalysis,
  useGoal,
  useStudy,
  type Analysed,
  type Chosen,
} from './use-study.ts';

const SIMULATION = { classes: settings.classes, mle: settings.mle, seed: settings.seed };
/** Classes of every size are added so many at a time. */
const ROUND = 10;

export function CurvesControls(): ReactElement {
  const chosen = useStudy();
  return (
    <>
      {typeof chosen === 'object' && isCrowded(chosen.study) && <TargetInput {...chosen} />}
      <StudyControls>
        <Control of={settings.classes} />
        <Control of={settings.mle} />
      </StudyControls>
    </>
  );
}

function Shown({ analysed, errors }: { analysed: Analysed; errors?: Errors }): ReactElement {
  const { parameter } = useGoal(analysed.study);
  const plot = useMemo(
    () => curvesPlot(analysed, parameter, errors),
    [analysed, parameter, errors],
  );
  return <Plot id="model-curves" {...plot} height={25} wide />;
}

export function Curves(chosen: Chosen): ReactElement {
  const { job, finished } = useAnalysis(chosen);
  const { classes, mle, seed } = useSettings(SIMULATION);
  const points = useCostlyJob(
    useMemo((): Work<Errors> | null => {
      if (!finished) return null;
      const { design, study } = finished;
      return async (runner, report) => {
        let errors: Errors = [];
        for (let from = 0; from < classes; from += ROUND) {
          const batch = { design, seed, mle, from, to: Math.min(from + ROUND, classes) };
          const more = await Promise.all(
            sizesOf(study).map((students) => simulateErrors({ ...batch, students }, runner)),
          );
          errors = more.map((rows, at) => [...(errors[at] ?? []), ...rows]);
          report(batch.to / classes, errors);
        }
        return errors;
      };
    }, [finished, classes, mle, seed]),
    sum(sizesOf(chosen.study).map((students) => classesSeconds(chosen, students, classes))),
  );
  const errors = finished && !points.stale ? points.value : undefined;
  return (
    <>
      {finished ? (
        <JobStatus
          job={points}
          doing="Simulating and fitting classes"
          partial={errors && `${count(errors[0].length, 'class', 'classes')} of each size`}
        >
          Simulated and fitted {count(classes, 'class', 'classes')} of each size.
        </JobStatus>
      ) : (
        <JobStatus job={job} doing={ANALYSING} partial={job.value && ROUGH} />
      )}
      {job.value && (
        <Results stale={job.stale}>
          <Figures>
            <Shown analysed={job.value} errors={errors} />
          </Figures>
        </Results>
      )}
    </>
  );
}
