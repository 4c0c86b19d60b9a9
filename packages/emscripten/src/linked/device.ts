import { didYouMean, OpenClError } from '@texelcl/formats';
import { environmentVariable } from '@texelcl/launch/internal';
import type { Backend } from '@texelcl/runtime';

/** What a page may give as `Module.texelcl`, before the program's script runs. */
export interface PageOptions {
  /**
   * `auto` is a hardware WebGPU adapter if there is one, and else the CPU. A `GPUDevice` stays the page's. The default is
   * `TEXELCL_DEVICE` in Node, and else `auto`.
   */
  readonly device?: 'auto' | 'webgpu' | 'cpu' | GPUDevice;
  /** For the CPU: by default one for each core. A page has more than one only if it is cross-origin isolated. */
  readonly threads?: number;
  /** Reports `cl_khr_fp64` on WebGPU, where doubles are computed in software. In Node, `TEXELCL_FP64=1` does too. */
  readonly fp64?: boolean;
}

const OPTIONS = ['device', 'threads', 'fp64'];
const DEVICES = ['auto', 'webgpu', 'cpu'];

/** Only the back end that is used is ever evaluated. */
export async function openBackend(options: PageOptions): Promise<Backend> {
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown)
    throw new OpenClError('CL_INVALID_VALUE', `Module.texelcl has no '${unknown}'${didYouMean(unknown, OPTIONS)}`);
  const { device = environmentVariable('TEXELCL_DEVICE') ?? 'auto', threads } = options;
  if (typeof device !== 'string') return (await import('@texelcl/gpu-backend')).createGpuBackend({ device });
  const name = device.toLowerCase();
  if (!DEVICES.includes(name))
    throw new OpenClError('CL_DEVICE_NOT_FOUND', `there is no device '${device}'; choose ${DEVICES.join(', ')}`);
  if (name !== 'cpu') {
    const { createGpuBackend } = await import('@texelcl/gpu-backend');
    try {
      return await createGpuBackend({ hardwareOnly: name === 'auto' });
    } catch (error) {
      if (name !== 'auto' || (error as OpenClError).code !== 'CL_DEVICE_NOT_FOUND') throw error;
    }
  }
  return (await import('@texelcl/cpu-backend')).createCpuBackend({ threads });
}
