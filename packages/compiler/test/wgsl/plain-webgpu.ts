import type { WgslBinding } from '@texelcl/compiler';

/** WebGPU's flags, which Node does not have as globals. */
export const FLAGS = {
  GPUBufferUsage: { MAP_READ: 1, COPY_SRC: 4, COPY_DST: 8, UNIFORM: 64, STORAGE: 128 },
  GPUTextureUsage: { COPY_SRC: 1, COPY_DST: 2, TEXTURE_BINDING: 4, STORAGE_BINDING: 8 },
  GPUShaderStage: { COMPUTE: 4 },
};
const { MAP_READ, COPY_SRC, COPY_DST, UNIFORM, STORAGE } = FLAGS.GPUBufferUsage;

export function bufferOf(device: GPUDevice, data: ArrayBufferView<ArrayBuffer>): GPUBuffer {
  const buffer = device.createBuffer({ size: data.byteLength, usage: COPY_SRC | COPY_DST | UNIFORM | STORAGE });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

/** The bytes of a buffer, or of the first row of one level of a texture of 4-byte texels. */
export async function download(device: GPUDevice, source: GPUBuffer | GPUTexture, mipLevel = 0): Promise<ArrayBuffer> {
  const size = 'size' in source ? source.size : 4 * (source.width >> mipLevel);
  const buffer = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  if ('size' in source) encoder.copyBufferToBuffer(source, 0, buffer, 0, size);
  else encoder.copyTextureToBuffer({ texture: source, mipLevel }, { buffer }, [size / 4]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(MAP_READ);
  return buffer.getMappedRange().slice(0);
}

/** Builds a pipeline, and returns a function that dispatches groups with a resource for each binding. */
export async function dispatcher(
  device: GPUDevice,
  { code, bindings }: { code: string; bindings: readonly WgslBinding[] },
  constants?: Record<string, number>,
) {
  const entries = bindings.map(({ binding, layout }) => ({
    binding,
    visibility: FLAGS.GPUShaderStage.COMPUTE,
    ...layout,
  }));
  const layout = device.createBindGroupLayout({ entries: entries as GPUBindGroupLayoutEntry[] });
  const pipeline = await device.createComputePipelineAsync({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code }), constants },
  });
  return (resourceFor: (binding: WgslBinding) => GPUBuffer | GPUTextureView | GPUSampler, groups = 1) => {
    const bound = bindings.map((each) => {
      const resource = resourceFor(each);
      return { binding: each.binding, resource: 'size' in resource ? { buffer: resource } : resource };
    });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout, entries: bound }));
    pass.dispatchWorkgroups(groups);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}
