/** Carries out a plan: moves images to their places, and gives the bind group and the launch block's values. */
import { alignUp, type LaunchValue, PRINTF_BUFFER_BYTES, type WgslBinding } from '@texelcl/compiler/internal';
import { type Allocation, BINDING_GRANULE } from '../memory/buffer';
import type { Gpu } from '../memory/gpu';
import type { ImageTexture } from '../memory/texture';
import { STOP_WORD_BYTES } from './endless-loops';
import type { ImageSlot } from './fit-bindings';
import type { GpuLaunch } from './kernel';
import { formOf, type LaunchPlan } from './plan';
import { type CompiledVariant, spillBytesPerGroup } from './wgsl-target';

const NOWHERE = { base: 0, size: 0, offset: 0 };

export class BoundArguments {
  readonly values: LaunchValue[];
  readonly group: GPUBindGroup;
  /** Where `printf` writes, if the variant calls it. */
  printf: GPUBuffer | undefined;
  /** Where a stopped kernel names its loop, if the variant counts trips. */
  stopWord: GPUBuffer | undefined;
  /** Whether later launches may use them again. Large scratch buffers are replaced when they have to grow. */
  readonly lasting: boolean;

  /** By allocation number. */
  private readonly allocations: Allocation[] = [];
  /** By allocation number, for those that share a binding: the buffer that they are copied into, and where. */
  private readonly arenaSlots: ({ readonly arena: GPUBuffer; readonly base: number } | undefined)[] = [];
  /** By parameter index. */
  private readonly textures: ImageTexture[] = [];

  constructor(
    private readonly gpu: Gpu,
    private readonly plan: LaunchPlan,
    private readonly variant: CompiledVariant,
    /** The launch's count of groups. */
    private readonly groups: number,
  ) {
    this.lasting = plan.shared.length === 0 && !variant.shader.bindings.some(({ kind }) => kind === 'spill');
    if (plan.shared.length > 0) this.assignArenaSlots();
    this.values = plan.launch.args.map((_, index) => this.valueOf(index));
    for (const set of plan.shared) for (const number of set) this.copyThroughArena(number, 'in');
    this.group = this.findGroup();
  }

  /** Takes over the scalars, vectors and structs of a launch whose other arguments are these. */
  withScalarsOf({ args }: GpuLaunch): this {
    for (let index = 0; index < args.length; index++) {
      const arg = args[index];
      if (arg.kind === 'value') this.values[index] = arg;
    }
    return this;
  }

  /** Records what has to follow the last dispatch. */
  finish(): void {
    if (this.plan.shared.length > 0) {
      const written = this.variant.shader.bindings.flatMap((binding) =>
        binding.kind === 'buffer' ? binding.written : [],
      );
      for (const number of written) this.copyThroughArena(number, 'out');
    }
    for (const slot of this.plan.slots) if (slot?.written) slot.image.store.afterKernelWrite(slot.place);
  }

  private valueOf(index: number): LaunchValue {
    const arg = this.plan.launch.args[index];
    switch (arg.kind) {
      case 'value':
        return arg;
      case 'null':
        return { kind: 'memory', ...NOWHERE };
      case 'local':
        return { kind: 'memory', base: 0, size: arg.size, offset: 0 };
      case 'sampler':
        return { kind: 'sampler', state: arg.sampler };
      case 'buffer': {
        const { allocation, offset } = arg.buffer;
        return { kind: 'memory', base: this.enter(index, allocation), size: allocation.size, offset };
      }
      case 'image':
        return this.imageValue(index, this.plan.slots[index] as ImageSlot);
    }
  }

  private imageValue(index: number, slot: ImageSlot): LaunchValue {
    const { store, descriptor, firstPlace } = slot.image;
    if (slot.place === 'buffer') {
      const {
        allocation,
        offsetBytes: offset,
        rowPitchBytes: rowPitch,
        slicePitchBytes: slicePitch,
      } = store.asBuffer();
      return {
        kind: 'image',
        descriptor,
        base: this.enter(index, allocation),
        size: allocation.size,
        offset,
        rowPitch,
        slicePitch,
      };
    }
    const texture = slot.place === 'texture' ? store.asTexture() : store.asFilterable(formOf(slot), firstPlace);
    if (texture.failure) throw texture.failure;
    this.textures[index] = texture;
    return { kind: 'image', descriptor, base: 0, size: 0, offset: 0, rowPitch: 0, slicePitch: 0 };
  }

  /** Records the allocation of an argument, and gives its base in its binding. */
  private enter(index: number, allocation: Allocation): number {
    if (allocation.failure) throw allocation.failure;
    const number = this.plan.allocations[index];
    this.allocations[number] = allocation;
    return this.arenaSlots[number]?.base ?? 0;
  }

  private assignArenaSlots(): void {
    const { shared, sizes } = this.plan;
    shared.forEach((set, index) => {
      const padded = set.map((number) => alignUp(sizes[number], BINDING_GRANULE));
      const arena = this.gpu.staging.scratch(
        `shared binding ${index}`,
        padded.reduce((sum, size) => sum + size),
      );
      let base = 0;
      set.forEach((number, at) => {
        this.arenaSlots[number] = { arena, base };
        base += padded[at];
      });
    });
  }

  private copyThroughArena(number: number, direction: 'in' | 'out'): void {
    const slot = this.arenaSlots[number];
    if (!slot) return;
    const { pages, pageBytes } = this.allocations[number];
    const encoder = this.gpu.recorder.encoder();
    if (direction === 'in') encoder.copyBufferToBuffer(pages[0], 0, slot.arena, slot.base, pageBytes);
    else encoder.copyBufferToBuffer(slot.arena, slot.base, pages[0], 0, pageBytes);
  }

  private findGroup(): GPUBindGroup {
    const { gpu, variant } = this;
    const { bindings } = variant.shader;
    let key = '';
    for (const binding of bindings) {
      if (binding.kind === 'buffer') key += ` ${this.allocations[binding.allocations[0]].id}`;
      else if (binding.kind === 'texture' || binding.kind === 'storage-texture')
        key += ` ${this.textures[binding.parameter].id}`;
      else if (binding.kind === 'printf') this.printf = gpu.staging.scratch('printf', PRINTF_BUFFER_BYTES);
      else if (binding.kind === 'stop') this.stopWord = gpu.staging.scratch('stop word', STOP_WORD_BYTES);
    }
    const known = this.lasting && variant.bindGroups.get(key);
    if (known) return known;
    const label = this.plan.launch.kernel.core.reflection.name;
    const group = gpu.recorder.create(`bind the arguments of ${label}`, () => {
      const entries = bindings.map((binding) => ({ binding: binding.binding, resource: this.resourceOf(binding) }));
      return gpu.device.createBindGroup({ label, layout: variant.layout, entries });
    });
    if (this.lasting) variant.bindGroups.set(key, group);
    return group;
  }

  private resourceOf(binding: WgslBinding): GPUBindingResource {
    switch (binding.kind) {
      case 'launch':
        return { buffer: this.gpu.recorder.ring, size: this.plan.launch.kernel.core.layout.bytes };
      case 'buffer': {
        const [number] = binding.allocations;
        return { buffer: this.arenaSlots[number]?.arena ?? this.allocations[number].pages[binding.piece ?? 0] };
      }
      case 'printf':
        return { buffer: this.printf as GPUBuffer };
      case 'stop':
        return { buffer: this.stopWord as GPUBuffer };
      case 'spill': {
        const { invocationsPerGroup, groupsPerDispatch } = this.variant;
        const bytes = spillBytesPerGroup(binding, invocationsPerGroup) * Math.min(this.groups, groupsPerDispatch);
        return { buffer: this.gpu.staging.scratch(`arrays of each ${binding.per}`, bytes) };
      }
      case 'texture':
      case 'storage-texture':
        return this.textures[binding.parameter].view();
      case 'constants':
      case 'sampler':
        return this.variant.fixed[binding.binding] as GPUBindingResource;
    }
  }
}
