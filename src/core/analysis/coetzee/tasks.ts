export { precisions } from './analytic.ts';
export { fitReplicates } from './replicates.ts';
export { distributionOf } from './shape.ts';
export { emPath, likelihoodSurface } from './surface.ts';
