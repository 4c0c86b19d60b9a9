/** Buffers and images: spans of the heap, in OpenCL's own byte layout. */

import { copyStrided, type ImageDescriptor, imageSizeBytes, type LevelLayout, levelLayout } from '@texelcl/formats';
import type { Access, BufferRequest, ImageRequest, MemoryRequest, Resource } from '@texelcl/runtime';
import type { Block, Heap } from './heap';
import { copyRun } from './host-copy';

export interface CpuBuffer extends Resource {
  /** The allocation that holds it, which a view shares with its parent. */
  readonly block: Block;
  /** Where it starts in the block. */
  readonly offset: number;
  readonly size: number;
  readonly access: Access;
}

export interface CpuImage extends CpuBuffer {
  readonly descriptor: ImageDescriptor;
  /** Level 0, whose pitches are the caller's in an image over a buffer. */
  readonly base: LevelLayout;
}

/** It holds until the heap is next compacted. */
export function addressOf({ block, offset }: CpuBuffer): number {
  return block.address + offset;
}

function allocate(heap: Heap, size: number, { label, access }: MemoryRequest, overwritten: boolean): CpuBuffer {
  const block = heap.allocateObject(size, label, overwritten);
  return { block, access, offset: 0, size, dispose: () => heap.free(block) };
}

export function viewOf(parent: CpuBuffer, offset: number, size: number, { access }: MemoryRequest): CpuBuffer {
  return { block: parent.block, access, offset: parent.offset + offset, size, dispose() {} };
}

export function createBuffer(heap: Heap, request: BufferRequest): CpuBuffer {
  const { size, data, uninitialized = false } = request;
  const buffer = allocate(heap, size, request, uninitialized || data !== undefined);
  if (data) copyRun(data, heap.bytes.subarray(addressOf(buffer), addressOf(buffer) + data.length));
  return buffer;
}

export function createImage(heap: Heap, request: ImageRequest<CpuBuffer, CpuImage>): CpuImage {
  const { descriptor, data, buffer, image, uninitialized = false } = request;
  if (image) return { ...viewOf(image, 0, image.size, request), descriptor, base: image.base };
  const tight = levelLayout(descriptor);
  const given = { ...tight, rowPitchBytes: request.rowPitch, slicePitchBytes: request.slicePitch };
  if (buffer) {
    const size = Math.min(buffer.size, tight.height * request.rowPitch);
    return { ...viewOf(buffer, 0, size, request), descriptor, base: given };
  }
  const size = imageSizeBytes(descriptor);
  const storage = allocate(heap, size, request, uninitialized || (data !== undefined && size === tight.sizeBytes));
  const box = { rowBytes: tight.rowPitchBytes, rows: tight.height, slices: tight.slices };
  if (data) copyStrided(data, given, heap.bytes, { ...tight, offsetBytes: addressOf(storage) }, box, copyRun);
  return { ...storage, descriptor, base: tight };
}
