export { filteredLogLikelihood, masteryAccuracy, smoothMastery } from './smooth.ts';
