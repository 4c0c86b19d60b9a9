/** The launch layer's target on WebGPU: kernels become compute pipelines. */
import type { PrintfSite } from '@texelcl/compiler';
import { emitWgsl, type WgslBinding, type WgslOptions, type WgslShader } from '@texelcl/compiler/internal';
import { OpenClError } from '@texelcl/formats';
import type { Target } from '@texelcl/launch/internal';
import type { Size3 } from '@texelcl/runtime';
import QuickLru from 'quick-lru';
import { inErrorScope, type Verdict } from '../device/error-scope';
import { BUFFER_USAGE, SHADER_STAGE } from '../device/flags';
import type { Gpu } from '../memory/gpu';
import type { StopBinding } from './endless-loops';
import { Paces } from './pace';
import { adaptGroupShape } from './work-shape';

export interface WgslTargetOptions extends WgslOptions {
  /** The invocations of a group, where the variant leaves that open. */
  readonly groupShape: Size3;
}

export interface CompiledVariant {
  readonly shader: WgslShader;
  readonly printfSites: readonly PrintfSite[];
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
  readonly invocationsPerGroup: number;
  /** The work-items that one dispatched group covers on each axis. */
  readonly groupSpan: Size3;
  /** By binding number: the constant tables and samplers, which are the same for every launch. */
  readonly fixed: readonly (GPUBindingResource | undefined)[];
  readonly bindGroups: QuickLru<string, GPUBindGroup>;
  readonly paces: Paces;
  /** Present if it counts the trips of its loops. */
  readonly stop: StopBinding | undefined;
  /** The most groups of one dispatch for which its `spill` bindings have room. */
  readonly groupsPerDispatch: number;
}

/** Only compiling shows whether a shader needs buffers of its own, which may leave too few bindings for the arguments. */
export interface TooManyBindings {
  readonly surplusBindings: number;
}

export type LoadedVariant = CompiledVariant | TooManyBindings;

export type WgslTarget = Target<WgslTargetOptions, WgslShader, LoadedVariant>;

const BIND_GROUPS_PER_VARIANT = 64;
/** The scratch memory of one `spill` binding, unless a single group needs more. */
const SPILL_BYTES = 2 ** 28;

export function wgslTarget({ device, capabilities }: Gpu): WgslTarget {
  return {
    name: 'wgsl',
    doubles: false,
    emit: emitWgsl,
    async load({ code: shader, printfSites }, { variant, options }, kernelName) {
      const surplusBindings = shader.bindings.filter(isStorageBuffer).length - capabilities.storageBuffers;
      if (surplusBindings > 0) return { surplusBindings };
      const [x, y, z] = variant.localSize ? shader.workgroupSize : adaptGroupShape(options.groupShape, shader.gathers);
      const groupsPerDispatch = groupsWithSpillRoom(shader, x * y * z, capabilities.bindingBytes);
      const constants = variant.localSize ? undefined : { group_size_x: x, group_size_y: y, group_size_z: z };
      const [itemsX, itemsY, itemsZ] = shader.itemsPerInvocation;
      return {
        ...(await createPipeline(device, kernelName, shader, constants)),
        shader,
        printfSites,
        invocationsPerGroup: x * y * z,
        groupSpan: [x * itemsX, y * itemsY, z * itemsZ],
        bindGroups: new QuickLru({ maxSize: BIND_GROUPS_PER_VARIANT }),
        paces: new Paces(x * y * z, shader.operations, capabilities.software),
        stop: shader.bindings.find((binding) => binding.kind === 'stop'),
        groupsPerDispatch,
      };
    },
  };
}

export function spillBytesPerGroup({ per, bytes }: Extract<WgslBinding, { kind: 'spill' }>, groupSize: number): number {
  return per === 'group' ? bytes : bytes * groupSize;
}

function groupsWithSpillRoom({ bindings }: WgslShader, groupSize: number, bindingBytes: number): number {
  const needs = bindings.map((binding) => (binding.kind === 'spill' ? spillBytesPerGroup(binding, groupSize) : 0));
  const largest = Math.max(...needs);
  if (largest > bindingBytes) {
    throw new OpenClError(
      'CL_OUT_OF_RESOURCES',
      `the private arrays of a work-group of ${groupSize} take ${largest} bytes, and the device binds at most ${bindingBytes}`,
    );
  }
  return largest === 0 ? Infinity : Math.max(1, Math.floor(Math.min(SPILL_BYTES, bindingBytes) / largest));
}

function isStorageBuffer({ layout }: WgslBinding): boolean {
  return 'buffer' in layout && layout.buffer.type !== 'uniform';
}

/**
 * Implementations differ in where they tell of a refused shader: Dawn rejects the pipeline, Deno tells only an error scope,
 * and Firefox gives the reason only in the module's compilation info. So all three are asked.
 */
async function createPipeline(
  device: GPUDevice,
  label: string,
  shader: WgslShader,
  constants: Record<string, number> | undefined,
): Promise<Pick<CompiledVariant, 'pipeline' | 'layout' | 'fixed'>> {
  const create = () => {
    const layout = device.createBindGroupLayout({ label, entries: layoutEntries(shader) });
    const module = device.createShaderModule({ label, code: shader.code });
    const compiling = device.createComputePipelineAsync({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module, entryPoint: shader.entryPoint, constants },
    });
    return { layout, module, compiling, fixed: fixedResources(device, shader) };
  };
  let verdict: Verdict | undefined;
  const { layout, module, compiling, fixed } = inErrorScope(device, 'compile it', create, (given) => {
    verdict = given;
  });
  const [compiled] = await Promise.allSettled([compiling]);
  const scopeError = await verdict;
  if (compiled.status === 'fulfilled' && !scopeError) return { pipeline: compiled.value, layout, fixed };

  const cause: Error | undefined = compiled.status === 'rejected' ? compiled.reason : undefined;
  const reasons = await shaderErrors(module);
  if (scopeError && !reasons) throw scopeError;
  throw new OpenClError('CL_OUT_OF_RESOURCES', `WebGPU could not compile it: ${reasons || cause?.message}`, {
    cause: scopeError ?? cause,
  });
}

async function shaderErrors(module: GPUShaderModule): Promise<string> {
  const { messages } = await module.getCompilationInfo();
  return messages
    .filter(({ type }) => type === 'error')
    .map(({ message, lineNum, linePos }) => `${message.trim()}${lineNum ? ` (WGSL ${lineNum}:${linePos})` : ''}`)
    .join('\n');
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
