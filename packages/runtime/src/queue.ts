import type { KernelArguments } from './arguments';
import type { Command, MapMode } from './backend';
import { type HostData, wholeNumber } from './checks';
import { type Mapping, mapBuffer, mapImage } from './mapping';
import { type Buffer, type Image, MemoryObject } from './memory';
import { generateMipmaps } from './mipmaps';
import { Kernel, type LaunchOptions } from './program';
import type { HostPitches, Region } from './regions';
import type { Event } from './scheduler';
import type { Session } from './session';
import type { BufferCopyOptions, ByteRange, ImageBufferCopyOptions, ImageCopyOptions } from './transfers';
import * as transfers from './transfers';

/** Reads into the caller's array, which must be left alone until the read ends, and resolves to it. */
export interface ReadInto<Data extends HostData> {
  readonly into?: Data;
}

/**
 * A context's commands. They run in order and need no flush. Each call validates, captures its arguments and data, and
 * returns at once: misuse throws at the call. A failure on the device rejects that command's event, and also the next
 * read, map, `throttle` or `finish`.
 */
export class Queue {
  readonly #session: Session;
  /** The ends of the latest frames, oldest first. */
  readonly #frames: Promise<void>[] = [];

  /** @internal */
  constructor(session: Session) {
    this.#session = session;
  }

  /** Launches a kernel. If its variant has to be compiled first, later commands wait behind it. */
  run(kernel: Kernel, args: KernelArguments, options: LaunchOptions): Event {
    const session = this.#session;
    const launch = Kernel.launch(session, kernel, args, options);
    const empty = session.validates && launch.global.includes(0);
    return session.submit(kernel.name, empty ? { kind: 'marker' } : launch, launch.signal);
  }

  /** With `into`, `size` defaults to that array's. */
  readBuffer<Data extends HostData = Uint8Array<ArrayBuffer>>(
    buffer: Buffer,
    options: ByteRange & ReadInto<Data> = {},
  ): Promise<Data> {
    return this.#read(transfers.readBuffer(this.#session, buffer, options), options);
  }

  writeBuffer(buffer: Buffer, data: HostData, options: Pick<ByteRange, 'offset'> = {}): Event {
    return this.#submit(transfers.writeBuffer(this.#session, buffer, data, options));
  }

  /** Repeats a pattern of 1, 2, 4, ... or 128 bytes. */
  fillBuffer(buffer: Buffer, pattern: HostData, options: ByteRange = {}): Event {
    return this.#submit(transfers.fillBuffer(this.#session, buffer, pattern, options));
  }

  copyBuffer(source: Buffer, target: Buffer, options: BufferCopyOptions = {}): Event {
    return this.#submit(transfers.copyBuffer(this.#session, source, target, options));
  }

  /** The pixels' own bytes. Padding between the rows of `into` is left as it is. */
  readImage<Data extends HostData = Uint8Array<ArrayBuffer>>(
    image: Image,
    options: Region & HostPitches & ReadInto<Data> = {},
  ): Promise<Data> {
    return this.#read(transfers.readImage(this.#session, image, options), options);
  }

  writeImage(image: Image, data: HostData, options: Region & HostPitches = {}): Event {
    return this.#submit(transfers.writeImage(this.#session, image, data, options));
  }

  /** `color` is red, green, blue and alpha whatever the channel order, or one depth. It is converted as a kernel's write is. */
  fillImage(image: Image, color: number | ArrayLike<number>, options: Region = {}): Event {
    return this.#submit(transfers.fillImage(this.#session, image, color, options));
  }

  /** The formats must be the same. The image types need not be. */
  copyImage(source: Image, target: Image, options: ImageCopyOptions = {}): Event {
    return this.#submit(transfers.copyImage(this.#session, source, target, options));
  }

  copyImageToBuffer(source: Image, target: Buffer, options: ImageBufferCopyOptions = {}): Event {
    return this.#submit(transfers.copyWithBuffer(this.#session, 'copyImageToBuffer', source, target, options));
  }

  copyBufferToImage(source: Buffer, target: Image, options: ImageBufferCopyOptions = {}): Event {
    return this.#submit(transfers.copyWithBuffer(this.#session, 'copyBufferToImage', target, source, options));
  }

  mapBuffer(buffer: Buffer, mode: MapMode, options: ByteRange = {}): Promise<Mapping> {
    return mapBuffer(this.#session, buffer, mode, options);
  }

  mapImage(image: Image, mode: MapMode, options: Region = {}): Promise<Mapping> {
    return mapImage(this.#session, image, mode, options);
  }

  /** Fills every level after the first with a box-filtered copy of the one before; in linear light, for sRGB. */
  generateMipmaps(image: Image): Event {
    return generateMipmaps(this.#session, image);
  }

  /**
   * Runs `task` when every earlier command has been handed to the device, and holds back later ones until it returns or
   * its promise settles. This is how another API's work takes its place in the order. `uses` are checked as a
   * command's objects are. The task must not wait for this queue.
   */
  enqueue(label: string, task: () => void | Promise<void>, uses: readonly (Buffer | Image)[] = []): Event {
    this.#session.assertOpen();
    for (const memory of uses) MemoryObject.assertUsable(this.#session, `an object of ${label}`, memory);
    return this.#session.perform(label, task);
  }

  /** Waits for everything queued so far. */
  finish(): Promise<void> {
    this.#session.assertOpen();
    return this.#session.scheduler.checkpoint();
  }

  /** Marks the end of a frame, and waits until no more than `framesInFlight` frames are unfinished. */
  throttle(framesInFlight = 2): Promise<void> {
    wholeNumber('framesInFlight', framesInFlight);
    this.#session.assertOpen();
    const { scheduler } = this.#session;
    const frame = new Promise<void>((resolve) => scheduler.afterQueued(resolve));
    const due = this.#frames.splice(0, this.#frames.push(frame) - framesInFlight);
    return Promise.all(due).then(() => scheduler.reportFailure());
  }

  #submit(command: Command): Event {
    return this.#session.submit(command.kind, command);
  }

  #read<Data extends HostData>(command: Command & { data: Uint8Array }, { into }: ReadInto<Data>): Promise<Data> {
    this.#submit(command);
    return this.#session.scheduler.checkpoint().then(() => into ?? (command.data as HostData as Data));
  }
}
