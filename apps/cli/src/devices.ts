/** `--device`. A back end's package, and the native library under it, loads only when it is asked for. */

import { didYouMean, OpenClError } from '@texelcl/formats';
import { type Backend, type Context, type ContextOptions, createContext, type DeviceInfo } from '@texelcl/runtime';
import { UsageError } from './errors';
import { withoutNativeNoise } from './native-noise';

interface DeviceOptions extends ContextOptions {
  /** For the CPU device. Default: one for each core. */
  readonly threads?: number;
}

interface ListedDevice extends DeviceInfo {
  /** What `--device` takes. */
  readonly flag: string;
}

const KINDS = ['auto', 'webgpu', 'cpu', 'opencl'];

/** Opens `auto`, `webgpu`, `cpu` or `opencl[:PART OF A NAME]`. If there is not exactly one, the error lists the devices. */
export async function openDevice(spec: string, { threads, ...options }: DeviceOptions = {}): Promise<Context> {
  try {
    return createContext(await createBackend(spec, threads), options);
  } catch (error) {
    if (!isNotFound(error)) throw error;
    const devices = (await listDevices()).map((device) => `\n  --device ${device.flag}    ${describeDevice(device)}`);
    throw new UsageError(`${error.detail.split('\n')[0]}\nThe devices here are:${devices.join('')}`, { cause: error });
  }
}

export async function listDevices(): Promise<ListedDevice[]> {
  const devices: ListedDevice[] = [];
  for (const flag of ['webgpu', 'cpu']) {
    const backend = await unlessNotFound(createBackend(flag));
    if (backend) devices.push({ flag, ...backend.device });
    await backend?.dispose();
  }
  const drivers = await unlessNotFound(
    withoutNativeNoise(async () => (await import('@texelcl/opencl-backend')).listOpenClDevices()),
  );
  return [
    ...devices,
    ...(drivers ?? []).map((device) => ({ flag: JSON.stringify(`opencl:${device.name}`), ...device })),
  ];
}

export function describeDevice({ backend, name, driver }: DeviceInfo): string {
  return `${backend}: ${name}${driver && driver !== name ? ` (${driver})` : ''}`;
}

async function createBackend(spec: string, threads?: number): Promise<Backend> {
  const [, given, part] = /^([^:]*)(?::(.*))?$/s.exec(spec) ?? [];
  const kind = given.toLowerCase();
  if (kind === 'opencl')
    return withoutNativeNoise(async () =>
      (await import('@texelcl/opencl-backend')).createOpenClBackend({ device: part }),
    );
  if (!KINDS.includes(kind) || part !== undefined) {
    throw new OpenClError('CL_DEVICE_NOT_FOUND', `there is no device '${spec}'${didYouMean(kind, KINDS)}`);
  }
  if (kind !== 'cpu') {
    const { createGpuBackend } = await import('@texelcl/gpu-backend');
    const gpu = withoutNativeNoise(() => createGpuBackend({ hardwareOnly: kind === 'auto' }));
    const found = await (kind === 'auto' ? unlessNotFound(gpu) : gpu);
    if (found) return found;
  }
  return (await import('@texelcl/cpu-backend')).createCpuBackend({ threads });
}

function isNotFound(error: unknown): error is OpenClError {
  return error instanceof OpenClError && error.code === 'CL_DEVICE_NOT_FOUND';
}

async function unlessNotFound<T>(promise: Promise<T> | T): Promise<T | undefined> {
  try {
    return await promise;
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}
