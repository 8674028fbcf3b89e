import { useMemo, type ReactElement } from 'react';
import { mean } from 'simple-statistics';
import {
  GRID_Q,
  gridSize,
  runAccuracyGrid,
  type GridRequest,
} from '../../../core/analysis/xu-mostow/accuracy-grid.ts';
import type { GridModel } from '../../../core/analysis/xu-mostow/published.ts';
import type { Work } from '../../../worker/job.ts';
import { useCostlyJob } from '../../cost/consent.ts';
import { fitSeconds } from '../../cost/estimate.ts';
import { Figures } from '../../plot/Figure.tsx';
import { useSettings } from '../../state/settings.ts';
import { Results } from '../../ui/containers.tsx';
import { count } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { AccuracyByAnswers, GapByStudents } from './AccuracyLines.tsx';
import { AccuracyMap } from './AccuracyMap.tsx';
import { progressOf, type Grid } from './grid.ts';
import { settings } from './settings.ts';
import { useTruth } from './truth.ts';

function fillGrid(request: GridRequest): Work<Grid> {
  return async (runner, report) => ({
    request,
    cells: await runAccuracyGrid(request, runner, (fraction, cells) =>
      report(fraction, { request, cells }),
    ),
  });
}

/** Xu & Mostow 2014, Section 4.3. */
export function GridStudy({ model }: { readonly model: GridModel }): ReactElement {
  const {
    clock,
    method,
    seed,
    rows: students,
    columns: steps,
    studentsPerCell,
  } = useSettings(settings);
  const { parameters } = useTruth(model);
  const { work, size, seconds } = useMemo(() => {
    const request = { model, clock, method, seed, students, steps, studentsPerCell, parameters };
    const { classes, answers } = gridSize(request);
    const each = mean([...steps]);
    const typical = { q: GRID_Q[model], students: answers / classes / each, steps: each };
    return {
      work: fillGrid(request),
      size: { classes, answers },
      seconds: fitSeconds(typical, [{ model, method }], classes),
    };
  }, [model, clock, method, seed, students, steps, studentsPerCell, parameters]);
  const job = useCostlyJob(work, seconds);
  const load = `${count(size.classes, 'simulated class', 'simulated classes')} (${count(size.answers, 'answer')})`;
  return (
    <>
      <JobStatus job={job} doing={`Fitting ${load}`} partial={job.value && progressOf(job.value)}>
        Fitted {load}.
      </JobStatus>
      {job.value && (
        <Results stale={job.stale}>
          <AccuracyMap grid={job.value} />
          <Figures>
            <AccuracyByAnswers grid={job.value} />
            <GapByStudents grid={job.value} />
          </Figures>
        </Results>
      )}
    </>
  );
}
