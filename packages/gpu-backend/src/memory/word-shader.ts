/** A built-in compute shader that reads one buffer and writes another, with one invocation for each word written. */
import { SHADER_STAGE } from '../device/flags';
import type { Recorder } from '../device/recorder';

const GROUP_SIZE = 128;
const GROUPS_PER_ROW = 1 << 15;
const PARAMETER_BYTES = 64;

export class WordShader {
  private compiled: { readonly pipeline: GPUComputePipeline; readonly layout: GPUBindGroupLayout } | undefined;

  /** `fields` names the u32 members of `p`. `body` works on word `index`, and sees `input` and `output`. */
  constructor(
    private readonly recorder: Recorder,
    private readonly label: string,
    private readonly fields: readonly string[],
    private readonly body: string,
  ) {}

  /** `prefix`, if any, is put in the ring beside the parameters, and `values` is told where. */
  run(
    input: GPUBuffer,
    output: GPUBuffer,
    words: number,
    values: (prefixOffset: number) => number[],
    prefix?: Uint8Array,
  ): void {
    const { recorder } = this;
    this.compiled ??= this.compile();
    const { pipeline, layout } = this.compiled;
    const offset = recorder.reserve(PARAMETER_BYTES + (prefix?.length ?? 0));
    new Uint32Array(recorder.ringBytes.buffer, offset).set([words, ...values(offset + PARAMETER_BYTES)]);
    if (prefix) recorder.ringBytes.set(prefix, offset + PARAMETER_BYTES);
    const resources = [{ buffer: recorder.ring, offset, size: PARAMETER_BYTES }, { buffer: input }, { buffer: output }];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const group = recorder.create(`bind the ${this.label}`, () => recorder.device.createBindGroup({ layout, entries }));
    const groups = Math.ceil(words / GROUP_SIZE);
    const pass = recorder.compute(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(Math.min(groups, GROUPS_PER_ROW), Math.ceil(groups / GROUPS_PER_ROW));
  }

  private compile(): { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout } {
    const { label, recorder } = this;
    const { device } = recorder;
    const code = `
      struct Parameters { words: u32, ${this.fields.map((field) => `${field}: u32`).join(', ')} }
      @group(0) @binding(0) var<uniform> p: Parameters;
      @group(0) @binding(1) var<storage, read> input: array<u32>;
      @group(0) @binding(2) var<storage, read_write> output: array<atomic<u32>>;
      @compute @workgroup_size(${GROUP_SIZE})
      fn main(@builtin(global_invocation_id) id: vec3u) {
        let index = id.y * ${GROUP_SIZE * GROUPS_PER_ROW}u + id.x;
        if (index >= p.words) { return; }
        ${this.body}
      }`;
    return recorder.create(`compile the ${label}`, () => {
      const types = ['uniform', 'read-only-storage', 'storage'] as const;
      const entries = types.map((type, binding) => ({ binding, visibility: SHADER_STAGE.compute, buffer: { type } }));
      const layout = device.createBindGroupLayout({ entries });
      const pipeline = device.createComputePipeline({
        label,
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
        compute: { module: device.createShaderModule({ label, code }) },
      });
      return { pipeline, layout };
    });
  }
}
