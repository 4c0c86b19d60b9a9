import { CompileError } from '../diagnostics/diagnostic';
import type { KernelReflection } from '../reflection';

/** The error for a valid kernel that WebGPU cannot run. `problem` continues a sentence that starts with the kernel. */
export function refusal(
  kernel: KernelReflection,
  code: 'unsupported' | 'limit-exceeded',
  problem: string,
  help = 'run it on the CPU back end',
): CompileError {
  const { place } = kernel;
  const range = { ...place, endLine: place.line, endColumn: place.column, sourceLine: '' };
  const message = `kernel '${kernel.name}' ${problem}`;
  return new CompileError([{ severity: 'error', code, message, ...range, notes: [], help }]);
}
