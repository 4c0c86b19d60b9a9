/** The part that runs in Firefox or Deno. */

export interface Shader {
  readonly name: string;
  readonly code: string;
  readonly constants?: Record<string, number>;
}

let opening: Promise<GPUDevice> | undefined;

/** For each shader, why no pipeline can be made of it, or null. */
export async function refusals(shaders: readonly Shader[]): Promise<(string | null)[]> {
  opening ??= openDevice();
  const device = await opening;
  return Promise.all(
    shaders.map(async ({ code, constants }) => {
      device.pushErrorScope('validation');
      const module = device.createShaderModule({ code });
      device.createComputePipeline({ layout: 'auto', compute: { module, constants } });
      const error = await device.popErrorScope();
      if (!error) return null;
      const { messages } = await module.getCompilationInfo();
      return [error, ...messages].map(({ message }) => message).join('\n');
    }),
  );
}

async function openDevice(): Promise<GPUDevice> {
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error('this host has no WebGPU adapter');
  const limits = [
    'maxComputeInvocationsPerWorkgroup',
    'maxComputeWorkgroupStorageSize',
    'maxStorageBuffersPerShaderStage',
    'maxStorageTexturesPerShaderStage',
  ] as const;
  return adapter.requestDevice({
    requiredFeatures: adapter.features.has('bgra8unorm-storage') ? ['bgra8unorm-storage'] : [],
    requiredLimits: Object.fromEntries(limits.map((name) => [name, adapter.limits[name]])),
  });
}
