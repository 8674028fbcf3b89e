export { searchCells } from './cells.ts';
export { scoreParts } from './gain.ts';
export { searchPractice } from './practice.ts';
export { itemDispersion, searchFlips } from './flips.ts';
