/** The device's side of a transfer, for each shape that the API has. Bounds have been checked. */
import { type ByteBox, formatInfo } from '@texelcl/formats';
import type { Box, Buffer, Image } from '@texelcl/runtime';
import { type BufferRect, rectTransfer, type Session } from '@texelcl/runtime/internal';
import type { HostBox } from './host';
import type { DeviceBox } from './host-transfers';

export function rangeOnDevice({ handle }: Buffer, offset: number, size: number): DeviceBox {
  return {
    object: handle,
    rowBytes: size,
    rows: 1,
    slices: 1,
    unitBytes: 1,
    move: (direction, { byte }, data) => ({ kind: `${direction}Buffer`, buffer: handle, offset: offset + byte, data }),
  };
}

export function rectOnDevice(session: Session, { buffer, strides }: BufferRect, box: ByteBox): DeviceBox {
  return {
    ...box,
    object: buffer,
    unitBytes: 1,
    move(direction, { byte, row, slice, ...size }, data) {
      const offsetBytes = strides.offsetBytes + byte + row * strides.rowPitchBytes + slice * strides.slicePitchBytes;
      // A write with gaps takes its bytes after `move` has returned, when the host's may be gone.
      const bytes = direction === 'write' ? data.slice() : data;
      return rectTransfer(session, direction, { buffer, strides: { ...strides, offsetBytes } }, size, bytes);
    },
  };
}

export function regionOnDevice({ handle, format }: Image, box: Box): DeviceBox {
  const { elementSize: pixelBytes, pixelsPerGroup } = formatInfo(format);
  return {
    object: handle,
    rowBytes: box.width * pixelBytes,
    rows: box.height,
    slices: box.depth,
    unitBytes: pixelBytes * pixelsPerGroup,
    move: (direction, part, data) => ({
      kind: `${direction}Image`,
      image: handle,
      box: {
        level: box.level,
        x: box.x + part.byte / pixelBytes,
        y: box.y + part.row,
        z: box.z + part.slice,
        width: part.rowBytes / pixelBytes,
        height: part.rows,
        depth: part.slices,
      },
      data,
      rowPitch: part.rowBytes,
      slicePitch: part.rowBytes * part.rows,
    }),
  };
}

/** The same box in the program's memory. A buffer's range has one row, and needs no pitches. */
export function onHost({ rowBytes, rows, slices }: ByteBox, address: number, rowPitch = 0, slicePitch = 0): HostBox {
  return { address, rowBytes, rows, slices, rowPitch, slicePitch };
}
