export { poolSplits } from './pool-splits.ts';
export { prepareAnswers } from './prepare.ts';
