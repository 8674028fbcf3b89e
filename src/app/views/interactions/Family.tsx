import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { ByParameter } from '../../../core/analysis/coetzee/design.ts';
import {
  allSequences,
  curveGap,
  familyMember,
  followSequence,
  highestPrior,
  learningCurve,
} from '../../../core/analysis/coetzee/family.ts';
import { ACCENT, MUTED, tint, TRUTH_LINE, TRUTH_MARKER } from '../../plot/colours.ts';
import { Figures } from '../../plot/Figure.tsx';
import { Plot, type PlotProps } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { useSetting } from '../../state/settings.ts';
import { TruthControls } from '../../studies/controls.tsx';
import { usePopulation } from '../../studies/fields.ts';
import { Fold, Group } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { decimal, percent, sentences } from '../../ui/format.ts';
import { Formula } from '../../ui/Formula.tsx';
import { settings, writeAnswers } from './settings.ts';

const CURVE_STEPS = 10;
const PATTERNS = allSequences(3);
const [MEMBER, TRUTH] = ['This member', 'True values'];
const CHANCE = { range: [0, 1.03], tickformat: '.0%' };

export function FamilyControls(): ReactElement {
  return (
    <>
      <Group title="The family">
        <Control of={settings.along} />
        <Control of={settings.answers} />
      </Group>
      <TruthControls />
    </>
  );
}

function pairOfLines(x: number[], member: number[], truth: number[]): Data[] {
  return [
    { type: 'scatter', mode: 'lines+markers', name: MEMBER, x, y: member, line: { color: ACCENT } },
    { type: 'scatter', mode: 'lines', name: TRUTH, x, y: truth, line: TRUTH_LINE },
  ];
}

function familyPlot(truth: ByParameter, member: ByParameter): PlotProps {
  const line = Array.from({ length: 51 }, (_, i) =>
    familyMember(truth, (i / 50) * highestPrior(truth)),
  );
  const [own, original] = [member, truth].map(
    ({ prior, guess }) => `prior ${decimal(prior)} with guess ${decimal(guess)}`,
  );
  return {
    id: 'family',
    title: 'The family: prior trades against guess',
    traces: [
      {
        type: 'scatter',
        mode: 'lines',
        name: 'The family',
        x: line.map(({ prior }) => prior),
        y: line.map(({ guess }) => guess),
        line: { color: MUTED, width: 2 },
      },
      {
        type: 'scatter',
        mode: 'markers',
        name: MEMBER,
        x: [member.prior],
        y: [member.guess],
        marker: { color: ACCENT, size: 13 },
        cliponaxis: false,
      },
      {
        type: 'scatter',
        mode: 'markers',
        name: TRUTH,
        x: [truth.prior],
        y: [truth.guess],
        marker: TRUTH_MARKER,
        cliponaxis: false,
      },
    ],
    layout: { xaxis: axis('Prior', { range: [0, 1] }), yaxis: axis('Guess', { range: [0, 1] }) },
    sentence:
      own === original
        ? `This member has the true values: ${own}.`
        : `This member has ${own}, where the truth is ${original}.`,
  };
}

function curvePlot(truth: ByParameter, member: ByParameter): PlotProps {
  const [own, original] = [member, truth].map((values) => learningCurve(values, CURVE_STEPS));
  return {
    id: 'family-curve',
    title: 'The average learning curve holds still',
    traces: pairOfLines(
      own.map((_, t) => t + 1),
      own,
      original,
    ),
    layout: { xaxis: axis('Answer', { dtick: 1 }), yaxis: axis('Share right', CHANCE) },
    sentence: `Every member runs from ${percent(own[0])} to ${percent(own.at(-1))} right, so the average curve cannot tell them apart.`,
  };
}

function sequencePlot(truth: ByParameter, member: ByParameter): PlotProps {
  const x = PATTERNS.map((answers) => writeAnswers(answers.join('')));
  const [own, original] = [member, truth].map((values) =>
    PATTERNS.map((answers) => followSequence(values, answers).probability),
  );
  const gaps = own.map((chance, i) => Math.abs(chance - original[i]));
  const widest = gaps.indexOf(Math.max(...gaps));
  return {
    id: 'family-sequences',
    title: 'The chances of whole sequences move',
    traces: [
      { type: 'bar', name: MEMBER, x, y: own, marker: { color: tint(ACCENT, 0.75) } },
      { type: 'scatter', mode: 'markers', name: TRUTH, x, y: original, marker: TRUTH_MARKER },
    ],
    layout: {
      xaxis: axis('First three answers', { type: 'category' }),
      yaxis: axis('Share of students', { tickformat: '.0%', rangemode: 'tozero' }),
    },
    sentence:
      gaps[widest] < 1e-3
        ? 'Here they hardly do: each is within 0.1 points of its true chance.'
        : `${x[widest]} has a chance of ${percent(own[widest], 1)} here and ${percent(original[widest], 1)} in truth, so enough students with three answers each can tell the two apart.`,
  };
}

function compareMastery(own: number[], original: number[], answers: number): string {
  const known = Math.min(own.length, original.length);
  const gaps = own.slice(0, known).map((chance, t) => Math.abs(chance - original[t]));
  const widest = gaps.indexOf(Math.max(...gaps));
  return sentences(
    gaps[widest] < 0.01
      ? 'Here it hardly does: this member stays within a point of the true values.'
      : `${widest === 0 ? 'At the start' : `After answer ${widest}`} this member puts mastery at ${percent(own[widest])}, where the true values say ${percent(original[widest])}.`,
    known <= answers &&
      `Answer ${known} is impossible under ${original.length === known ? 'the true values' : 'this member'}.`,
  );
}

function masteryPlot(truth: ByParameter, member: ByParameter, digits: string): PlotProps {
  const answers = digits.split('').map(Number);
  const [own, original] = [member, truth].map((values) => followSequence(values, answers).mastery);
  const x = Array.from({ length: answers.length + 1 }, (_, t) => t);
  return {
    id: 'family-mastery',
    title: 'The estimate of mastery moves',
    traces: pairOfLines(x, own, original),
    layout: {
      xaxis: axis('After each answer', {
        tickvals: x,
        ticktext: ['Start', ...writeAnswers(digits).split('')],
      }),
      yaxis: axis('Mastery', CHANCE),
    },
    sentence: compareMastery(own, original, answers.length),
  };
}

export function Family(): ReactElement {
  const { truth } = usePopulation();
  const along = useSetting(settings.along);
  const answers = useSetting(settings.answers);
  const plots = useMemo(() => {
    const member = familyMember(truth, along * highestPrior(truth));
    return [familyPlot, curvePlot, sequencePlot, masteryPlot].map((plot) =>
      plot(truth, member, answers),
    );
  }, [truth, along, answers]);
  return (
    <>
      <Figures>
        {plots.map((plot) => (
          <Plot key={plot.id} {...plot} height={13} />
        ))}
      </Figures>
      <Fold title="Why the average curve cannot move">
        <p>
          Prior and guess enter the share of right answers at step t only through one number, A. It
          is {decimal(curveGap(truth), 3)} for the whole family.
        </p>
        <Formula
          tex={String.raw`P(\text{right}_t) = 1 - \text{slip} - A\,(1 - \text{learn})^{t-1}`}
        />
        <Formula tex={String.raw`A = (1 - \text{slip} - \text{guess})(1 - \text{prior})`} />
      </Fold>
    </>
  );
}
