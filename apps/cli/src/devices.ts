/** `--device`. A back end's package, and the native library under it, loads only when it is asked for. */

import { createNamedBackend, isNotFound, parseDeviceName } from '@texelcl/icd/internal';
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

function createBackend(spec: string, threads?: number): Promise<Backend> {
  const create = (): Promise<Backend> => createNamedBackend(spec, threads);
  return parseDeviceName(spec).kind === 'cpu' ? create() : withoutNativeNoise(create);
}

async function unlessNotFound<T>(promise: Promise<T> | T): Promise<T | undefined> {
  try {
    return await promise;
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}
