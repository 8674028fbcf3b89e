import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SkillValues, WorkedStep } from '../../../core/hmm/worked-steps.ts';
import { Figure } from '../../plot/Figure.tsx';
import { changeSetting } from '../../state/settings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { Lockable } from '../../ui/Control.tsx';
import { percent, whole } from '../../ui/format.ts';
import { CROWD, groupsOf, headcount, type Group } from './crowd.ts';
import { Drawing } from './draw/Drawing.tsx';
import { useGlide } from './draw/use-glide.ts';
import { settings } from './settings.ts';
import { answerWord, chance } from './wording.ts';

const CROWD_TOP = 44;
const BELOW_CROWD = 138;

interface Props {
  readonly values: SkillValues;
  readonly step: WorkedStep;
  readonly focus: number;
  /** How many answers there are. With none, `step` is a supposed first one. */
  readonly answers: number;
}

/** Bayes' rule as areas: of a crowd like this student, keep those who answered as they did. */
export function AreaPicture({ values, step, focus, answers }: Props): ReactElement {
  const groups = groupsOf(values, step);
  const kept = groups.filter((group) => group.correct === step.correct);
  const [before, seen] = useGlide([step.before, step.seen], `${focus} ${step.correct}`);
  const outcome = answerWord(step.correct);
  const total = { share: kept[0].share + kept[1].share, people: kept[0].people + kept[1].people };
  const sentence = step.impossible
    ? `These values say that a ${outcome} answer cannot happen here, so the belief is left as it was.`
    : `Of the ${headcount(total)} who would be ${outcome}, ${headcount(kept[0])} know the skill. That share, ${chance(step.seen)}, is the belief after the evidence.`;
  return (
    <Figure
      id="bayes-rule"
      title="Why it moves: Bayes’ rule"
      controls={<Stepper focus={focus} answers={answers} />}
      sentence={sentence}
      table={() => ({
        columns: ['Students who', 'Share', 'Fits the answer'],
        rows: groups.map((group) => [
          group.label,
          group.share,
          kept.includes(group) ? 'yes' : 'no',
        ]),
      })}
    >
      <Drawing className="area-picture" label={sentence}>
        {({ width, height }) => (
          <>
            <Stage y={8} number={1} result={chance(step.before)} width={width}>
              Picture {whole(CROWD)} such students
            </Stage>
            <Crowd
              groups={groups}
              correct={step.correct}
              split={before * width}
              width={width}
              height={height - CROWD_TOP - BELOW_CROWD}
            />
            <Stage y={height - 98} number={2} result={chance(step.seen)} width={width}>
              Evidence: keep those who are {outcome}
            </Stage>
            <Bar
              y={height - 84}
              width={width}
              parts={[
                [kept[0].kind, seen],
                [kept[1].kind, 1 - seen],
              ]}
            />
            <Stage y={height - 38} number={3} result={chance(step.after)} width={width}>
              Learning: {percent(values.learn)}{' '}
              {values.forget > 0 ? `learn, ${percent(values.forget)} forget` : 'of the rest learn'}
            </Stage>
            <Bar
              y={height - 24}
              width={width}
              parts={[
                ['knows', seen * (1 - values.forget)],
                ['learn', (1 - seen) * values.learn],
                ['forget', seen * values.forget],
                ['unknown', (1 - seen) * (1 - values.learn)],
              ]}
            />
          </>
        )}
      </Drawing>
    </Figure>
  );
}

function Stepper({ focus, answers }: Pick<Props, 'focus' | 'answers'>): ReactElement {
  return (
    <Lockable of={settings.focus}>
      <div className="row stepper">
        <IconButton
          label="Work out the answer before"
          disabled={focus === 0}
          onClick={() => changeSetting(settings.focus, focus)}
        >
          <ChevronLeft />
        </IconButton>
        {answers === 0 ? 'Suppose the first is right' : `Answer ${focus + 1} of ${answers}`}
        <IconButton
          label="Work out the answer after"
          disabled={focus + 1 >= answers}
          onClick={() => changeSetting(settings.focus, focus + 2)}
        >
          <ChevronRight />
        </IconButton>
      </div>
    </Lockable>
  );
}

function Stage(props: {
  readonly y: number;
  readonly width: number;
  readonly number: number;
  readonly result: string;
  readonly children: readonly string[];
}): ReactElement {
  const { y, width, number, result, children } = props;
  return (
    <g transform={`translate(0 ${y + 1})`}>
      <circle className="badge" cx={9} r={9} />
      <text className="note middle strong" x={9}>
        {number}
      </text>
      <text className="strong" x={24}>
        {children}
      </text>
      <text className="end strong knows" x={width}>
        {result}
        {width > 350 && ' know'}
      </text>
    </g>
  );
}

/** Those who know are on the left and right answers on top. Each group is named at its corner. */
function Crowd(props: {
  readonly groups: readonly Group[];
  readonly correct: number;
  readonly split: number;
  readonly height: number;
  readonly width: number;
}): ReactElement[] {
  const { groups, split, width, height } = props;
  return groups.map(({ kind, label, knows, correct, rate, ...size }) => {
    const kept = correct === props.correct;
    return (
      <g key={kind} className={kind}>
        <rect
          className="cell"
          data-kept={kept}
          x={knows ? 0 : split}
          y={CROWD_TOP + (correct ? 0 : (1 - rate) * height)}
          width={knows ? split : width - split}
          height={rate * height}
        />
        <text
          className={`note ${knows ? '' : 'end'} ${kept ? `strong ${kind}` : ''}`}
          x={knows ? 0 : width}
          y={correct ? CROWD_TOP - 10 : CROWD_TOP + height + 11}
        >
          {headcount(size)} {label}
        </text>
      </g>
    );
  });
}

function Bar(props: {
  readonly y: number;
  readonly width: number;
  readonly parts: readonly (readonly [kind: string, share: number])[];
}): ReactElement[] {
  const { y, width, parts } = props;
  return parts.map(([kind, share], i) => {
    const from = parts.slice(0, i).reduce((sum, [, earlier]) => sum + earlier, 0);
    return (
      <rect
        key={kind}
        className={`cell ${kind}`}
        x={from * width}
        y={y}
        width={share * width}
        height={24}
      />
    );
  });
}
