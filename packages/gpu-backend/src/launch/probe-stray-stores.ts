/**
 * Asks the device what becomes of a store beyond a binding. WGSL lets it be dropped, or land anywhere in the binding.
 * An implementation does one of two things to all of them: it clamps the index, or leaves them to hardware that drops
 * them. On the second kind a kernel needs no tests of its own.
 */
import { WORKING_BUFFER } from '../device/flags';
import type { Gpu } from '../memory/gpu';

/** Three short bindings lie this far apart in one buffer, so a store that lands just past one is seen too. */
const SPACING_WORDS = 64;
const BOUND_BYTES = 32;
const BINDINGS = [0, 1, 2];

const CODE = `
  @group(0) @binding(0) var<storage, read_write> words: array<u32>;
  @group(0) @binding(1) var<storage, read_write> vectors: array<vec4u>;
  @group(0) @binding(2) var<storage, read_write> atomics: array<atomic<u32>>;

  @compute @workgroup_size(28)
  fn main(@builtin(local_invocation_index) bit: u32) {
    let distance = (1u << bit) - 1u;
    words[arrayLength(&words) + distance] = 2u;
    vectors[arrayLength(&vectors) + distance] = vec4u(2u);
    atomicStore(&atomics[arrayLength(&atomics) + distance], 2u);
    atomicOr(&atomics[arrayLength(&atomics) + distance], 4u);
    if bit == 0u { words[0] = 1u; }
  }`;

/** Whether they are dropped. Never rejects: a device that cannot answer is taken to promise nothing. */
export async function probeStrayStores({ recorder, staging }: Gpu): Promise<boolean> {
  const { device } = recorder;
  const after = new Uint32Array(BINDINGS.length * SPACING_WORDS);
  const probe = (): void => {
    const { buffer, pipeline, group } = recorder.create('probe stray stores', () => {
      const buffer = device.createBuffer({ size: after.byteLength, usage: WORKING_BUFFER });
      const module = device.createShaderModule({ label: 'stray store probe', code: CODE });
      const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module, entryPoint: 'main' } });
      const entries = BINDINGS.map((binding) => ({
        binding,
        resource: { buffer, offset: 4 * SPACING_WORDS * binding, size: BOUND_BYTES },
      }));
      return { buffer, pipeline, group: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }) };
    });
    const pass = recorder.compute(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(1);
    staging.downloadStart(buffer, after.byteLength, (bytes) => new Uint8Array(after.buffer).set(bytes));
    recorder.retire(buffer);
  };
  await recorder.perform(probe).catch(() => after.fill(0));
  const [ran, ...others] = after;
  return ran === 1 && others.every((word) => word === 0);
}
