/** What only texelcl's own packages share. Any release may change it. */
export { ARGUMENT_RULE } from './argument-rules';
export { CL } from './constants';
export { SOURCE_NAME } from './executable';
export { encodeIntegers, integerAt, readText } from './host-values';
export type { ObservedArgument, ObservedLaunch, Observer } from './observer';
export { PLATFORM_QUERIES } from './platform-info';
