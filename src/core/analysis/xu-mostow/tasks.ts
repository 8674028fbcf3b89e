export { poolSplits } from './pool-splits.ts';
export { prepareAnswers } from './prepare.ts';
export { traceSideBySide } from './side-by-side.ts';
