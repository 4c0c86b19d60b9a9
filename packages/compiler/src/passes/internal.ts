export { FORCE_OPTIMIZATIONS, type OptimizationSwitches, readSwitches } from '../variant';
export { type PassResult, type PassWatcher, watchPasses } from './runner';
export { analyzeKernel, type ImageUsage, type KernelUsage } from './usage';
export { validateEveryPass } from './validate-passes';
