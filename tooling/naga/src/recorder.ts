/** A WebGPU context whose kernels do nothing, and which keeps the shaders that they would have run. */

import { gpuDeviceOf } from '@texelcl/gpu-backend';
import type { Context } from '@texelcl/runtime';
import { openContext } from '@texelcl/test-support';
import type { Shader } from './page';

const EMPTY_SHADER = '@compute @workgroup_size(1) fn main() {}';

export interface Recorder {
  readonly context: Context;
  /** The shaders since the last call. */
  take(): Shader[];
}

export async function openRecorder(): Promise<Recorder> {
  const context = await openContext('webgpu');
  const device = gpuDeviceOf(context);
  const createModule = device.createShaderModule.bind(device);
  const createPipeline = device.createComputePipelineAsync.bind(device);
  const empty = createModule({ code: EMPTY_SHADER });
  const texts = new WeakMap<GPUShaderModule, string>();
  const shaders: Shader[] = [];

  // Dawn still reads each shader, so the back end hears of what Tint refuses.
  device.createShaderModule = (descriptor) => {
    const module = createModule(descriptor);
    texts.set(module, descriptor.code);
    return module;
  };
  device.createComputePipelineAsync = ({ label = '', layout, compute: { module, constants } }) => {
    shaders.push({ name: label, code: texts.get(module) ?? '', constants });
    return createPipeline({ layout, compute: { module: empty } });
  };
  return { context, take: () => shaders.splice(0) };
}
