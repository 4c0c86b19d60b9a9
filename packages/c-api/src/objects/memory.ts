import { imageSizeBytes, OpenClError } from '@texelcl/formats';
import type { Buffer, Image } from '@texelcl/runtime';
import { whenFreed } from '@texelcl/runtime/internal';
import { memoryTraits } from '../argument-rules';
import { ClObject } from '../handles';
import type { HostBox } from '../host';
import type { DeviceBox } from '../host-transfers';
import { hex } from '../host-values';
import type { Platform } from '../platform';
import { type ClContext, type Notify, runDestructors } from './context';

/** What the queries repeat from an object's creation. */
export interface Creation {
  /** With those that it inherits. */
  readonly flags: number;
  readonly properties: readonly number[];
  /** The program's own memory, for `CL_MEM_USE_HOST_PTR`; otherwise 0. */
  readonly hostPointer: number;
  readonly parent?: ClMemory;
}

export interface Mapping {
  readonly onDevice: DeviceBox;
  readonly onHost: HostBox;
  readonly isForWriting: boolean;
}

/**
 * The device has its own copy of every object. A mapping brings part of the host's copy up to date, and unmapping sends
 * it back. The host's copy is the program's own memory for `CL_MEM_USE_HOST_PTR`, and is otherwise made at the first map.
 */
export class ClMemory<Stored extends Buffer | Image = Buffer | Image> extends ClObject {
  static readonly cType = 'cl_mem';
  static readonly invalid = 'CL_INVALID_MEM_OBJECT';
  readonly destructors: Notify[] = [];
  readonly mappings: Mapping[] = [];
  #allocated = 0;

  constructor(
    readonly context: ClContext,
    readonly stored: Stored,
    readonly creation: Creation,
  ) {
    super(context.platform.objects, [creation.parent ?? context]);
    this.describe(memoryTraits(stored));
  }

  get sizeBytes(): number {
    const { stored } = this;
    if (stored.kind === 'buffer') return stored.size;
    if (stored.numMipLevels > 1) return imageSizeBytes(stored.descriptor);
    const { rowPitch, slicePitch } = stored.info();
    return (slicePitch || rowPitch * stored.height) * stored.depth * stored.arraySize;
  }

  /** Where the host's copy starts. */
  hostCopy(): number {
    const { hostPointer, parent } = this.creation;
    if (hostPointer !== 0) return hostPointer;
    if (parent) return parent.hostCopy() + (this.stored.kind === 'buffer' ? this.stored.offset : 0);
    this.#allocated ||= this.context.platform.host.allocate(this.sizeBytes);
    if (this.#allocated === 0) throw new OpenClError('CL_OUT_OF_HOST_MEMORY', `no room to map ${this.sizeBytes} bytes`);
    return this.#allocated;
  }

  protected override async destroy(): Promise<void> {
    const { host } = this.context.platform;
    await new Promise<void>((resolve) => {
      whenFreed(this.stored, resolve);
      this.stored.dispose();
    });
    if (this.#allocated !== 0) host.free(this.#allocated);
    await runDestructors(host, this.handle, this.destructors);
  }
}

/** With a `context`, the object must belong to it. */
export function bufferAt(platform: Platform, handle: number, context?: ClContext): ClMemory<Buffer> {
  return memoryAt(platform, handle, context, 'buffer') as ClMemory<Buffer>;
}

export function imageAt(platform: Platform, handle: number, context?: ClContext): ClMemory<Image> {
  return memoryAt(platform, handle, context, 'image') as ClMemory<Image>;
}

export function memoryAt(platform: Platform, handle: number, context?: ClContext, kind?: 'buffer' | 'image'): ClMemory {
  const memory = platform.objects.get<ClMemory>(ClMemory, handle);
  if (kind && memory.stored.kind !== kind)
    throw new OpenClError('CL_INVALID_MEM_OBJECT', `${hex(handle)} is no ${kind}`);
  context?.assertOwns(memory, 'the memory object');
  return memory;
}
