import { createGpuBackend } from '@texelcl/gpu-backend';
import { type Context, createContext } from '@texelcl/runtime';
import { afterAll, beforeAll } from 'vitest';
import { globals } from 'webgpu';
import { dawn } from './hosts';
import { overriding } from './overriding';

export const { GPUTextureUsage } = globals as typeof globalThis;

/** A device with WebGPU's default limits and no features. */
export async function defaultDevice(): Promise<GPUDevice> {
  return ((await (await dawn()).requestAdapter()) as GPUAdapter).requestDevice();
}

/** A real device that understates its limits, so that small objects take the paths of huge ones. */
export async function crampedDevice(bindingBytes = 4096): Promise<GPUDevice> {
  const device = await defaultDevice();
  const limits: Record<string, unknown> = {};
  for (const name in device.limits) limits[name] = device.limits[name as keyof GPUSupportedLimits];
  Object.assign(limits, {
    maxStorageBufferBindingSize: bindingBytes,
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
