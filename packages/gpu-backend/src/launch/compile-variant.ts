/** Turns a launch's plan into a compute pipeline. */
import { emitWgsl, type WgslShader } from '@texelcl/compiler';
import { OpenClError } from '@texelcl/formats';
import type { Size3 } from '@texelcl/runtime';
import QuickLru from 'quick-lru';
import { inErrorScope, type Verdict } from '../device/error-scope';
import { BUFFER_USAGE, SHADER_STAGE } from '../device/flags';
import type { Gpu } from '../memory/gpu';
import { Pace } from './pace';
import { type LaunchPlan, variantOf } from './plan';
import type { Arithmetic } from './probe-arithmetic';
import type { Launcher } from './run-launch';

export interface CompiledVariant {
  readonly shader: WgslShader;
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
  /** The work-items that one dispatched group covers on each axis. */
  readonly groupSpan: Size3;
  /** By binding number: the constant tables and samplers, which are the same for every launch. */
  readonly fixed: readonly (GPUBindingResource | undefined)[];
  readonly bindGroups: QuickLru<string, GPUBindGroup>;
  readonly pace: Pace;
}

const BIND_GROUPS_PER_VARIANT = 64;

/** Gives the variant at once if it is ready. */
export function variantFor(
  { gpu, arithmetic }: Launcher,
  plan: LaunchPlan,
): CompiledVariant | Promise<CompiledVariant> {
  const { variants } = plan.launch.kernel;
  const known = variants.get(plan.key);
  if (known) return known;
  const compiling = arithmetic
    .then((facts) => compile(gpu, plan, facts))
    .then((variant) => {
      variants.set(plan.key, variant);
      return variant;
    });
  variants.set(plan.key, compiling);
  return compiling;
}

async function compile(
  { device, capabilities }: Gpu,
  plan: LaunchPlan,
  { fusedMad, fineExp2, minMaxIgnoreNan }: Arithmetic,
): Promise<CompiledVariant> {
  const { kernel } = plan.launch;
  const { bindingBytes, pageBytes: pieceBytes } = capabilities;
  const shader = emitWgsl(
    kernel.study.source,
    { ...variantOf(plan), fusedMad, fineExp2 },
    {
      maxStorageBuffersPerShaderStage: capabilities.storageBuffers,
      sharedBindings: plan.shared,
      splitAllocations: plan.sizes.flatMap((size, allocation) =>
        size > bindingBytes ? [{ allocation, pieces: Math.ceil(size / pieceBytes), pieceBytes }] : [],
      ),
      minMaxIgnoreNan,
    },
  );
  const limit = device.limits.maxComputeWorkgroupStorageSize;
  if (shader.workgroupBytes > limit) {
    throw new OpenClError(
      'CL_OUT_OF_RESOURCES',
      `it needs ${shader.workgroupBytes} bytes of local memory, and the device has ${limit}`,
    );
  }

  const label = kernel.reflection.name;
  const [x, y, z] = plan.groupShape;
  const constants = kernel.reflection.observesGroup ? undefined : { group_size_x: x, group_size_y: y, group_size_z: z };
  let verdict: Verdict | undefined;
  const create = () => {
    const layout = device.createBindGroupLayout({ label, entries: layoutEntries(shader) });
    const module = device.createShaderModule({ label, code: shader.code });
    const descriptor = {
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module, entryPoint: shader.entryPoint, constants },
    };
    return { layout, fixed: fixedResources(device, shader), compiling: device.createComputePipelineAsync(descriptor) };
  };
  const { layout, fixed, compiling } = inErrorScope(device, 'compile it', create, (given) => {
    verdict = given;
  });
  const pipeline = await compiling.catch(async (cause: Error) => {
    throw (
      (await verdict) ??
      new OpenClError('CL_OUT_OF_RESOURCES', `WebGPU could not compile it: ${cause.message}`, { cause })
    );
  });
  const [itemsX, itemsY, itemsZ] = shader.itemsPerInvocation;
  return {
    shader,
    pipeline,
    layout,
    fixed,
    groupSpan: [x * itemsX, y * itemsY, z * itemsZ],
    bindGroups: new QuickLru({ maxSize: BIND_GROUPS_PER_VARIANT }),
    pace: new Pace(x * y * z, capabilities.software),
  };
}

function layoutEntries(shader: WgslShader): GPUBindGroupLayoutEntry[] {
  return shader.bindings.map(({ binding, kind, layout }) => {
    const type = kind === 'launch' ? { buffer: { type: 'uniform', hasDynamicOffset: true } } : layout;
    return { binding, visibility: SHADER_STAGE.compute, ...type } as GPUBindGroupLayoutEntry;
  });
}

function fixedResources(device: GPUDevice, shader: WgslShader): (GPUBindingResource | undefined)[] {
  return shader.bindings.map((binding) => {
    if (binding.kind === 'sampler') return device.createSampler(binding.descriptor);
    if (binding.kind !== 'constants') return undefined;
    const words = Uint32Array.from(binding.words);
    const usage = BUFFER_USAGE.uniform | BUFFER_USAGE.storage | BUFFER_USAGE.copyTarget;
    const buffer = device.createBuffer({ label: 'constant tables', size: words.byteLength, usage });
    device.queue.writeBuffer(buffer, 0, words);
    return { buffer };
  });
}
