/** The names that `--device` and `TEXELCL_DEVICE` take. A back end, and the native library under it, loads only when asked for. */
import { didYouMean, OpenClError } from '@texelcl/formats';
import type { Backend } from '@texelcl/runtime';

const KINDS = ['auto', 'webgpu', 'cpu', 'opencl'];

/** Opens `auto`, `webgpu`, `cpu` or `opencl[:PART OF A NAME]`, or throws `CL_DEVICE_NOT_FOUND`. */
export async function createNamedBackend(name: string, threads?: number): Promise<Backend> {
  const { kind, part } = parseDeviceName(name);
  if (kind === 'opencl') return (await import('@texelcl/opencl-backend')).createOpenClBackend({ device: part });
  if (kind !== 'cpu') {
    const { createGpuBackend } = await import('@texelcl/gpu-backend');
    try {
      return await createGpuBackend({ hardwareOnly: kind === 'auto' });
    } catch (error) {
      if (kind !== 'auto' || !isNotFound(error)) throw error;
    }
  }
  (await import('@texelcl/launch/internal')).allowRelaxedSimd();
  return (await import('@texelcl/cpu-backend')).createCpuBackend({ threads });
}

export function parseDeviceName(name: string): { kind: string; part: string | undefined } {
  const [, given, part] = /^([^:]*)(?::(.*))?$/s.exec(name) ?? [];
  const kind = given.toLowerCase();
  if (kind === 'opencl' || (KINDS.includes(kind) && part === undefined)) return { kind, part };
  throw new OpenClError('CL_DEVICE_NOT_FOUND', `there is no device '${name}'${didYouMean(kind, KINDS)}`);
}

export function isNotFound(error: unknown): error is OpenClError {
  return error instanceof OpenClError && error.code === 'CL_DEVICE_NOT_FOUND';
}
