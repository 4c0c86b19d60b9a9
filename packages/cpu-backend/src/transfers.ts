/** Reads, writes, fills and copies, done by the calling thread while no kernel runs. */

import { type ByteBox, copyStrided, fillStrided, levelLayout, type Strides } from '@texelcl/formats';
import type { Box, Command } from '@texelcl/runtime';
import type { CpuBuffer, CpuImage } from './objects';

export type Transfer = Exclude<Command<CpuBuffer, CpuImage>, { kind: 'launch' }>;

export function transfer(heap: Uint8Array, command: Transfer): void {
  const changed = (object: CpuBuffer, offset = 0): number => {
    object.block.version++;
    return object.address + offset;
  };
  switch (command.kind) {
    case 'readBuffer': {
      const start = command.buffer.address + command.offset;
      command.data.set(heap.subarray(start, start + command.data.length));
      break;
    }
    case 'writeBuffer':
      heap.set(command.data, changed(command.buffer, command.offset));
      break;
    case 'fillBuffer': {
      const box = { rowBytes: command.size, rows: 1, slices: 1 };
      fillStrided(command.pattern, heap, packed(changed(command.buffer, command.offset), box), box);
      break;
    }
    case 'copyBuffer': {
      const start = command.source.address + command.sourceOffset;
      heap.copyWithin(changed(command.target, command.targetOffset), start, start + command.size);
      break;
    }
    case 'readImage':
    case 'writeImage': {
      const region = regionOf(command.image, command.box);
      const host = { offsetBytes: 0, rowPitchBytes: command.rowPitch, slicePitchBytes: command.slicePitch };
      if (command.kind === 'readImage') copyStrided(heap, region, command.data, host, region);
      else {
        changed(command.image);
        copyStrided(command.data, host, heap, region, region);
      }
      break;
    }
    case 'fillImage': {
      const region = regionOf(command.image, command.box);
      changed(command.image);
      fillStrided(command.pixel, heap, region, region);
      break;
    }
    case 'copyImage': {
      const source = regionOf(command.source, command.sourceBox);
      const target = regionOf(command.target, command.targetBox);
      const swapped = { ...target, rowPitchBytes: target.slicePitchBytes, slicePitchBytes: target.rowPitchBytes };
      changed(command.target);
      copyStrided(heap, source, heap, source.rows === target.rows ? target : swapped, source);
      break;
    }
    case 'copyImageToBuffer': {
      const region = regionOf(command.image, command.box);
      copyStrided(heap, region, heap, packed(changed(command.buffer, command.offset), region), region);
      break;
    }
    case 'copyBufferToImage': {
      const region = regionOf(command.image, command.box);
      changed(command.image);
      copyStrided(heap, packed(command.buffer.address + command.offset, region), heap, region, region);
      break;
    }
    case 'marker':
      break;
  }
}

function packed(offsetBytes: number, { rowBytes, rows }: ByteBox): Strides {
  return { offsetBytes, rowPitchBytes: rowBytes, slicePitchBytes: rowBytes * rows };
}

function regionOf(image: CpuImage, box: Box): Strides & ByteBox {
  const level = box.level === 0 ? image.base : levelLayout(image.descriptor, box.level);
  const { pixelBytes, rowPitchBytes, slicePitchBytes } = level;
  return {
    offsetBytes:
      image.address + level.offsetBytes + box.z * slicePitchBytes + box.y * rowPitchBytes + box.x * pixelBytes,
    rowPitchBytes,
    slicePitchBytes,
    rowBytes: box.width * pixelBytes,
    rows: box.height,
    slices: box.depth,
  };
}
