/**
 * Commands on a `cl_command_queue`. They are enqueued without blocking, and another thread waits for each batch. None
 * is enqueued during that wait, because some drivers (Oclgrind) run commands inside it and are not thread-safe.
 */
import { elementSize } from '@texelcl/formats';
import type { Box, Command, DriverMapping, Launch, MapMode, Outcome } from '@texelcl/runtime';
import { cFillColor, cOrigin, cPitches, cRegion } from '@texelcl/runtime/internal';
import { MAP, PROFILING_COMMAND, QUEUE_PROFILING_ENABLE } from './constants';
import type { Device } from './devices';
import { type CommandName, type Handle, type Library, words } from './library';
import { type NativeBuffer, type NativeImage, padded } from './memory';
import type { Samplers } from './samplers';

type NativeCommand = Command<NativeBuffer, NativeImage, Handle>;

interface Enqueued {
  readonly outcome: Outcome;
  /** Present for a timed launch. */
  readonly event?: Handle;
  /** Host memory that the driver may still read. */
  readonly data?: Uint8Array;
  readonly onEnd?: () => void;
  /** It leaves the device nothing to do: it is a marker, or a write that blocked. */
  readonly isOver?: boolean;
}

const NO_EVENTS = [0, null, null] as const;

export class CommandQueue {
  readonly #cl: Library;
  readonly #queue: Handle;
  readonly #samplers: Samplers;
  readonly #lose: (cause: string) => void;
  #batch: Enqueued[] = [];
  /** The call in progress on another thread. It never rejects. */
  #away: Promise<void> | undefined;
  /** Calls that wait for it to return. */
  readonly #deferred: (() => void)[] = [];

  constructor({ cl, id }: Device, context: Handle, samplers: Samplers, lose: (cause: string) => void) {
    this.#cl = cl;
    this.#queue = cl.create('clCreateCommandQueue', context, id, QUEUE_PROFILING_ENABLE);
    this.#samplers = samplers;
    this.#lose = lose;
  }

  submit(command: NativeCommand, outcome: Outcome): void | Promise<void> {
    if (!this.#away) return this.#enqueue(command, outcome);
    const kept =
      command.kind === 'writeBuffer' || command.kind === 'writeImage'
        ? { ...command, data: command.data.slice() }
        : command;
    return this.#away.then(() => this.submit(kept, outcome));
  }

  async mapBuffer(buffer: NativeBuffer, offset: number, size: number, mode: MapMode): Promise<DriverMapping> {
    await this.#drained();
    const pointer = this.#cl.create(
      'clEnqueueMapBuffer',
      this.#queue,
      buffer.handle,
      1,
      MAP[mode],
      offset,
      size,
      ...NO_EVENTS,
    );
    return this.#mapping(buffer, pointer, size, 0, 0);
  }

  async mapImage(image: NativeImage, box: Box, mode: MapMode): Promise<DriverMapping> {
    await this.#drained();
    const [row, slice] = [words(0), words(0)];
    const pointer = this.#cl.create(
      'clEnqueueMapImage',
      this.#queue,
      image.handle,
      1,
      MAP[mode],
      origin(image, box),
      region(image, box),
      row,
      slice,
      ...NO_EVENTS,
    );
    const [rowPitch, slicePitch] = [Number(row[0]), Number(slice[0])];
    const size =
      slicePitch * (box.depth - 1) + rowPitch * (box.height - 1) + box.width * elementSize(image.descriptor.format);
    return this.#mapping(image, pointer, size, rowPitch, slicePitch);
  }

  /** Outside the order of commands, for a new image that nothing else can yet have used. */
  clear(image: NativeImage, box: Box): void {
    this.betweenWaits(() =>
      this.#call('clEnqueueFillImage', image.handle, new Uint32Array(4), origin(image, box), region(image, box)),
    );
  }

  /** Makes a call now or, if another thread is waiting on the queue, as soon as it is back and before any command. */
  betweenWaits(call: () => void): void {
    if (this.#away) this.#deferred.push(call);
    else call();
  }

  dispose(): void {
    // Releasing flushes, which would block on a launch that was aborted and still runs.
    this.betweenWaits(() => this.#cl.status('clReleaseCommandQueue', this.#queue));
  }

  #mapping(
    { handle }: NativeBuffer,
    pointer: Handle,
    size: number,
    rowPitch: number,
    slicePitch: number,
  ): DriverMapping {
    return {
      data: this.#cl.view(pointer, size),
      rowPitch,
      slicePitch,
      unmap: () => this.betweenWaits(() => this.#call('clEnqueueUnmapMemObject', handle, pointer)),
    };
  }

  #enqueue(command: NativeCommand, outcome: Outcome): void | Promise<void> {
    let enqueued: Enqueued = { outcome, isOver: command.kind === 'marker' };
    switch (command.kind) {
      case 'launch':
        enqueued = this.#launch(command, outcome);
        break;
      case 'readBuffer':
        return this.#read(
          outcome,
          'clEnqueueReadBuffer',
          command.buffer.handle,
          1,
          command.offset,
          command.data.length,
          command.data,
        );
      case 'readImage': {
        const { image, box, data } = command;
        const pitches = cPitches(image.descriptor.type, command);
        return this.#read(
          outcome,
          'clEnqueueReadImage',
          image.handle,
          1,
          origin(image, box),
          region(image, box),
          ...pitches,
          data,
        );
      }
      case 'writeBuffer': {
        const { blocking, data } = this.#source(command.data);
        this.#call('clEnqueueWriteBuffer', command.buffer.handle, blocking, command.offset, data.length, data);
        enqueued = { outcome, data, isOver: blocking === 1 };
        break;
      }
      case 'writeImage': {
        const { image, box } = command;
        const { blocking, data } = this.#source(padded(command.data, command.slicePitch * box.depth));
        const pitches = cPitches(image.descriptor.type, command);
        this.#call(
          'clEnqueueWriteImage',
          image.handle,
          blocking,
          origin(image, box),
          region(image, box),
          ...pitches,
          data,
        );
        enqueued = { outcome, data, isOver: blocking === 1 };
        break;
      }
      default:
        this.#fillOrCopy(command);
    }
    if (this.#batch.push(enqueued) === 1) setImmediate(() => this.#drained());
  }

  #fillOrCopy(command: NativeCommand): void {
    if (command.kind === 'fillBuffer') {
      const { buffer, pattern, offset, size } = command;
      this.#call('clEnqueueFillBuffer', buffer.handle, pattern, pattern.length, offset, size);
    } else if (command.kind === 'copyBuffer') {
      const { source, target, sourceOffset, targetOffset, size } = command;
      this.#call('clEnqueueCopyBuffer', source.handle, target.handle, sourceOffset, targetOffset, size);
    } else if (command.kind === 'fillImage') {
      const { image, box, color } = command;
      this.#call(
        'clEnqueueFillImage',
        image.handle,
        cFillColor(image.descriptor.format, color),
        origin(image, box),
        region(image, box),
      );
    } else if (command.kind === 'copyImage') {
      const { source, target, sourceBox, targetBox } = command;
      this.#call(
        'clEnqueueCopyImage',
        source.handle,
        target.handle,
        origin(source, sourceBox),
        origin(target, targetBox),
        region(source, sourceBox),
      );
    } else if (command.kind === 'copyImageToBuffer') {
      const { image, box, buffer, offset } = command;
      this.#call(
        'clEnqueueCopyImageToBuffer',
        image.handle,
        buffer.handle,
        origin(image, box),
        region(image, box),
        offset,
      );
    } else if (command.kind === 'copyBufferToImage') {
      const { image, box, buffer, offset } = command;
      this.#call(
        'clEnqueueCopyBufferToImage',
        buffer.handle,
        image.handle,
        offset,
        origin(image, box),
        region(image, box),
      );
    }
  }

  /** On an idle queue a blocking write takes only as long as the copy. Otherwise the driver gets a copy to read later. */
  #source(data: Uint8Array): { blocking: number; data: Uint8Array } {
    return this.#batch.every(({ isOver }) => isOver) ? { blocking: 1, data } : { blocking: 0, data: data.slice() };
  }

  #launch(
    { kernel, args, dimensions, global, local, offset, timed, signal }: Launch<NativeBuffer, NativeImage, Handle>,
    outcome: Outcome,
  ): Enqueued {
    const cl = this.#cl;
    args.forEach((argument, index) => {
      const set = (size: number, value: ArrayBufferView | null): void =>
        cl.call('clSetKernelArg', kernel, index, size, value);
      if (argument.kind === 'value') set(argument.bytes.length, argument.bytes);
      else if (argument.kind === 'local') set(argument.size, null);
      else if (argument.kind === 'null') set(8, null);
      else if (argument.kind === 'sampler') set(8, words(this.#samplers.handle(argument.sampler)));
      else set(8, words((argument.kind === 'image' ? argument.image : argument.buffer).handle));
    });
    const event = timed ? words(0) : null;
    const range = [words(...offset), words(...global), local ? words(...local) : null];
    cl.call('clEnqueueNDRangeKernel', this.#queue, kernel, dimensions, ...range, 0, null, event);
    if (!signal) return { outcome, event: event?.[0] };
    const abort = (): void => {
      outcome.fail(signal.reason);
      this.#lose('a launch was aborted, and OpenCL has no way to stop one');
    };
    signal.addEventListener('abort', abort);
    return { outcome, event: event?.[0], onEnd: () => signal.removeEventListener('abort', abort) };
  }

  #call(name: CommandName, ...args: unknown[]): void {
    this.#cl.call(name, this.#queue, ...args, ...NO_EVENTS);
  }

  /** A blocking read ends the batch before it too, unless the driver refuses it. */
  #read(outcome: Outcome, name: CommandName, ...args: unknown[]): Promise<void> {
    const reading = this.#cl.callAsync(name, this.#queue, ...args, ...NO_EVENTS);
    const done = (): void => {
      this.#settleBatch();
      outcome.complete();
    };
    return this.#whileAway(reading, done, (error) => outcome.fail(error));
  }

  async #drained(): Promise<void> {
    while (this.#away) await this.#away;
    if (this.#batch.length === 0) return;
    const fail = (error: Error): void => {
      // After a command has ended abnormally, OpenCL promises nothing of the context.
      const labels = new Set(this.#batch.map(({ outcome }) => outcome.label));
      this.#lose(`${error.message}, during ${[...labels].join(', ')}`);
    };
    await this.#whileAway(this.#cl.callAsync('clFinish', this.#queue), () => this.#settleBatch(), fail);
  }

  /** The queue is free before any outcome settles, so that a write which follows at once need not copy its data. */
  #whileAway(call: Promise<void>, done: () => void, fail: (error: Error) => void): Promise<void> {
    this.#away = call.then(
      () => {
        this.#comeBack();
        done();
      },
      (error) => {
        this.#comeBack();
        fail(error);
      },
    );
    return this.#away;
  }

  #comeBack(): void {
    this.#away = undefined;
    try {
      for (const deferred of this.#deferred.splice(0)) deferred();
    } catch (error) {
      // Its caller has gone on as if it had been made.
      this.#lose((error as Error).message);
    }
  }

  #settleBatch(): void {
    const batch = this.#batch;
    this.#batch = [];
    for (const { outcome, event, onEnd } of batch) {
      onEnd?.();
      try {
        outcome.complete(event === undefined ? undefined : this.#timeMs(event));
      } catch (error) {
        outcome.fail(error);
      }
    }
  }

  #timeMs(event: Handle): number {
    const nanoseconds = (name: number): bigint =>
      this.#cl.query('clGetEventProfilingInfo', event, name).readBigUInt64LE();
    try {
      return Number(nanoseconds(PROFILING_COMMAND.END) - nanoseconds(PROFILING_COMMAND.START)) / 1e6;
    } finally {
      this.#cl.call('clReleaseEvent', event);
    }
  }
}

function origin({ descriptor }: NativeImage, box: Box): BigUint64Array {
  // A driver with mipmaps may read a fourth entry, whatever the level.
  return words(...cOrigin(descriptor.type, box), 0);
}

function region({ descriptor }: NativeImage, box: Box): BigUint64Array {
  return words(...cRegion(descriptor.type, box));
}
