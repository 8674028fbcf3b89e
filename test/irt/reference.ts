/** Slow, plain versions of the trait models, on one very fine grid. */
const GRID = Array.from({ length: 4001 }, (_, i) => -8 + i * 0.004);
const normal = (x, sd = 1) => Math.exp(-0.5 * (x / sd) ** 2) / (sd * Math.sqrt(2 * Math.PI));
export const curve = (theta, { a, b, c = 0 }) =>
  c + (1 - c) / (1 + Math.exp(-1.7 * a * (theta - b)));

/** The log-likelihood of [curve, correct, count] triples, and the posterior mean of a fixed θ. */
export function integrate(answers) {
  const logs = GRID.map((theta) =>
    answers.reduce(
      (sum, [item, correct, count = 1]) => {
        const p = curve(theta, item);
        return sum + count * Math.log(correct ? p : 1 - p);
      },
      Math.log(normal(theta)),
    ),
  );
  const peak = Math.max(...logs);
  const weights = logs.map((log) => Math.exp(log - peak));
  const total = weights.reduce((sum, weight) => sum + weight);
  const mean = weights.reduce((sum, weight, i) => sum + weight * GRID[i], 0) / total;
  return { logLikelihood: peak + Math.log(total * 0.004), mean };
}

/** The exact forecasts of [curve, correct] pairs when θ takes a normal step after `every` so many. */
export function movingForecasts(answers, drift, decay, wander, every = 1) {
  const grid = GRID.filter((_, i) => i % 16 === 0);
  let weights = grid.map((theta) => normal(theta));
  return answers.map(([item, correct], step) => {
    const chances = grid.map((theta) => curve(theta, item));
    const total = weights.reduce((sum, weight) => sum + weight);
    const forecast = weights.reduce((sum, weight, i) => sum + weight * chances[i], 0) / total;
    const seen = weights.map(
      (weight, i) => (weight / total) * (correct ? chances[i] : 1 - chances[i]),
    );
    const moved = (to) =>
      grid.reduce(
        (sum, from, i) => sum + seen[i] * normal(to - from - drift * decay ** step, wander),
        0,
      );
    weights = (step + 1) % every === 0 ? grid.map(moved) : seen;
    return forecast;
  });
}
