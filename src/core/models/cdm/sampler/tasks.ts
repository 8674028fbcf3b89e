export { advanceChain } from './advance.ts';
export { summariseChains } from './summarise.ts';
