/** Runs in the page of a browser worker. It is bundled by itself, with all that it imports. */
import { createCpuBackend } from '@texelcl/cpu-backend';
import { type CaseResult, type GlAccess, glSuite, IMAGE_SUITES } from '@texelcl/cts-runner';
import { createGpuBackend } from '@texelcl/gpu-backend';
import type { DeviceInfo } from '@texelcl/runtime';
import { createGlAccess } from './gl-access';
import { type CaseRequest, openRunner, type WorkerSettings } from './worker';

let runner: Awaited<ReturnType<typeof openRunner>>;
let access: GlAccess | undefined;

export async function open({ device, seed, specialize, threads }: WorkerSettings): Promise<DeviceInfo> {
  const gl = glSuite(() => {
    access ??= createGlAccess();
    return access;
  });
  runner = await openRunner([...IMAGE_SUITES, gl], seed, () =>
    device === 'webgpu' ? createGpuBackend({ specialize }) : createCpuBackend({ threads }),
  );
  return runner.device;
}

export function run(request: CaseRequest): Promise<CaseResult> {
  return runner.run(request);
}
