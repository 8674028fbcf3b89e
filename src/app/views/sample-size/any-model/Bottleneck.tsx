import type { Data, Layout } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { reliableFrom } from '../../../../core/analysis/coetzee/analytic.ts';
import { marginFor } from '../../../../core/analysis/planning/goal.ts';
import {
  adviseItem,
  type Addition,
  type Advice,
} from '../../../../core/analysis/planning/added-item.ts';
import { leastCertain, type ValueError } from '../../../../core/analysis/planning/precision.ts';
import type { Work } from '../../../../worker/job.ts';
import { useCostlyJob } from '../../../cost/consent.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { Plot } from '../../../plot/Plot.tsx';
import { axis, logAxis } from '../../../plot/traces.ts';
import { changeSetting, useSetting } from '../../../state/settings.ts';
import { lookOf } from '../../../studies/error-traces.ts';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Card, Results } from '../../../ui/containers.tsx';
import { Lockable } from '../../../ui/Control.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { count, list, percent, sentences, significant } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { settings } from '../settings.ts';
import { StudyControls } from './controls.tsx';
import { ANALYSING, ROUGH } from './frame.tsx';
import {
  analysisSeconds,
  nameOf,
  specsOf,
  useAnalysis,
  useStudents,
  useStudy,
  type Analysed,
  type Chosen,
} from './use-study.ts';

/** A smaller gain is within the noise of the information. */
const LEAST_GAIN = 0.02;

export function BottleneckControls(): ReactElement {
  const chosen = useStudy();
  const helped = useSetting(settings.helped);
  const specs = typeof chosen === 'object' ? specsOf(chosen.study) : [];
  return (
    <>
      <Lockable of={settings.helped}>
        <ChoiceInput
          label={settings.helped.label}
          look="list"
          choices={[
            { value: '', label: 'The bottleneck' },
            ...specs.map(({ name, label }) => ({ value: name, label })),
          ]}
          value={specs.some(({ name }) => name === helped) ? helped : ''}
          onChange={(name) => changeSetting(settings.helped, name)}
        />
      </Lockable>
      <StudyControls sized />
    </>
  );
}

function plotOf({ study, values }: Analysed, students: number) {
  const marginOf = ({ unitSd }: ValueError): number => marginFor(unitSd, students);
  const shareOf = (value: ValueError): number => (100 * marginOf(value)) / value.span;
  const shares = values.map(shareOf).filter(Number.isFinite);
  const lost = values.filter(({ unitSd }) => unitSd === Infinity);
  const high = Math.max(lost.length > 0 ? 100 : 1, ...shares);
  const traces = specsOf(study).map((spec): Data => {
    const own = values.filter(({ name, unitSd }) => name === spec.name && !Number.isNaN(unitSd));
    const { colour, symbol, name } = lookOf(spec);
    return {
      type: 'scatter',
      mode: 'markers',
      name,
      showlegend: false,
      x: own.map((value) => (value.unitSd === Infinity ? 1.5 * high : shareOf(value))),
      y: own.map(() => name),
      text: own.map(
        (value) =>
          `${nameOf(study, value)}: ${value.unitSd === Infinity ? 'undetermined' : `± ${significant(marginOf(value), 2)}`}`,
      ),
      hovertemplate: '%{text}<extra></extra>',
      marker: {
        color: colour,
        size: 10,
        symbol: own.map(({ unitSd }) => (unitSd === Infinity ? 'x-open' : symbol)),
      },
    };
  });
  const layout: Partial<Layout> = {
    xaxis: logAxis('95% margin (% of range)', Math.min(high / 4, ...shares) / 1.5, 2 * high),
    yaxis: axis('Parameter', { type: 'category', autorange: 'reversed' }),
  };
  const worst = leastCertain(values);
  const edge = values.filter(({ unitSd }) => Number.isNaN(unitSd)).length;
  const size =
    students >= reliableFrom(worst)
      ? `which ${count(students, 'student')} put within ± ${significant(marginOf(worst), 2)}`
      : `for which the 1/√n law holds only from about ${significant(reliableFrom(worst), 2)} students`;
  return {
    traces,
    layout,
    height: Math.max(12, 6 + 1.6 * traces.length),
    table: () => ({
      columns: ['Value', 'Truth', '95% margin'],
      rows: values.map((value) => [
        nameOf(study, value),
        value.estimate,
        value.unitSd === Infinity ? 'undetermined' : marginOf(value) || 'at its limit',
      ]),
    }),
    sentence: sentences(
      lost.length > 0
        ? `The bottleneck is ${nameOf(study, worst)}, which no number of students would determine.${lost.length > 1 ? ` The same goes for ${count(lost.length - 1, 'other value')}, drawn as crosses.` : ''}`
        : edge < values.length && `The bottleneck is ${nameOf(study, worst)}, ${size}.`,
      edge > 0 && `The law says nothing of ${count(edge, 'value')} at the end of a range.`,
    ),
  };
}

function describe({ skills, like, again, first }: Addition, { study }: Chosen): string {
  const onSkills = study.model.dimensions.skills === 'multiple' || study.model.tracks !== 'nothing';
  const needs = onSkills ? ` on ${list(skills)}` : '';
  const what = again ? `${like} once more` : `A new step${needs}${like ? `, like ${like}` : ''}`;
  return first ? `${what}, asked first` : what;
}

interface Advised extends Advice, Chosen {
  readonly value: ValueError;
}

function Additions({ advised }: { readonly advised: Advised }): ReactElement {
  const { study, value, unitSd, additions } = advised;
  const gainOf = (added: number): string => {
    if (added === Infinity) return 'Still undetermined';
    if (unitSd === Infinity) return 'Becomes determined';
    const gain = 1 - added / unitSd;
    return gain >= LEAST_GAIN
      ? `${percent(gain)} less error, or ${percent(1 - (1 - gain) ** 2)} fewer students`
      : 'No clear gain';
  };
  return (
    <Card id="added-item" title={`One more step, to help ${nameOf(study, value)}`}>
      <DataTable
        label="The most promising steps to add"
        columns={['If every student also answered', 'Effect']}
        rows={additions
          .filter((addition, at) => at === 0 || addition.unitSd < (1 - LEAST_GAIN) * unitSd)
          .map((addition) => [describe(addition, advised), gainOf(addition.unitSd)])}
        textColumns={2}
      />
    </Card>
  );
}

export function Bottleneck(chosen: Chosen): ReactElement {
  const { job, finished } = useAnalysis(chosen);
  const students = useStudents(chosen.study);
  const [helped, seed] = [useSetting(settings.helped), useSetting(settings.seed)];
  const advice = useCostlyJob(
    useMemo((): Work<Advised> | null => {
      if (!finished) return null;
      const { design, study, values } = finished;
      const own = values.filter(({ name }) => name === helped);
      const value = leastCertain(own.length > 0 ? own : values);
      if (Number.isNaN(value.unitSd)) return null;
      return async (runner, report) => ({
        design,
        study,
        value,
        ...(await adviseItem(design, finished, { ...value, seed }, runner, report)),
      });
    }, [finished, helped, seed]),
    analysisSeconds(chosen.study, 2.5),
  );
  const plot = useMemo(() => job.value && plotOf(job.value, students), [job.value, students]);
  return (
    <>
      {finished ? (
        <JobStatus job={advice} doing="Trying steps to add">
          Tried new steps on single skills, and copies of the present ones.
        </JobStatus>
      ) : (
        <JobStatus job={job} doing={ANALYSING} partial={job.value && ROUGH} />
      )}
      {plot && (
        <Results stale={job.stale || job.value?.sketch === true}>
          <Figures>
            <Plot
              id="bottleneck"
              {...plot}
              title={`How well ${count(students, 'student')} would measure each value`}
              wide
            />
          </Figures>
        </Results>
      )}
      {advice.value && (
        <Results stale={advice.stale}>
          <Additions advised={advice.value} />
        </Results>
      )}
    </>
  );
}
