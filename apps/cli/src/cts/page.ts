/** Runs in the page of a browser worker. It is bundled by itself, with all that it imports. */
import { createCpuBackend } from '@texelcl/cpu-backend';
import { type CaseResult, type GlAccess, glSuite, IMAGE_SUITES } from '@texelcl/cts-runner';
import { createGpuBackend } from '@texelcl/gpu-backend';
import type { RecordedCall } from '@texelcl/reproducer';
import type { DeviceInfo } from '@texelcl/runtime';
import { createGlAccess } from './gl-access';
import { type CaseRequest, openRunner, type WorkerRunner, type WorkerSettings } from './worker';

let runner: WorkerRunner;
let access: GlAccess | undefined;

/** The command puts it into the page. */
declare function tellCall(call: RecordedCall): void;

export async function open(settings: WorkerSettings): Promise<DeviceInfo> {
  const { device, specialize, threads } = settings;
  const gl = glSuite(() => {
    access ??= createGlAccess();
    return access;
  });
  runner = await openRunner(
    [...IMAGE_SUITES, gl],
    settings,
    () => (device === 'webgpu' ? createGpuBackend({ specialize }) : createCpuBackend({ threads })),
    tellCall,
  );
  return runner.device;
}

export function run(request: CaseRequest): Promise<CaseResult> {
  return runner.run(request);
}
