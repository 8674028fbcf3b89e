import type { Data } from 'plotly.js';
import { useCallback, useMemo, type ReactElement } from 'react';
import type { StudentTrace as Trace } from '../../../../core/analysis/report/student-trace.ts';
import { LEAST_RIGHT } from '../../../../core/analysis/report/verdicts.ts';
import type { TaskRunner } from '../../../../core/run/tasks.ts';
import { ACCENT, REFERENCE_LINE, RIGHT, WRONG } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import { axis } from '../../../plot/traces.ts';
import { useJob } from '../../../state/use-job.ts';
import { Results } from '../../../ui/containers.tsx';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { count, percent, whole } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import type { Finished } from '../work.ts';
import { cellOf, chanceText, VERDICT_WORDS } from './cells.ts';
import type { Judged } from './use-findings.ts';

interface Props {
  readonly analysis: Finished;
  readonly judged: Judged;
  readonly student: number;
  readonly skill: number;
  readonly onSkill: (skill: number) => void;
  readonly onClose: () => void;
}

/** A longer trace has a line without markers, which would overlap and be slow to draw. */
const MOST_MARKERS = 500;

function tracesOf({ answers, final }: Trace, threshold: number): Data[] {
  const end = answers.length + 1;
  const marks = (name: string, correct: number, color: string, symbol: 'circle' | 'x'): Data => {
    const own = answers.flatMap((answer, t) =>
      answer.correct === correct ? { ...answer, t } : [],
    );
    return {
      name,
      mode: 'markers',
      x: own.map(({ t }) => t + 1),
      y: own.map(({ before }) => before),
      text: own.map(({ item, predicted }) => `${item}: ${percent(predicted)} likely to be right`),
      hovertemplate: '%{text}',
      marker: { color, symbol, size: 10 },
    };
  };
  return [
    {
      name: 'Threshold',
      mode: 'lines',
      x: [1, end],
      y: [threshold, threshold],
      line: REFERENCE_LINE,
      hoverinfo: 'skip',
    },
    {
      name: 'Before each answer',
      mode: 'lines',
      x: [...answers.map((_, t) => t + 1), end],
      y: [...answers.map(({ before }) => before), final],
      line: { color: ACCENT },
      hoverinfo: 'skip',
    },
    ...(answers.length <= MOST_MARKERS
      ? [marks('Right', 1, RIGHT, 'circle'), marks('Wrong', 0, WRONG, 'x')]
      : []),
    {
      name: 'After the last',
      mode: 'markers',
      x: [end],
      y: [final],
      hovertemplate: '%{y:.1%}',
      marker: { color: ACCENT, symbol: 'square', size: 11 },
    },
  ];
}

export function StudentTrace({
  analysis,
  judged,
  student,
  skill,
  onSkill,
  onClose,
}: Props): ReactElement {
  const {
    source: { data },
    parameters: { model, switches, estimates },
    as,
  } = analysis;
  const {
    assessment: { skills },
    findings: { threshold },
    names,
  } = judged;
  const cell = cellOf(judged, student, skill);
  const job = useJob(
    useCallback(
      (runner: TaskRunner) =>
        runner.run('traceStudent', { data, model, switches, estimates, student, skill }),
      [data, model, switches, estimates, student, skill],
    ),
  );
  const trace = job.value;
  const plot = useMemo(
    () =>
      trace && {
        traces: tracesOf(trace, threshold),
        layout: {
          xaxis: axis('Answer on this skill', trace.answers.length < 20 ? { dtick: 1 } : {}),
          yaxis: axis('Chance that the skill is known', { range: [0, 1.05], tickformat: '.0%' }),
        },
      },
    [trace, threshold],
  );
  const choices = skills.flatMap((own, k) =>
    cellOf(judged, student, k) === undefined ? [] : { value: `${k}`, label: own.name },
  );
  return (
    <Dialog title={`Answers of ${names[student]}`} onClose={onClose}>
      <ChoiceInput
        label="Skill"
        look="list"
        choices={choices}
        value={`${skill}`}
        onChange={(k) => onSkill(Number(k))}
      />
      {cell && (
        <p>
          <strong data-verdict={cell.verdict}>{VERDICT_WORDS[cell.verdict]}</strong>, with{' '}
          {cell.score}. The model puts the chance of knowing it at {chanceText(cell.probability)}
          {as === 'test' &&
            ', allowing for how hard each question was and for the rest of the test'}
          .{' '}
          {cell.verdict === 'cannot tell' &&
            cell.probability >= threshold &&
            `That alone is not enough. Mastery also needs at least ${LEAST_RIGHT} right answers, most of the ${as === 'test' ? 'answers' : 'last five'} right, and questions that can show who knows the skill.`}
        </p>
      )}
      {job.status !== 'done' && (!trace || job.status === 'failed') && (
        <JobStatus job={job} doing="Tracing" />
      )}
      {trace && as === 'test' && (
        <Results stale={job.stale}>
          <DataTable
            label="Answers"
            columns={['Question', 'Answer']}
            rows={trace.answers.map(({ item, correct }) => [item, correct ? '✓ Right' : '✗ Wrong'])}
          />
        </Results>
      )}
      {trace && plot && as === 'practice' && (
        <Results stale={job.stale}>
          <Plot
            {...plot}
            title={`Mastery of ${skills[skill].name}, answer by answer`}
            sentence={`With ${whole(trace.answers.filter(({ correct }) => correct).length)} of ${count(trace.answers.length, 'answer')} right, the best fit’s chance goes from ${percent(trace.answers[0].before)} before the first to ${trace.final > 0.999 ? 'over 99.9%' : percent(trace.final, 1)} after the last.`}
            table={() => ({
              columns: [
                'Answer',
                'Item',
                'Right',
                'Mastery before it',
                'Predicted chance of being right',
              ],
              rows: [
                ...trace.answers.map((a, t) => [t + 1, a.item, a.correct, a.before, a.predicted]),
                ['After the last', null, null, trace.final, null],
              ],
            })}
          />
        </Results>
      )}
    </Dialog>
  );
}
