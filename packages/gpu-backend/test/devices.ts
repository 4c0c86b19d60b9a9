import { createGpuBackend } from '@texelcl/gpu-backend';
import { type Context, createContext } from '@texelcl/runtime';
import { afterAll, beforeAll } from 'vitest';
import { create, globals } from 'webgpu';

export const { GPUTextureUsage } = globals as typeof globalThis;

let gpu: GPU | undefined;

/** A device with WebGPU's default limits and no features. */
export async function defaultDevice(): Promise<GPUDevice> {
  gpu ??= create([]);
  return ((await gpu.requestAdapter()) as GPUAdapter).requestDevice();
}

/** The same real device with some members replaced. */
export function overriding(device: GPUDevice, members: Partial<GPUDevice>): GPUDevice {
  return new Proxy(device, {
    get(target, name: keyof GPUDevice) {
      const value = members[name] ?? target[name];
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

/** A real device that understates its limits, so that small objects take the paths of huge ones. */
export async function crampedDevice(): Promise<GPUDevice> {
  const device = await defaultDevice();
  const limits: Record<string, unknown> = {};
  for (const name in device.limits) limits[name] = device.limits[name as keyof GPUSupportedLimits];
  Object.assign(limits, {
    maxStorageBufferBindingSize: 4096,
    maxTextureDimension2D: 64,
    maxComputeWorkgroupsPerDimension: 3,
  });
  return overriding(device, { limits: limits as unknown as GPUSupportedLimits });
}

/** A context for the enclosing suite, on the device given or on one of its own. */
export function useContext(openDevice?: () => Promise<GPUDevice>): { context: Context } {
  const suite = {} as { context: Context };
  let device: GPUDevice | undefined;
  beforeAll(async () => {
    device = await openDevice?.();
    suite.context = createContext(await createGpuBackend({ device }));
  });
  afterAll(async () => {
    await suite.context.dispose();
    device?.destroy();
  });
  return suite;
}
