import * as specs from '../../../core/inference/specs.ts';
import { parameterColour } from '../../plot/colours.ts';

export interface Node {
  readonly x: number;
  readonly y: number;
  readonly symbol: string;
  readonly index: string;
  readonly time?: string;
  readonly colour?: string;
  readonly seen?: boolean;
}

/** Where things go across the page. A phone gets the narrow form, so that the type keeps its size. */
export const WIDE = {
  width: 644,
  radius: 28,
  theta: 70,
  skills: 130,
  a: 182,
  b: 258,
  learn: 440,
  times: [220, 380, 560],
  noise: [330, 440],
};
export const NARROW: typeof WIDE = {
  width: 336,
  radius: 26,
  theta: 34,
  skills: 66,
  a: 98,
  b: 156,
  learn: 224,
  times: [112, 202, 292],
  noise: [190, 256],
};

export const ROWS = { skill: 62, mastery: 160, ready: 244, answer: 326, noise: 424 };
const TIMES = ['0', '1', 'T'];

function parameter(spec: specs.Quantity, x: number, y: number, index = 'k'): Node {
  return {
    x,
    y,
    index,
    symbol: spec === specs.proficiency ? 'θ' : spec.name,
    colour: parameterColour(spec),
  };
}

type Edge = readonly [Node, Node];

const across = (sources: readonly Node[], targets: readonly Node[]): Edge[] =>
  sources.flatMap((from) => targets.map((to): Edge => [from, to]));
const pairs = (sources: readonly Node[], targets: readonly Node[]): Edge[] =>
  targets.map((to, t) => [sources[t], to]);

/** The nodes and arrows of a coupled-chain model, with or without a trait and the step's η. */
export function graphOf(
  at: typeof WIDE,
  trait: boolean,
  dina: boolean,
): { nodes: Node[]; edges: Edge[] } {
  const overTime = (symbol: string, index: string, y: number, seen = false): Node[] =>
    at.times.map((x, t) => ({ x, y, symbol, index, time: TIMES[t], seen }));
  const start = trait
    ? [
        parameter(specs.discrimination, at.a, ROWS.skill),
        parameter(specs.difficulty, at.b, ROWS.skill),
        parameter(specs.proficiency, at.theta, ROWS.mastery, 'n'),
      ]
    : [parameter(specs.prior, at.times[0], ROWS.skill)];
  const learn = parameter(specs.learn, at.learn, ROWS.skill);
  const noise = [specs.guess, specs.slip].map((spec, i) =>
    parameter(spec, at.noise[i], ROWS.noise, dina ? 'j' : 'k'),
  );
  const mastery = overTime('α', 'nk', ROWS.mastery);
  const ready = dina ? overTime('η', 'nj', ROWS.ready) : [];
  const answers = overTime('Y', 'nj', ROWS.answer, true);
  return {
    nodes: [...start, learn, ...noise, ...mastery, ...ready, ...answers],
    edges: [
      ...across(start, [mastery[0]]),
      ...across([learn], mastery.slice(1)),
      ...pairs(mastery, mastery.slice(1)),
      ...pairs(mastery, ready),
      ...pairs(dina ? ready : mastery, answers),
      ...across(noise, answers),
    ],
  };
}
