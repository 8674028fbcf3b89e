import type { Model } from '../base/model.ts';
import { bktPlus } from './effects/model.ts';
import { pps, ssm } from './individual.ts';
import { kt, ktPerStudent } from './kt.ts';
import { lrDbn } from './lr-dbn.ts';
import { separateModels } from './separate/models.ts';

export const ktModels: readonly Model[] = [
  kt,
  pps,
  ssm,
  ...separateModels,
  lrDbn,
  bktPlus,
  ktPerStudent,
];
