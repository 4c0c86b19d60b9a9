/**
 * Gives a kernel's parameters and its questions about the launch their meaning in one variant. Each becomes a read of
 * the launch block; what the variant fixes is written into a pinned copy of that block, from which such reads fold.
 *
 *     get_image_width(src)           =>   read launch 96
 *     get_image_channel_order(src)   =>   CL_RGBA
 */

import { CL_ENUMS } from '@texelcl/formats';
import type { Builder } from '../ir/builder';
import { bool, constant, constantNumber, i32, u32 } from '../ir/constants';
import { InternalError } from '../ir/internal-error';
import type { SourceKernel, Target } from '../ir/kernel';
import type {
  IdNode,
  ImageAccessNode,
  ImageFieldNode,
  Node,
  Root,
  SamplerFieldNode,
  Setting,
  Value,
  WorkQueryNode,
} from '../ir/nodes';
import { asNumeric, F32, I32, numeric, POINTER, type Type, U32 } from '../ir/types';
import {
  IMAGE_RECORD,
  LAUNCH_HEADER,
  type LaunchLayout,
  launchLayout,
  MEMORY_RECORD,
  SAMPLER_RECORD,
} from '../launch-block';
import { writeSamplerRecord } from '../launch-writer';
import { isEnabled, STORAGE_CODES, type Variant, type VariantArgument } from '../variant';

const FLT_MAX = 3.4028234663852886e38;

export class LaunchBinding {
  readonly layout: LaunchLayout;
  readonly pinned: { readonly bytes: DataView; readonly known: Uint8Array };
  private readonly launch: Root = { kind: 'launch', name: 'launch' };
  private readonly allocations = new Map<number, Root & { parameters: number[] }>();
  readonly settings: Readonly<Record<Setting, boolean>>;

  constructor(
    readonly kernel: SourceKernel,
    readonly variant: Variant,
    target: Target,
  ) {
    this.layout = launchLayout(kernel.reflection);
    this.pinned = { bytes: new DataView(new ArrayBuffer(this.layout.bytes)), known: new Uint8Array(this.layout.bytes) };
    this.settings = {
      gpu: target === 'wgsl',
      checked: variant.checked ?? false,
      exact_filtering: variant.filtering === 'exact' || !isEnabled(variant, 'hardware-sampling'),
      fast_math: kernel.fastMath,
      fused_mad: variant.fusedMad ?? false,
      fine_exp2: variant.fineExp2 ?? false,
    };
    this.pinRange();
    variant.args.forEach((argument, index) => {
      this.pinArgument(argument, this.layout.offsets[index]);
      const allocation = allocationOf(argument);
      if (allocation === null) return;
      const { name } = kernel.reflection.parameters[index];
      const root = this.allocations.get(allocation) ?? { kind: 'allocation', name, allocation, parameters: [] };
      root.parameters.push(index);
      this.allocations.set(allocation, root);
    });
  }

  /** The values of the kernel's parameters. Images and samplers stay parameters, for `bind` to recognise. */
  arguments(b: Builder): Value[] {
    return this.kernel.entry.parameters.map((parameter, index) => {
      const argument = this.variant.args[index];
      const at = this.layout.offsets[index];
      switch (argument.kind) {
        case 'value':
          if (parameter.type === POINTER) return b.address(this.launch, u32(at));
          return withAlignment(b, this.read(b, parameter.type, at), argument.aligned);
        case 'buffer':
          return this.pointer(b, index);
        case 'local':
          return b.address({ kind: 'local', name: parameter.name, bytes: argument.bytes ?? 0, parameter: index });
        default:
          return parameter;
      }
    });
  }

  readonly bind = (node: Node, b: Builder): Value | undefined => {
    switch (node.op) {
      case 'setting':
        return bool(this.settings[node.setting]);
      case 'is_constant':
        return bool(node.args[0].op === 'const');
      case 'work_query':
        return this.workQuery(b, node);
      case 'image_field':
        return this.imageField(b, node);
      case 'sampler_field':
        return this.samplerField(b, node);
      case 'image_data':
        return this.pointer(b, this.indexOf(node.args[0]));
      case 'image_access':
        return this.textureAccess(b, node);
      default:
        return undefined;
    }
  };

  /** The buffer of program-scope variables, if the kernel has it. Pointers into it last from launch to launch. */
  get programVariables(): Root | undefined {
    const allocation = this.kernel.reflection.usesProgramVariables ? allocationOf(this.variant.args[0]) : null;
    return allocation === null ? undefined : this.allocations.get(allocation);
  }

  /** The integer that a pointer to an allocation's first byte converts to. */
  addressOf(b: Builder, root: Root & { kind: 'allocation' }): Value {
    // Only buffers are given addresses; an image over the same bytes may come before one.
    const owner = root.parameters.find((index) => this.variant.args[index].kind === 'buffer') ?? root.parameters[0];
    return this.read(b, U32, this.layout.offsets[owner] + MEMORY_RECORD.address);
  }

  sizeOf(b: Builder, parameter: number): Value {
    return this.read(b, U32, this.layout.offsets[parameter] + MEMORY_RECORD.size);
  }

  /** One dimension of a field of `LAUNCH_HEADER`. */
  header(b: Builder, field: number, dimension: number): Value {
    const isWidth = field === LAUNCH_HEADER.globalSize && dimension === 0;
    return withAlignment(b, this.read(b, U32, field + 4 * dimension), isWidth && this.variant.alignedWidth);
  }

  private read(b: Builder, type: Type, at: number): Value {
    return b.read(type, this.launch, u32(at), 4);
  }

  private pointer(b: Builder, index: number): Value {
    const allocation = allocationOf(this.variant.args[index]);
    const root = allocation === null ? undefined : this.allocations.get(allocation);
    if (!root) return b.add({ op: 'to_pointer', type: POINTER, args: [u32(0)] });
    return b.address(root, this.read(b, U32, this.layout.offsets[index] + MEMORY_RECORD.offset));
  }

  private indexOf(handle: Value): number {
    const index = handle.op === 'param' ? this.kernel.entry.parameters.indexOf(handle) : -1;
    if (index < 0) throw new InternalError(`an ${handle.type.name} is not one of the kernel's arguments`);
    return index;
  }

  private workQuery(b: Builder, node: WorkQueryNode): Value {
    if (node.query === 'work_dim') return this.read(b, U32, LAUNCH_HEADER.workDim);
    const dimension = constantNumber(node.args[0]);
    if (dimension === undefined || dimension > 2) throw new InternalError(`${node.query} needs a constant dimension`);
    const header = (at: number): Value => this.header(b, at, dimension);
    const id = (which: IdNode['id']): Value => {
      if (dimension >= (this.variant.dimensions ?? 3)) return u32(0);
      if (!this.variant.singleGroupAxes?.includes(dimension)) return addId(b, which, dimension);
      return which === 'group' ? u32(0) : addId(b, 'local', dimension);
    };
    const isGroupWide = this.settings.gpu && this.variant.localSize?.[dimension] === 1;
    switch (node.query) {
      case 'global_id':
        // WGSL knows that a group's id is the same for all its invocations, which a barrier may depend on.
        return b.op('add', id(isGroupWide ? 'group' : 'global'), header(LAUNCH_HEADER.globalOffset));
      case 'local_id':
        return id('local');
      case 'group_id':
        return id('group');
      case 'global_size':
        return header(LAUNCH_HEADER.globalSize);
      case 'local_size': {
        const size = header(LAUNCH_HEADER.localSize);
        if (!this.variant.partialGroups) return size;
        return b.op('min', size, b.op('sub', header(LAUNCH_HEADER.globalSize), b.op('mul', id('group'), size)));
      }
      case 'enqueued_local_size':
        return header(LAUNCH_HEADER.localSize);
      case 'num_groups':
        return header(LAUNCH_HEADER.numGroups);
      case 'global_offset':
        return header(LAUNCH_HEADER.globalOffset);
    }
  }

  /** A store gives zeros to the lanes that its texture lacks, so that nothing has to compute them. */
  private textureAccess(b: Builder, node: ImageAccessNode): Value {
    const [image, ...args] = node.args;
    const parameter = this.indexOf(image);
    const argument = this.variant.args[parameter];
    const format = argument.kind === 'image' && argument.storage.kind === 'texture' ? argument.storage.format : '';
    const channels = /^(rg?)\d+[a-z]+$/.exec(format)?.[1].length;
    if (node.access === 'store' && channels) {
      const texel = args[2];
      const zero = constant(numeric(asNumeric(texel.type).scalar), 0);
      const lanes = [0, 1, 2, 3].map((lane) => (lane < channels ? b.lane(texel, lane) : zero));
      args[2] = b.construct(asNumeric(texel.type), lanes);
    }
    return b.add({ ...node, op: 'texture', parameter, args });
  }

  private imageField(b: Builder, { field, args }: ImageFieldNode): Value {
    const index = this.indexOf(args[0]);
    if (field !== 'storage' && field !== 'filterable') {
      return this.read(b, I32, this.layout.offsets[index] + IMAGE_RECORD[field]);
    }
    const argument = this.variant.args[index];
    if (argument.kind !== 'image' || argument.storage.kind === 'buffer') return i32(0);
    return i32(field === 'storage' ? STORAGE_CODES[argument.storage.texels] : Number(argument.storage.filterable));
  }

  private samplerField(b: Builder, node: SamplerFieldNode): Value {
    const [sampler] = node.args;
    if (sampler.op === 'select') {
      const [condition, ...choices] = sampler.args;
      const [first, second] = choices.map((choice) => this.samplerField(b, { ...node, args: [choice] }));
      return b.select(condition, first, second);
    }
    if (sampler.op !== 'sampler') {
      return this.read(b, node.type, this.layout.offsets[this.indexOf(sampler)] + SAMPLER_RECORD[node.field]);
    }
    if (node.field === 'bits') return b.convert(asNumeric(node.type), sampler.args[0]);
    return constant(F32, node.field === 'lod_min' ? 0 : FLT_MAX);
  }

  private pinWord(at: number, value: number | undefined): void {
    if (value === undefined) return;
    this.pinned.bytes.setUint32(at, value, true);
    this.pinned.known.fill(1, at, at + 4);
  }

  private pinRange(): void {
    const { dimensions, globalOffset, localSize, singleGroupAxes } = this.variant;
    this.pinWord(LAUNCH_HEADER.workDim, dimensions);
    for (let axis = 0; axis < 3; axis++) {
      const unused = axis >= (dimensions ?? 3);
      this.pinWord(LAUNCH_HEADER.globalSize + 4 * axis, unused ? 1 : undefined);
      this.pinWord(LAUNCH_HEADER.numGroups + 4 * axis, unused || singleGroupAxes?.includes(axis) ? 1 : undefined);
      this.pinWord(LAUNCH_HEADER.localSize + 4 * axis, localSize?.[axis]);
      this.pinWord(LAUNCH_HEADER.globalOffset + 4 * axis, unused || globalOffset === false ? 0 : undefined);
    }
  }

  private pinArgument(argument: VariantArgument, at: number): void {
    if (argument.kind === 'value' && argument.bytes) {
      new Uint8Array(this.pinned.bytes.buffer).set(argument.bytes, at);
      this.pinned.known.fill(1, at, at + argument.bytes.length);
    }
    if (argument.kind === 'sampler' && argument.state) {
      writeSamplerRecord(this.pinned.bytes, at, argument.state);
      this.pinned.known.fill(1, at, at + SAMPLER_RECORD.lod_max + 4);
    }
    if (argument.kind === 'buffer' || argument.kind === 'image') {
      this.pinWord(at + MEMORY_RECORD.offset, argument.offset ? undefined : 0);
    }
    if (argument.kind === 'image') {
      const { format } = argument;
      this.pinWord(at + IMAGE_RECORD.order, format && CL_ENUMS.channelOrder.value(format.order));
      this.pinWord(at + IMAGE_RECORD.type, format && CL_ENUMS.channelType.value(format.type));
      this.pinWord(at + IMAGE_RECORD.levels, argument.numMipLevels);
      this.pinWord(at + IMAGE_RECORD.samples, argument.numSamples);
    }
  }
}

export function addId(b: Builder, id: IdNode['id'], dimension: number): Value {
  return b.add({ op: 'id', type: U32, args: [], id, dimension });
}

/** Clearing bits that are zero changes nothing, and tells every later pass that they are. */
function withAlignment(b: Builder, value: Value, aligned: boolean | undefined): Value {
  return aligned ? b.op('and', value, ~3) : value;
}

function allocationOf(argument: VariantArgument): number | null {
  if (argument.kind === 'buffer') return argument.allocation;
  return argument.kind === 'image' && argument.storage.kind === 'buffer' ? argument.storage.allocation : null;
}
