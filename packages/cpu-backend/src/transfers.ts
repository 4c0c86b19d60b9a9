/** Reads, writes, fills and copies, which the calling thread does. */

import { type ByteBox, copyStrided, levelLayout, type Strides } from '@texelcl/formats';
import type { Box, Command, RectCopy } from '@texelcl/runtime';
import type { Block, Heap } from './heap';
import { copyRun } from './host-copy';
import { addressOf, type CpuBuffer, type CpuImage } from './objects';

export type Transfer =
  | Exclude<Command<CpuBuffer, CpuImage>, { kind: 'launch' | 'marker' }>
  | ({ readonly kind: 'copyBufferRect' } & RectCopy<CpuBuffer>);

/** A fill copies from its own start, and this much of that stays in the processor's cache. */
const FILL_STEP_BYTES = 1 << 14;

export function blocksOf(command: Transfer): { readonly read: readonly Block[]; readonly written: readonly Block[] } {
  switch (command.kind) {
    case 'readBuffer':
      return { read: [command.buffer.block], written: [] };
    case 'readImage':
      return { read: [command.image.block], written: [] };
    case 'writeBuffer':
    case 'fillBuffer':
      return { read: [], written: [command.buffer.block] };
    case 'writeImage':
    case 'fillImage':
      return { read: [], written: [command.image.block] };
    case 'copyBuffer':
    case 'copyBufferRect':
    case 'copyImage':
      return { read: [command.source.block], written: [command.target.block] };
    case 'copyImageToBuffer':
      return { read: [command.image.block], written: [command.buffer.block] };
    case 'copyBufferToImage':
      return { read: [command.buffer.block], written: [command.image.block] };
  }
}

export function transfer(heap: Heap, command: Transfer): void {
  switch (command.kind) {
    case 'readBuffer': {
      const start = addressOf(command.buffer) + command.offset;
      copyRun(heap.bytes.subarray(start, start + command.data.length), command.data);
      break;
    }
    case 'writeBuffer': {
      const start = addressOf(command.buffer) + command.offset;
      copyRun(command.data, heap.bytes.subarray(start, start + command.data.length));
      break;
    }
    case 'fillBuffer':
      fillRun(heap, command.pattern, addressOf(command.buffer) + command.offset, command.size);
      break;
    case 'copyBuffer': {
      const { source, sourceOffset, target, targetOffset, size } = command;
      heap.copy(addressOf(target) + targetOffset, addressOf(source) + sourceOffset, size);
      break;
    }
    case 'copyBufferRect':
      copyBox(heap, inBuffer(command.source, command.from), inBuffer(command.target, command.to), command.box);
      break;
    case 'readImage':
    case 'writeImage': {
      const region = regionOf(command.image, command.box);
      const host = { offsetBytes: 0, rowPitchBytes: command.rowPitch, slicePitchBytes: command.slicePitch };
      if (command.kind === 'readImage') copyStrided(heap.bytes, region, command.data, host, region, copyRun);
      else copyStrided(command.data, host, heap.bytes, region, region, copyRun);
      break;
    }
    case 'fillImage': {
      const region = regionOf(command.image, command.box);
      fillRun(heap, command.pixel, region.offsetBytes, region.rowBytes);
      copyBox(heap, { offsetBytes: region.offsetBytes, rowPitchBytes: 0, slicePitchBytes: 0 }, region, region);
      break;
    }
    case 'copyImage': {
      const source = regionOf(command.source, command.sourceBox);
      const target = regionOf(command.target, command.targetBox);
      const swapped = { ...target, rowPitchBytes: target.slicePitchBytes, slicePitchBytes: target.rowPitchBytes };
      copyBox(heap, source, source.rows === target.rows ? target : swapped, source);
      break;
    }
    case 'copyImageToBuffer': {
      const region = regionOf(command.image, command.box);
      copyBox(heap, region, packed(addressOf(command.buffer) + command.offset, region), region);
      break;
    }
    case 'copyBufferToImage': {
      const region = regionOf(command.image, command.box);
      copyBox(heap, packed(addressOf(command.buffer) + command.offset, region), region, region);
      break;
    }
  }
}

function copyBox(heap: Heap, from: Strides, to: Strides, { rowBytes, rows, slices }: ByteBox): void {
  const rowsAreAdjacent = from.rowPitchBytes === rowBytes && to.rowPitchBytes === rowBytes;
  const rowsAtOnce = rowsAreAdjacent ? rows : 1;
  for (let z = 0; z < slices; z++) {
    for (let y = 0; y < rows; y += rowsAtOnce) {
      const source = from.offsetBytes + z * from.slicePitchBytes + y * from.rowPitchBytes;
      const target = to.offsetBytes + z * to.slicePitchBytes + y * to.rowPitchBytes;
      heap.copy(target, source, rowsAtOnce * rowBytes);
    }
  }
}

/** Repeats `pattern`, whose length divides `size`. */
function fillRun(heap: Heap, pattern: Uint8Array, address: number, size: number): void {
  if (size === 0 || pattern.every((byte) => byte === 0)) {
    heap.zero(address, size);
    return;
  }
  heap.bytes.set(pattern, address);
  let step = pattern.length;
  for (let filled = step; filled < size; filled += step) {
    if (filled <= FILL_STEP_BYTES) step = filled;
    heap.copy(address + filled, address, Math.min(step, size - filled));
  }
}

function inBuffer(buffer: CpuBuffer, strides: Strides): Strides {
  return { ...strides, offsetBytes: addressOf(buffer) + strides.offsetBytes };
}

function packed(offsetBytes: number, { rowBytes, rows }: ByteBox): Strides {
  return { offsetBytes, rowPitchBytes: rowBytes, slicePitchBytes: rowBytes * rows };
}

function regionOf(image: CpuImage, box: Box): Strides & ByteBox {
  const level = box.level === 0 ? image.base : levelLayout(image.descriptor, box.level);
  const { pixelBytes, rowPitchBytes, slicePitchBytes } = level;
  return {
    offsetBytes:
      addressOf(image) + level.offsetBytes + box.z * slicePitchBytes + box.y * rowPitchBytes + box.x * pixelBytes,
    rowPitchBytes,
    slicePitchBytes,
    rowBytes: box.width * pixelBytes,
    rows: box.height,
    slices: box.depth,
  };
}
