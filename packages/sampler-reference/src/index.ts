export type { AxisStep } from './addressing';
export { type Cause, type Diagnosis, diagnosisText, findCauses, type Observation } from './causes';
export { type ExplainedLevel, type ExplainedTap, explainRead, type ReadExplanation } from './explain';
export { explanationSvg } from './explain-svg';
export { explanationText } from './explain-text';
export {
  copyRegion,
  fillRegion,
  findValue,
  type HostImage,
  type Location,
  pixelOffset,
  readRegion,
  writeImage,
} from './host-image';
export { type ColorInterval, isLegalRead, legalInterval } from './legal-read';
export { judgeWrite, type WriteVerdict } from './legal-write';
export type { Gradients } from './mip-level';
export type { MistakeName } from './mistakes';
export { bytesText, vectorText } from './notation';
export { isSubnormal, PRECISION, type Precision } from './precision';
export { type ImageRead, readImage } from './read';
export { seededImage, seededRandom } from './seeded';
export { type UndefinedRead, undefinedBehavior } from './undefined-behavior';
