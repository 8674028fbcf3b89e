import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fitModel } from '../../../src/core/models/fit.ts';
import { PAPER_PRIORS } from '../../../src/core/models/cdm/sampler/priors.ts';
import { inlineRunner } from '../../../src/core/run/tasks.ts';
import { readDataset } from '../../support/files.ts';

const fixturePath = (name: string) => new URL(`../../fixtures/hot-dina/${name}`, import.meta.url);

// The *-jags.csv files are posteriors from JAGS, with the model written as waiting times.
test.each(['practice', 'step'])(
  "on the %s clock, every posterior mean is within 0.35 sd of JAGS's",
  async (clock) => {
    const data = await readDataset(fixturePath(`${clock}-clock.csv`), fixturePath('qmatrix.csv'));
    const request = { model: 'hot-dina', switches: { clock }, data, chains: 2, draws: 800 };
    const { estimates } = await fitModel({ ...request, priors: PAPER_PRIORS }, inlineRunner);
    const rows = readFileSync(fixturePath(`${clock}-clock-jags.csv`), 'utf8')
      .trim()
      .split('\n');
    expect(rows).toHaveLength(41);
    for (const [name, of, mean, sd] of rows.slice(1).map((row) => row.split(','))) {
      const ours = estimates.find((each) => each.name === name && each.of === of)!;
      expect(Math.abs(ours.estimate - +mean) / +sd, `mean of ${name} of ${of}`).toBeLessThan(0.35);
      expect(Math.abs(ours.sd! / +sd - 1), `sd of ${name} of ${of}`).toBeLessThan(0.25);
    }
  },
);
