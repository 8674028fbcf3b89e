/** What lessons may use of this view. */
export { settings } from './settings.ts';
export {
  attritionStudy,
  classStudy,
  curveOf,
  fairnessStudy,
  fitsStudy,
  tradeOffStudy,
} from './studies.ts';
export { problems, share } from './wording.ts';
