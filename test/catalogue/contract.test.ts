import { describe, expect, it } from 'vitest';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { textFile } from '../../src/core/data/read/options/options.ts';
import { readParameters } from '../../src/core/files/parameter-file.ts';
import { writeParameters } from '../../src/core/files/parameters-csv.ts';
import { findModel } from '../../src/core/models/catalogue.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { largestGap, MODELS, SMALL_Q, VARIANTS, type Entry } from './support.ts';

const [STUDENTS, STEPS] = [24, 10];
const ODD_NAMES = { ...SMALL_Q, skills: ['__proto__', '<b>, "x"', '=a | b'] };

const made = new Map();
/** A small class from the model itself, and the model's fit to it. */
function fitted(entry: Entry) {
  if (!made.has(entry)) {
    const { data } = simulate({
      ...entry,
      q: ODD_NAMES,
      students: STUDENTS,
      steps: STEPS,
      seed: 5,
    });
    const fit = fitPoint({ ...entry, data, intervals: false });
    const parameters = toParameters(fit.estimates);
    made.set(entry, { data, fit, parameters, prediction: predict({ ...entry, data, parameters }) });
  }
  return made.get(entry);
}

/** These fit something other than what their tracer follows, so the two likelihoods differ. */
const fitsOtherwise = ({ model, switches }: Entry) =>
  model === 'lfa' || switches.update === 'hardest';

it('the catalogue holds the 25 models of Table 1 and the baselines', () => {
  const ids = `irt-1pl irt-2pl irt-3pl llm lfa pfa lltm nida dina ho-nida ho-dina kt pps ssm ho-kt dir
    kt-nida kt-dina product-kt ckt weakest-kt weakest-kt-blame lr-dbn hot-nida hot-dina
    kt-per-student majority`;
  expect(MODELS.map(({ model }) => model)).toEqual(expect.arrayContaining(ids.split(/\s+/)));
});

describe.each(VARIANTS)('$label', (entry) => {
  it('changing an answer changes no prediction for it, before it, or for another student', () => {
    const { data, parameters, prediction } = fitted(entry);
    for (const step of [0, 1, 4, STEPS - 1]) {
      const changed = STEPS + step;
      const correct = data.correct.with(changed, 1 - data.correct[changed]);
      const again = predict({ ...entry, data: { ...data, correct }, parameters });
      const safe = (_, i) => i <= changed || i >= 2 * STEPS;
      expect(again.correct.filter(safe)).toEqual(prediction.correct.filter(safe));
      expect(again.known?.filter(safe)).toEqual(prediction.known?.filter(safe));
    }
  });

  it('values that were fitted to a student’s own answers, where they are drawn, do not reach the forecasts', () => {
    const { data, parameters, prediction } = fitted(entry);
    const drawn = findModel(entry.model)
      .parameters(entry.switches)
      .filter((spec) => spec.drawn);
    const without = new Map(
      [...parameters].filter(([name]) => !drawn.some((spec) => spec.name === name)),
    );
    expect(predict({ ...entry, data, parameters: without }).correct).toEqual(prediction.correct);
  });

  it('stepwise equals batch, with students interleaved and other items asked about on the way', () => {
    const { data, parameters, prediction } = fitted(entry);
    const tracerFor = findModel(entry.model).tracer(data, parameters, entry.switches);
    const tracers = data.students.map((_, n) => tracerFor(n));
    const stepwise = new Float64Array(data.item.length);
    for (let step = 0; step < STEPS; step++) {
      tracers.forEach((tracer, n) => {
        const i = n * STEPS + step;
        stepwise[i] = tracer.predict(data.item[i]);
        tracer.predict((data.item[i] + 1) % SMALL_Q.items.length);
        tracer.update(data.item[i], data.correct[i]);
      });
    }
    expect(largestGap(stepwise, prediction.correct)).toBeLessThan(1e-12);
  });

  it.skipIf(fitsOtherwise(entry))('reports the log-likelihood of its own forecasts', () => {
    const { fit, prediction } = fitted(entry);
    expect(fit.logLikelihood).toBeCloseTo(prediction.logLikelihood, 2);
  });

  it('forecasts the same from its parameter file', async () => {
    const { data, fit, prediction } = fitted(entry);
    const saved = await readParameters(textFile('saved.csv', writeParameters(fit)));
    expect(saved.model).toBe(entry.model);
    expect(largestGap(predict({ ...saved, data }).correct, prediction.correct)).toBeLessThan(1e-9);
  });
});

it('no two models, fitted to the same answers, forecast alike', () => {
  // Steps that share skills leave those correlated, which KT+NIDA follows and CKT does not.
  const q = numberedQ([[1], [2], [1, 2], [1, 3], [2, 3], [1, 2, 3]]);
  const { data } = simulate({ model: 'hot-dina', q, students: 40, steps: 12, seed: 1 });
  const forecasts = MODELS.map((entry) => {
    const { estimates } = fitPoint({ ...entry, data, intervals: false });
    return predict({ ...entry, data, parameters: toParameters(estimates) }).correct;
  });
  const aliases = MODELS.flatMap((first, i) =>
    MODELS.filter((_, j) => j > i && largestGap(forecasts[i], forecasts[j]) < 0.01).map(
      (second) => `${first.label} and ${second.label}`,
    ),
  );
  expect(aliases).toEqual([]);
});
