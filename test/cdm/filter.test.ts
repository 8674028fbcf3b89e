import { describe, expect, test } from 'vitest';
import { resolveModel } from '../../src/core/models/catalogue.ts';
import { choices, connectedQ, enumerate, randomCase, splitQ } from './enumerate.ts';

describe.each(choices)('$model $switches', (choice) => {
  test('the filter equals enumeration, for connected and for separate skills', () => {
    for (const q of [connectedQ, splitQ]) {
      const example = randomCase(choice, q);
      const { data, parameters } = example;
      const { model, switches } = resolveModel(choice);
      const tracer = model.tracer(data, parameters, switches)(0);
      for (let t = 0; t < data.start[1]; t++) {
        const [before, after] = [t, t + 1].map((seen) => enumerate(example, 0, seen));
        before.known[t].forEach((p, k) => expect(tracer.mastery!(k)).toBeCloseTo(p, 10));
        const right = tracer.predict(data.item[t]);
        expect(data.correct[t] ? right : 1 - right).toBeCloseTo(
          after.likelihood / before.likelihood,
          10,
        );
        tracer.update(data.item[t], data.correct[t]);
      }
    }
  });
});
