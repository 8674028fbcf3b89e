/** Simulation-based calibration of the MCMC sampler: `npx tsx scripts/calibrate.ts [REPLICATES]`. */
import { mean } from 'simple-statistics';
import { calibrate, faultsOf } from '../test/cdm/sampler/calibration.ts';

const replicates = Number(process.argv[2] ?? 500);
const THINNING = 3;
const NAMES = ['a', 'b', 'prior', 'learn', 'guess', 'slip', 'theta'];

console.log(`Coverage of 95% intervals over ${replicates} replicates\n`);
console.log(`| Model | Clock | ${NAMES.join(' | ')} |\n|${' --- |'.repeat(NAMES.length + 2)}`);
for (const model of ['hot-dina', 'hot-nida', 'kt-dina', 'kt-nida']) {
  for (const clock of ['practice', 'step']) {
    const results = await calibrate(model, clock, replicates, THINNING);
    const cells = NAMES.map((name) => {
      if (!(name in results)) return '';
      const coverage = 100 * mean(results[name].flatMap(({ covered }) => covered));
      const faults = faultsOf(results[name]);
      if (faults.length > 0) process.exitCode = 1;
      return `${coverage.toFixed(1)}%${faults.map((fault) => ` FAILED: ${fault}`).join('')}`;
    });
    console.log(`| ${model} | ${clock} | ${cells.join(' | ')} |`);
  }
}
