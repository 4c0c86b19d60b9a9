export { analyzeKernel, type ImageUsage, type KernelUsage } from './usage';
