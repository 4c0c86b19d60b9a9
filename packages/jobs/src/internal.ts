/** What only texelcl's own packages share. Any release may change it. */

export { kernelSteps, mapPrograms } from './step-tree';
