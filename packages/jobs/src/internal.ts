/** What only texelcl's own packages share. Any release may change it. */

export { type Input, openInput, type Streams } from './input';
export { sidesOf } from './job-object';
export { resolvePath } from './sources';
export { kernelSteps, mapPrograms } from './step-tree';
