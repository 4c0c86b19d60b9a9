import { alignUp } from '@texelcl/compiler/internal';
import type { Strides } from '@texelcl/formats';
import type { Resource } from '@texelcl/runtime';
import { WORKING_BUFFER } from '../device/flags';
import type { Fallible, Gpu } from './gpu';
import type { DeviceMemory } from './recycler';
import type { LinearSurface, Pages } from './surface';

/** Kernels may bind memory as an array of 16-byte vectors. */
export const BINDING_GRANULE = 16;

/** A run of device memory: one `GPUBuffer`, or several if it is larger than a binding. */
export class Allocation implements Pages, Fallible, DeviceMemory {
  readonly id: number;
  readonly pages: GPUBuffer[] = [];
  readonly pageBytes: number;
  failure: unknown;
  private isAllocated = false;
  private isReused = false;

  /** Give it back through `gpu.recycler`. */
  static obtain(gpu: Gpu, size: number, label: string, uninitialized: boolean): Allocation {
    const create = (): Allocation => new Allocation(gpu, size, label);
    return gpu.recycler.obtain({ kind: `buffer ${size}`, bytes: size, label, uninitialized, create });
  }

  private constructor(
    readonly gpu: Gpu,
    readonly size: number,
    label: string,
  ) {
    const padded = alignUp(size, BINDING_GRANULE);
    this.id = gpu.newId();
    this.pageBytes = padded <= gpu.capabilities.bindingBytes ? padded : gpu.capabilities.pageBytes;
    const allocate = (): void => {
      for (let start = 0; start < padded; start += this.pageBytes) {
        this.pages.push(
          gpu.device.createBuffer({ label, size: Math.min(this.pageBytes, padded - start), usage: WORKING_BUFFER }),
        );
      }
    };
    gpu.recorder.create(`allocate ${size} bytes for ${label}`, allocate, (error) => {
      if (error) gpu.spoil(this, error);
      else this.isAllocated = true;
    });
  }

  get isSound(): boolean {
    return this.isAllocated && !this.failure;
  }

  reuseAs(label: string): void {
    this.isReused = true;
    for (const page of this.pages) page.label = label;
  }

  /** WebGPU itself zeroes what is new. */
  zeroIfReused(): void {
    if (!this.isReused) return;
    this.gpu.populate(this, () => {
      for (const page of this.pages) this.gpu.recorder.encoder().clearBuffer(page);
    });
  }

  surface(strides: Strides): LinearSurface {
    if (this.failure) throw this.failure;
    const { offsetBytes, rowPitchBytes, slicePitchBytes } = strides;
    return { kind: 'linear', memory: this, offsetBytes, rowPitchBytes, slicePitchBytes };
  }

  destroy(): void {
    for (const page of this.pages) this.gpu.recorder.retire(page);
  }
}

/** A buffer, or with `window` a sub-buffer, which leaves the allocation to its parent. */
export class GpuBuffer implements Resource {
  constructor(
    readonly allocation: Allocation,
    readonly offset = 0,
    private readonly window = false,
  ) {}

  /** The place `offset` bytes in, for a box laid out with these pitches. */
  surface(offset: number, rowPitchBytes = 0, slicePitchBytes = 0): LinearSurface {
    return this.allocation.surface({ offsetBytes: this.offset + offset, rowPitchBytes, slicePitchBytes });
  }

  dispose(): void {
    if (!this.window) this.allocation.gpu.recycler.release(this.allocation);
  }
}
