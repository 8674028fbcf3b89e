import type { ReactElement } from 'react';
import { VECTOR_NAMES } from '../../../core/hmm/values.ts';
import { predictCorrect } from '../../../core/hmm/filter.ts';
import type { SkillValues } from '../../../core/hmm/worked-steps.ts';
import { logit } from '../../../core/math/logistic.ts';
import { QUANTITIES } from '../../../core/inference/specs.ts';
import { Figure } from '../../plot/Figure.tsx';
import { percent } from '../../ui/format.ts';
import { Drawing } from './draw/Drawing.tsx';
import { answerMark, Arrow, type Point } from './draw/marks.tsx';
import { useGlide } from './draw/use-glide.ts';
import { answerWord, chance } from './wording.ts';

interface Props {
  readonly values: SkillValues;
  /** The chance that the skill is known after `answers` answers. */
  readonly belief: number;
  readonly answers: number;
  /** The answer just given, if there is just one. */
  readonly correct?: number;
}

const RADIUS = 40;
const STATE_Y = 90;
const ANSWER_Y = 246;
const HIDDEN_HEIGHT = 152;

const thickness = (probability: number): number => 1.25 + 5 * probability;

/** The hidden Markov model: two states that cannot be seen, and the answers that they give. */
export function StateDiagram({ values, belief, answers, correct }: Props): ReactElement {
  const [level] = useGlide([belief], `${answers} ${correct}`);
  const next = predictCorrect(logit(belief), values.guess, values.slip);
  const when = answers === 0 ? 'At the start' : `After answer ${answers}`;
  const sentence = `${when}, ${chance(belief)} of the belief is on “knows”. Allowing for guesses and slips, the next answer has a chance of ${chance(next)} of being right.`;
  return (
    <Figure
      id="states"
      title="The model: two hidden states"
      sentence={sentence}
      table={() => ({
        columns: ['Parameter', 'Meaning', 'Value'],
        rows: VECTOR_NAMES.map((name) => [
          QUANTITIES[name].label,
          QUANTITIES[name].meaning,
          values[name],
        ]),
      })}
    >
      <Drawing className="state-diagram" label={`A state diagram. ${sentence}`}>
        {({ width }) => {
          const reach = Math.min(170, width / 2 - RADIUS - 22);
          return (
            <>
              <rect className="hidden-band" width={width} height={HIDDEN_HEIGHT} rx={10} />
              <text className="note middle caps" x={width / 2} y={HIDDEN_HEIGHT - 12}>
                Hidden
              </text>
              <text className="note middle caps" x={width / 2} y={ANSWER_Y}>
                Seen
              </text>
              <g transform={`translate(${width / 2})`}>
                <Moves values={values} reach={reach} />
                <Answers values={values} reach={reach} correct={correct} />
                <State
                  x={-reach}
                  kind="unknown"
                  label="Does not know"
                  level={1 - level}
                  text={chance(1 - belief)}
                />
                <State x={reach} kind="knows" label="Knows" level={level} text={chance(belief)} />
              </g>
            </>
          );
        }}
      </Drawing>
    </Figure>
  );
}

/** A circle that fills with belief as a glass does. */
function State(props: {
  readonly x: number;
  readonly kind: string;
  readonly label: string;
  readonly level: number;
  readonly text: string;
}): ReactElement {
  const { x, kind, label, level, text } = props;
  const surface = RADIUS * (1 - 2 * Math.min(level, 0.9999));
  const half = Math.sqrt(Math.max(0, RADIUS ** 2 - surface ** 2));
  return (
    <g className={`state ${kind}`} transform={`translate(${x} ${STATE_Y})`}>
      <circle className="glass" r={RADIUS} />
      <path
        d={`M${-half} ${surface}A${RADIUS} ${RADIUS} 0 ${level > 0.5 ? 1 : 0} 0 ${half} ${surface}Z`}
      />
      <text className="headline middle">{text}</text>
      <text className="strong middle" y={-RADIUS - 12}>
        {label}
      </text>
    </g>
  );
}

interface Part {
  readonly values: SkillValues;
  /** How far each state lies from the middle. */
  readonly reach: number;
}

function Moves({ values: { prior, learn, forget }, reach }: Part): ReactElement {
  const edge = reach - RADIUS - 2;
  return (
    <>
      <text className="note middle strong prior" y={15}>
        Prior: {percent(prior)} know at the start
      </text>
      <Arrow
        className="learn"
        from={[-edge, STATE_Y - 12]}
        via={[0, STATE_Y - 34]}
        to={[edge, STATE_Y - 12]}
        width={thickness(learn)}
      />
      <text className="middle strong learn" y={STATE_Y - 37}>
        Learn {percent(learn)}
      </text>
      {forget > 0 && (
        <>
          <Arrow
            className="forget"
            from={[edge, STATE_Y + 12]}
            via={[0, STATE_Y + 34]}
            to={[-edge, STATE_Y + 12]}
            width={thickness(forget)}
          />
          <text className="middle strong forget" y={STATE_Y + 7}>
            Forget {percent(forget)}
          </text>
        </>
      )}
    </>
  );
}

/** Under each state is the answer that it should give, and luck crosses over to the other. */
function Answers({ values, reach, correct }: Part & Pick<Props, 'correct'>): ReactElement[] {
  return (['guess', 'slip'] as const).map((luck, usual) => {
    const side = 2 * usual - 1;
    const x = side * reach;
    const faded = (answer: number): string => (correct === 1 - answer ? 'faded' : '');
    const [top, foot] = [STATE_Y + RADIUS + 3, ANSWER_Y - 20];
    const across: [Point, Point] = [
      [x - side * 28, top - 10],
      [-x + side * 36, foot],
    ];
    return (
      <g key={luck}>
        <Arrow
          className={`usual ${faded(usual)}`}
          from={[x, top]}
          to={[x, foot]}
          width={thickness(1 - values[luck])}
        />
        <text className={`note ${usual ? '' : 'end'}`} x={x + side * 10} y={184}>
          {percent(1 - values[luck])}
        </text>
        <Arrow
          className={`${luck} ${faded(1 - usual)}`}
          from={across[0]}
          to={across[1]}
          width={thickness(values[luck])}
        />
        <text className={`strong halo ${luck} ${usual ? 'end' : ''}`} x={x - side * 10} y={176}>
          {QUANTITIES[luck].label} {percent(values[luck])}
        </text>
        <g className={`tile ${answerWord(usual)}`} data-given={correct === usual}>
          <rect x={x - 44} y={ANSWER_Y - 17} width={88} height={34} rx={9} />
          <path d={answerMark(usual, [x - 24, ANSWER_Y], 6)} />
          <text className={`strong ${answerWord(usual)}`} x={x - 11} y={ANSWER_Y}>
            {usual ? 'Right' : 'Wrong'}
          </text>
        </g>
      </g>
    );
  });
}
