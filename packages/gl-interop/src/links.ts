/**
 * A link carries one object's contents between GL and a back end. Its methods run as tasks of the queue, so they hand
 * their commands straight to the back end.
 */

import { elementSize } from '@texelcl/formats';
import type { Backend, Box, Buffer, Command, Image } from '@texelcl/runtime';
import { withBorrowedState } from './borrowed-state';
import type { CanvasBridge } from './canvas-bridge';
import type { GlPicture } from './gl-picture';
import { pictureReader } from './read-picture';
import type { ReadBuffer, Workshop } from './workshop';
import { writePicture } from './write-picture';

/** Contents on their way out of GL. Once GL has filled `buffer`, `command` gives its bytes to the back end. */
export interface Parcel {
  readonly buffer: ReadBuffer;
  command(data: Uint8Array): Command;
}

export interface Link {
  /** Found by binding the object, since `isTexture` and its like wait for the browser's GPU process. */
  isDeleted(): boolean;
  /** Starts copying what the GL object holds now. */
  capture(): Parcel[];
  /** Copies the back end's contents to GL. `check` is awaited before GL is touched, and rejects if it must not be. */
  deliver(check: () => Promise<void>): Promise<void>;
}

export function imageLink(workshop: Workshop, bridge: CanvasBridge, image: Image, levels: readonly GlPicture[]): Link {
  const { gl } = workshop;
  const [base] = levels;
  const readers = image.access === 'write_only' ? [] : levels.map((picture) => pictureReader(workshop, picture));
  const boxOf = (level: number): Box => {
    const { width, height, slices: depth } = levels[level];
    return { x: 0, y: 0, z: 0, level, width, height, depth };
  };
  return {
    isDeleted: () =>
      withBorrowedState(gl, (state) => {
        if (base.kind === 'renderbuffer') {
          state.bindRenderbuffer(base.renderbuffer);
          return state.failedToBind(gl.RENDERBUFFER_BINDING, base.renderbuffer);
        }
        state.bindTexture(base.kind, base.texture);
        return state.failedToBind(gl[`TEXTURE_BINDING_${base.kind}`], base.texture);
      }),
    capture: () =>
      readers.map(({ rowPitch, read }, level) => {
        const box = boxOf(level);
        const slicePitch = rowPitch * box.height;
        const buffer = workshop.takeBuffer(slicePitch * box.depth);
        read(buffer.buffer);
        return {
          buffer,
          command: (data) => ({ kind: 'writeImage', image: image.handle, box, data, rowPitch, slicePitch }),
        };
      }),
    async deliver(check) {
      if (bridge.carries(image, base)) {
        await check();
        if (bridge.copy(image.handle, base)) return;
      }
      for (const [level, picture] of levels.entries()) {
        const rowPitch = picture.width * elementSize(image.format);
        const slicePitch = rowPitch * picture.height;
        const data = workshop.hostBytes(slicePitch * picture.slices);
        await carryOut(image.context.backend, {
          kind: 'readImage',
          image: image.handle,
          box: boxOf(level),
          data,
          rowPitch,
          slicePitch,
        });
        await check();
        writePicture(workshop, picture, data);
      }
    },
  };
}

export function bufferLink(workshop: Workshop, memory: Buffer, object: WebGLBuffer, indices: boolean): Link {
  const { gl } = workshop;
  const { size, handle } = memory;
  return {
    isDeleted: () =>
      withBorrowedState(gl, (state) => {
        state.bindBuffer('COPY_READ', object);
        return state.failedToBind(gl.COPY_READ_BUFFER_BINDING, object);
      }),
    capture() {
      const buffer = workshop.takeBuffer(size, indices);
      withBorrowedState(gl, (state) => {
        state.bindBuffer('COPY_READ', object);
        state.bindBuffer('COPY_WRITE', buffer.buffer);
        gl.copyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, size);
      });
      return [{ buffer, command: (data) => ({ kind: 'writeBuffer', buffer: handle, offset: 0, data }) }];
    },
    async deliver(check) {
      const data = workshop.hostBytes(size);
      await carryOut(memory.context.backend, { kind: 'readBuffer', buffer: handle, offset: 0, data });
      await check();
      withBorrowedState(gl, (state) => {
        state.bindBuffer('COPY_WRITE', object);
        gl.bufferSubData(gl.COPY_WRITE_BUFFER, 0, data);
      });
    },
  };
}

/** Resolves when the back end can take the next command. `fail` hears if this one fails, then or later. */
export async function handOver(
  backend: Backend,
  command: Command,
  fail: (error: unknown) => void,
  complete = (): void => {},
): Promise<void> {
  await backend.submit(command, { label: command.kind, complete, fail, print() {}, report() {} });
}

function carryOut(backend: Backend, command: Command): Promise<void> {
  return new Promise((resolve, reject) => {
    handOver(backend, command, reject, () => resolve()).catch(reject);
  });
}
