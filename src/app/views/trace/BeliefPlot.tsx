import type { ReactElement, ReactNode } from 'react';
import { workSteps, type WorkedStep } from '../../../core/hmm/worked-steps.ts';
import { Figure } from '../../plot/Figure.tsx';
import type { Table } from '../../plot/table.ts';
import { useMayChange } from '../../state/access.ts';
import { changeSetting } from '../../state/settings.ts';
import { percent, sentences } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';
import type { Size } from '../../ui/use-size.ts';
import { beliefsOf, isMastered } from './beliefs.ts';
import { ChanceAxis } from './draw/axes.tsx';
import { layOutBeliefs, type BeliefLayout } from './draw/belief-layout.ts';
import {
  AnswerAxis,
  Course,
  courseOf,
  EndLabels,
  PinnedCourse,
  Truth,
  WORD_WIDTH,
} from './draw/BeliefMarks.tsx';
import { Drawing } from './draw/Drawing.tsx';
import { layOutLegend, type LegendEntry } from './draw/legend.tsx';
import { useGlide } from './draw/use-glide.ts';
import { FlipButtons } from './FlipButtons.tsx';
import { settings, type TraceValues } from './settings.ts';
import {
  answerWord,
  chance,
  chanceAgainst,
  masterySentence,
  noiseWarning,
  stepSentence,
  truthSentence,
} from './wording.ts';

interface Props {
  readonly values: TraceValues;
  readonly steps: readonly WorkedStep[];
  /** The index of the answer that is worked out below the plot. */
  readonly focus: number;
  /** The hidden states, once they are revealed. */
  readonly known?: readonly boolean[];
  readonly controls: ReactNode;
  readonly onFlip?: (index: number) => void;
}

const INITIALS = [
  { kind: 'guess', label: 'Guess', letter: 'g' },
  { kind: 'slip', label: 'Slip', letter: 's' },
];

export function BeliefPlot(props: Props): ReactElement {
  const { values, steps, focus, known, controls, onFlip } = props;
  const { prior, pinned, threshold } = values;
  const answers = steps.map((step) => step.correct);
  const beliefs = beliefsOf(prior, steps);
  const other = pinned && courseOf(pinned.prior, workSteps(pinned, answers));
  const course = useGlide(courseOf(prior, steps), answers.join(''));
  const mayChange = useMayChange();
  const warning = noiseWarning(values);
  const now = beliefs[steps.length];
  const mastered = isMastered(now, threshold);

  function layOut(size: Size): { layout: BeliefLayout; legend: ReactElement } {
    const columns = onFlip ? steps.length : values.steps;
    const initials = known && layOutBeliefs(size, 0, columns).column < WORD_WIDTH ? INITIALS : [];
    const { legend, height } = layOutLegend(
      [...legendOf(props, size.width), ...initials],
      size.width,
    );
    return {
      legend,
      layout: layOutBeliefs(size, height + 14, columns),
    };
  }

  function draw(size: Size): ReactElement {
    const { layout, legend } = layOut(size);
    return (
      <>
        {legend}
        {steps.map((_, t) => (
          <rect
            key={t}
            className="column"
            data-focus={t === focus}
            x={layout.left + t * layout.column}
            y={layout.top - 8}
            width={layout.column}
            height={size.height - layout.top + 6}
            rx={6}
            onClick={() => mayChange(settings.focus) && changeSetting(settings.focus, t + 1)}
          />
        ))}
        <g className="inert">
          <ChanceAxis box={layout} title="Belief that they know it" threshold={threshold} />
          <AnswerAxis layout={layout} steps={steps} known={known} />
          {other && <PinnedCourse layout={layout} course={other} />}
          {known && <Truth layout={layout} known={known} />}
          <Course layout={layout} course={course} />
          <EndLabels
            layout={layout}
            course={course}
            now={chanceAgainst(now, threshold)}
            mastered={mastered}
          />
        </g>
      </>
    );
  }

  const sentence = sentences(
    steps.length === 0
      ? `Before any answer, the belief is the prior, ${chance(prior)}.`
      : !known && stepSentence(steps[focus], focus + 1, values),
    known && truthSentence({ answers, known }),
    masterySentence(beliefs, threshold),
    other && `The pinned values end at ${chance(other[other.length - 1])}.`,
  );
  return (
    <Figure
      id="belief"
      title="Does the student know the skill?"
      controls={controls}
      sentence={sentence}
      table={() => tableOf(props, other)}
    >
      <Drawing
        className="belief-plot"
        label={`Belief by answer: ${beliefs.map(chance).join(', ')}`}
        after={(size) =>
          onFlip && <FlipButtons layout={layOut(size).layout} answers={answers} onFlip={onFlip} />
        }
      >
        {draw}
      </Drawing>
      <output className="visually-hidden">
        Belief now {chanceAgainst(now, threshold)}
        {mastered && ', mastered'}
      </output>
      {warning && <Notice tone="warning">{warning}</Notice>}
    </Figure>
  );
}

function legendOf({ values, known }: Props, width: number): LegendEntry[] {
  const terse = width < 480 || Boolean(known ?? values.pinned);
  const learning = terse ? 'Learning' : 'Learning from practice';
  return [
    { kind: 'evidence', label: terse ? 'Evidence' : 'Evidence from an answer' },
    { kind: 'learn', label: values.forget > 0 ? 'Learning and forgetting' : learning },
    { kind: 'threshold', label: `Mastery, ${percent(values.threshold)}` },
    ...(values.pinned ? [{ kind: 'pinned', label: 'Pinned values' }] : []),
    ...(known ? [{ kind: 'truth', label: 'Truth' }] : []),
  ];
}

function tableOf({ steps, known }: Props, pinned: readonly number[] | null): Table {
  return {
    columns: [
      'Answer',
      'Outcome',
      'Belief before',
      'Chance of right',
      'After evidence',
      'After learning',
      ...(pinned ? ['With pinned values'] : []),
      ...(known ? ['Truly known'] : []),
    ],
    rows: steps.map(({ correct, before, prediction, seen, after }, t) => [
      t + 1,
      answerWord(correct),
      before,
      prediction,
      seen,
      after,
      ...(pinned ? [pinned[2 * t + 2]] : []),
      ...(known ? [known[t] ? 'yes' : 'no'] : []),
    ]),
  };
}
