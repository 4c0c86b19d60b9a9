/** Records every command but a launch. */
import type { Strides } from '@texelcl/formats';
import type { Box, Command, Launch, Pitches } from '@texelcl/runtime';
import type { GpuBuffer } from './buffer';
import type { Gpu } from './gpu';
import type { GpuImage } from './image';
import { type LinearSurface, oneRow, stridesAt } from './surface';
import type { ReadStep } from './transfers';

type MemoryCommand = Exclude<Command<GpuBuffer, GpuImage>, Launch<GpuBuffer, GpuImage>>;
type HostTransfer = Extract<MemoryCommand, { data: Uint8Array }>;

export function recordMemoryCommand(gpu: Gpu, command: MemoryCommand): void {
  const { transfers } = gpu;
  switch (command.kind) {
    case 'readBuffer':
    case 'readImage':
      for (const step of readSteps(gpu, command)) step();
      break;
    case 'writeBuffer':
      transfers.write(command.data, stridesAt(0), command.buffer.surface(command.offset), oneRow(command.data.length));
      break;
    case 'fillBuffer':
      transfers.fill(command.pattern, command.buffer.surface(command.offset), oneRow(command.size));
      break;
    case 'copyBuffer':
      transfers.copy(
        command.source.surface(command.sourceOffset),
        command.target.surface(command.targetOffset),
        oneRow(command.size),
      );
      break;
    case 'writeImage':
      transfers.write(
        command.data,
        hostStrides(command),
        command.image.surface(command.box, 'write'),
        command.image.byteBox(command.box),
      );
      break;
    case 'fillImage':
      transfers.fill(command.pixel, command.image.surface(command.box, 'write'), command.image.byteBox(command.box));
      break;
    case 'copyImage':
      copyImage(gpu, command);
      break;
    case 'copyImageToBuffer':
      transfers.copy(command.image.surface(command.box, 'read'), packed(command), command.image.byteBox(command.box));
      break;
    case 'copyBufferToImage':
      transfers.copy(packed(command), command.image.surface(command.box, 'write'), command.image.byteBox(command.box));
      break;
    case 'marker':
      break;
  }
}

export function readSteps({ transfers }: Gpu, read: HostTransfer): ReadStep[] {
  const { data } = read;
  return 'buffer' in read
    ? transfers.readSteps(read.buffer.surface(read.offset), data, stridesAt(0), oneRow(data.length))
    : transfers.readSteps(read.image.surface(read.box, 'read'), data, hostStrides(read), read.image.byteBox(read.box));
}

export function touchesBorrowedTexture(command: MemoryCommand): boolean {
  if (command.kind === 'copyImage') return Boolean(command.source.store.borrowed ?? command.target.store.borrowed);
  return 'image' in command && command.image.store.borrowed !== undefined;
}

function copyImage(
  { transfers }: Gpu,
  { source, sourceBox, target, targetBox }: Extract<MemoryCommand, { kind: 'copyImage' }>,
): void {
  if (sourceBox.height === targetBox.height) {
    transfers.copy(source.surface(sourceBox, 'read'), target.surface(targetBox, 'write'), source.byteBox(sourceBox));
    return;
  }
  // The layers of a 1D array are the other image's rows.
  const line = (box: Box, index: number): Box =>
    box.height > 1 ? { ...box, y: box.y + index } : { ...box, z: box.z + index };
  const row = oneRow(sourceBox.width * source.pixelBytes);
  for (let index = 0; index < sourceBox.height * sourceBox.depth; index++) {
    transfers.copy(
      source.surface(line(sourceBox, index), 'read'),
      target.surface(line(targetBox, index), 'write'),
      row,
    );
  }
}

function hostStrides({ rowPitch, slicePitch }: Pitches): Strides {
  return { offsetBytes: 0, rowPitchBytes: rowPitch, slicePitchBytes: slicePitch };
}

function packed({
  image,
  box,
  buffer,
  offset,
}: {
  image: GpuImage;
  box: Box;
  buffer: GpuBuffer;
  offset: number;
}): LinearSurface {
  const rowBytes = box.width * image.pixelBytes;
  return buffer.surface(offset, rowBytes, rowBytes * box.height);
}
