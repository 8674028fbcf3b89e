/**
 * Every model's simulate, fit (the point estimate, with intervals) and predict, in seconds of CPU.
 * BKT_MODELS can list the ids to time.
 */
import { InputError } from '../../src/core/text/errors.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { pieceSeconds } from '../../src/core/models/cost.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { duration, type Row } from '../case.ts';
import { seed, SHAPES, type Shape } from '../shapes.ts';

const ids = process.env.BKT_MODELS?.split(',') ?? catalogue.map(({ id }) => id);

function timeModel(model: string, shape: Shape): string {
  const times: string[] = [];
  const timed = <Result>(label: string, work: () => Result): Result => {
    const before = process.cpuUsage();
    const result = work();
    times.push(`${label} ${duration(process.cpuUsage(before).user / 1e6)}`);
    return result;
  };
  try {
    const { data } = timed('simulate', () => simulate({ model, ...shape, seed }));
    const { estimates } = timed('fit', () => fitPoint({ model, data }));
    times.push(`forecast ${duration(pieceSeconds(data, [{ model }])[0])}`);
    timed('predict', () => predict({ model, data, parameters: toParameters(estimates) }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    times.push(`refused: ${error.message}`);
  }
  return times.join(', ');
}

export default async function* everyModel(): AsyncGenerator<Row> {
  yield { work: 'Seed', ours: String(seed) };
  for (const [name, shape] of Object.entries(SHAPES)) {
    for (const model of ids) yield { work: `${model}, ${name}`, ours: timeModel(model, shape) };
  }
}
