import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Backend, type Context, type ContextOptions, createContext } from '@texelcl/runtime';
import { afterAll, beforeAll, it } from 'vitest';
import { describeWith, type Need } from './needs';

export type DeviceName = 'cpu' | 'webgpu' | 'pocl';

const SWIFTSHADER_ICD = '/usr/lib/chromium/vk_swiftshader_icd.json';

/**
 * The Vulkan driver that the user has chosen, or else SwiftShader. Finding it sets the environment, for this process
 * and its children.
 */
export const webgpu: Need = {
  what: 'a Vulkan driver for WebGPU',
  command: 'sudo apt-get install chromium libvulkan1',
  find() {
    // Vulkan drivers complain where this is unset.
    process.env.XDG_RUNTIME_DIR ??= tmpdir();
    const chosen = process.env.VK_DRIVER_FILES ?? process.env.VK_ICD_FILENAMES;
    if (chosen !== undefined) return existsSync(chosen) ? chosen : undefined;
    if (!existsSync(SWIFTSHADER_ICD)) return undefined;
    process.env.VK_ICD_FILENAMES = SWIFTSHADER_ICD;
    return SWIFTSHADER_ICD;
  },
};

/** PoCL, in the folder of drivers that OCL_ICD_VENDORS names, or else the system's. */
export const pocl: Need = {
  what: 'the PoCL OpenCL driver',
  command: 'sudo apt-get install pocl-opencl-icd',
  find() {
    const vendors = process.env.OCL_ICD_VENDORS ?? '/etc/OpenCL/vendors';
    const entries = existsSync(join(vendors, '.')) ? readdirSync(vendors) : [];
    const entry = entries.find((name) => name.includes('pocl'));
    return entry && join(vendors, entry);
  },
};

const NEEDS: Record<DeviceName, readonly Need[]> = { cpu: [], webgpu: [webgpu], pocl: [pocl] };

export async function createBackend(name: DeviceName): Promise<Backend> {
  switch (name) {
    case 'cpu':
      (await import('@texelcl/launch/internal')).allowRelaxedSimd();
      return (await import('@texelcl/cpu-backend')).createCpuBackend();
    case 'webgpu':
      webgpu.find();
      return (await import('@texelcl/gpu-backend')).createGpuBackend();
    case 'pocl':
      return (await import('@texelcl/opencl-backend')).createOpenClBackend({ device: 'Portable Computing Language' });
  }
}

/** A new context, which the caller disposes. */
export async function openContext(name: DeviceName, options?: ContextOptions): Promise<Context> {
  return createContext(await createBackend(name), options);
}

export interface TestDevice {
  readonly name: DeviceName;
  /** Shared by the suite's tests, and available only inside them and their hooks. */
  readonly context: Context;
}

/** Declares a suite once for each device: by default, both of our back ends. TEXELCL_TEST_DEVICES=cpu,pocl narrows the list. */
export function describeOnDevices(
  title: string,
  body: (device: TestDevice) => void,
  names: readonly DeviceName[] = ['cpu', 'webgpu'],
): void {
  const wanted = process.env.TEXELCL_TEST_DEVICES?.split(',');
  for (const name of names) {
    if (wanted && !wanted.includes(name)) {
      // A suite with nothing in it would fail.
      it.skip(`${title} on ${name} (TEXELCL_TEST_DEVICES leaves it out)`, () => {});
      continue;
    }
    describeWith(NEEDS[name], `${title} on ${name}`, () => {
      let context: Context | undefined;
      beforeAll(async () => {
        context = await openContext(name);
      });
      afterAll(() => context?.dispose());
      body({
        name,
        get context() {
          if (!context) throw new Error('device.context exists only inside a test or a hook');
          return context;
        },
      });
    });
  }
}
