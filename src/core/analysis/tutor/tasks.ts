export { assessTutors } from './error-cost.ts';
export { whoPays } from './fairness.ts';
export { fitFolds, replayFolds } from './replay.ts';
export { attrition, fitAttrition, tradeOff, watchClass } from './scenario.ts';
