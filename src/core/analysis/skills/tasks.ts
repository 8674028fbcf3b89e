export { searchCells } from './cells.ts';
export { lossesOn } from './gain.ts';
export { searchPractice } from './practice.ts';
export { fitSkillModel, heldOutRmse } from './score.ts';
export { itemDispersion, searchFlips } from './flips.ts';
