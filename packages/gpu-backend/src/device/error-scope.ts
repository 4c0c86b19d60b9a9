/** Catches WebGPU's asynchronous errors and gives them OpenCL's codes. */
import { OpenClError } from '@texelcl/formats';

export type Verdict = Promise<OpenClError | undefined>;

/** The third kind, `internal`, comes only from creating a pipeline, which reports it by rejecting. */
const FILTERS: readonly GPUErrorFilter[] = ['validation', 'out-of-memory'];

/**
 * Runs `action` inside error scopes. They are closed before this returns, so that on a borrowed device they never catch
 * the owner's errors. `what` completes the sentence "WebGPU could not ...".
 */
export function inErrorScope<T>(
  device: GPUDevice,
  what: string,
  action: () => T,
  report: (verdict: Verdict) => void,
): T {
  for (const filter of FILTERS) device.pushErrorScope(filter);
  try {
    return action();
  } finally {
    // Popping fails only on a lost device, which is reported by other means.
    const popped = FILTERS.map(() => device.popErrorScope().catch(() => null));
    report(Promise.all(popped).then(([memory, invalid]) => describe(what, memory, invalid)));
  }
}

function describe(what: string, memory: GPUError | null, other: GPUError | null): OpenClError | undefined {
  const error = memory ?? other;
  if (!error) return undefined;
  const code = memory ? 'CL_MEM_OBJECT_ALLOCATION_FAILURE' : 'CL_OUT_OF_RESOURCES';
  return new OpenClError(code, `WebGPU could not ${what}: ${error.message.trim()}`);
}
