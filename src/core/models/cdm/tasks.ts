export { filteredLogLikelihood, masteryAccuracy } from './smooth.ts';
