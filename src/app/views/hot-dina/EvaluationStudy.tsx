import { useMemo, type ReactElement } from 'react';
import { PAPER_Q } from '../../../core/data/qmatrix.ts';
import {
  contendersOf,
  runEvaluation,
  type Evaluation,
} from '../../../core/analysis/xu-mostow/evaluation.ts';
import type { Work } from '../../../worker/job.ts';
import { sizeOf } from '../../../core/models/cost.ts';
import { useCostlyJob } from '../../cost/consent.ts';
import { fitSeconds } from '../../cost/estimate.ts';
import { useUpload } from '../../data/store.ts';
import { Figures } from '../../plot/Figure.tsx';
import { addressOf } from '../../state/address.ts';
import { useSettings } from '../../state/settings.ts';
import { Card, Fold, Results } from '../../ui/containers.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { count } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Link } from '../../ui/Link.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { BandFigure } from './BandFigure.tsx';
import { PublishedTable, ScoreTable } from './ScoreTable.tsx';
import { settings } from './settings.ts';
import { useTruth } from './truth.ts';

const { editing: _editing, ...EVALUATED } = settings;

/** The evaluation that the settings ask for. Without an upload it falls back on simulated answers. */
function useEvaluationWork(): { work: Work<Evaluation>; seconds: number; uploadName?: string } {
  const chosen = useSettings(EVALUATED);
  const upload = useUpload((store) => (chosen.source === 'upload' ? store.upload : undefined));
  const { parameters } = useTruth('hot-dina');
  const work = useMemo((): Work<Evaluation> => {
    const { clock, method, seed, splits, students, steps, groupSteps, dropIsolated } = chosen;
    const subsample = chosen.subsample
      ? { students: chosen.keepStudents, steps: chosen.keepSteps }
      : undefined;
    const simulation = {
      model: 'hot-dina',
      switches: { clock },
      q: PAPER_Q,
      students,
      steps,
      seed,
      parameters,
    };
    return async (runner, report) => {
      const { data } = upload ?? (await runner.run('simulate', simulation));
      const request = { data, clock, method, seed, splits, groupSteps, dropIsolated, subsample };
      return runEvaluation(request, runner, report);
    };
  }, [chosen, upload, parameters]);
  const source = upload?.data ?? { ...chosen, q: PAPER_Q };
  const { students, answers } = sizeOf(source);
  const kept = Math.min(students, chosen.subsample ? chosen.keepStudents : Infinity);
  const each = Math.min(answers / students, chosen.subsample ? chosen.keepSteps : Infinity);
  // Half of the answers train.
  const training = { q: source.q, students: kept, steps: each / 2 };
  // The two HOT-DINAs share one fit.
  const [, ...fits] = contendersOf(chosen).map((contender) => contender.settings);
  const seconds = fitSeconds(training, fits, chosen.splits);
  return { work, seconds, uploadName: upload?.name };
}

function Protocol({ evaluation }: { readonly evaluation: Evaluation }): ReactElement {
  return (
    <Card title="The block split, and the paper’s scores">
      <p>
        Students and sets of skills are each halved at random, so every tested answer pairs a
        student and a skill set that never met in training. Each prediction uses only that student’s
        earlier answers.
      </p>
      <DataTable
        label="The block split"
        columns={['Students', 'Skill group A', 'Skill group B']}
        rows={[
          ['Group A', 'I: train', 'II: test'],
          ['Group B', 'III: test', 'IV: train'],
        ]}
      />
      <p>The paper’s scores are for one split of an algebra sample that is not public.</p>
      <PublishedTable evaluation={evaluation} />
    </Card>
  );
}

function Remarks({ rows }: Evaluation): ReactElement {
  const remarks = rows.flatMap(({ name, error, warnings }) =>
    (error ? [error] : warnings.slice(0, 2)).map((text) => ({ name, text })),
  );
  return (
    <>
      {[...new Set(remarks.map(({ text }) => text))].map((text) => (
        <Notice key={text} tone="warning">
          {remarks.find((remark) => remark.text === text)?.name.split(',')[0]}: {text}
        </Notice>
      ))}
    </>
  );
}

/** Xu & Mostow 2014, Section 5. */
export function EvaluationStudy(): ReactElement {
  const { source, splits } = useSettings(settings);
  const { work, seconds, uploadName } = useEvaluationWork();
  const job = useCostlyJob(work, seconds);
  const evaluation = job.value;
  const failed = evaluation?.rows.some((row) => row.error);
  return (
    <>
      {source === 'upload' && uploadName === undefined && (
        <Notice>
          No file is loaded, so these answers are simulated. Load one in{' '}
          <Link to={addressOf('your-data', new Map())}>Your data</Link> and come back.
        </Notice>
      )}
      <JobStatus
        job={job}
        doing={`Fitting five models on ${count(splits, 'split')}`}
        partial={evaluation && `${evaluation.splits} of ${count(evaluation.planned, 'split')}`}
      >
        {evaluation &&
          `${uploadName ?? 'Simulated from HOT-DINA'}: ${count(evaluation.counts.students, 'student')}, ${count(evaluation.counts.items, 'step')}, ${count(evaluation.counts.skills, 'skill')}. ${count(evaluation.splits, 'split')}, each testing about ${count(Math.round(evaluation.tested), 'answer')}.`}
      </JobStatus>
      {evaluation && (
        <Results stale={job.stale}>
          {failed && <Remarks {...evaluation} />}
          <ScoreTable evaluation={evaluation} />
          <BandFigure evaluation={evaluation} of="byStep" />
          <Fold title="Accuracy by the amount of training data (Xu & Mostow’s Figures 3 and 4)">
            <Figures>
              <BandFigure evaluation={evaluation} of="bySkillData" />
              <BandFigure evaluation={evaluation} of="byStudentData" />
            </Figures>
          </Fold>
          <Fold title="How answers are held out, and what Xu & Mostow found (their Tables 9 to 11)">
            <Protocol evaluation={evaluation} />
          </Fold>
          {!failed && <Remarks {...evaluation} />}
        </Results>
      )}
    </>
  );
}
