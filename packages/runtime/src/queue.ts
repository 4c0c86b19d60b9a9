import type { KernelArguments } from './arguments';
import type { MapMode } from './backend';
import { type HostData, knownOptions, wholeNumber } from './checks';
import { type Mapping, mapBuffer, mapImage } from './mapping';
import { type Buffer, type Image, MemoryObject } from './memory';
import { generateMipmaps } from './mipmaps';
import { Kernel, type LaunchOptions } from './program';
import type { RectOptions } from './rectangles';
import * as rectangles from './rectangles';
import type { HostPitches, Region } from './regions';
import type { Session } from './session';
import type { Event, QueueState, Ticket, Waits } from './ticket';
import type { BufferCopyOptions, ByteRange, ImageBufferCopyOptions, ImageCopyOptions } from './transfers';
import * as transfers from './transfers';
import { MARKER, type Work } from './work';

export interface QueueOptions {
  /** Its commands then follow only their wait lists and its barriers. */
  readonly outOfOrder?: boolean;
}

/** Reads into the caller's array, which must be left alone until the read ends, and resolves to it. */
export interface ReadInto<Data extends HostData> extends Waits {
  readonly into?: Data;
}

/**
 * A sequence of commands. They run in order and need no flush. Each call validates, captures its arguments and data, and
 * returns at once: misuse throws at the call. A failure on the device rejects that command's event, and also the next
 * read, map, `throttle` or `finish`.
 */
export class Queue {
  readonly #session: Session;
  readonly #state: QueueState;
  /** The ends of the latest frames, oldest first. */
  readonly #frames: Promise<void>[] = [];

  /** @internal */
  constructor(session: Session, state: QueueState) {
    this.#session = session;
    this.#state = state;
  }

  /** Launches a kernel. If its variant has to be compiled first, later commands wait behind it. */
  run(kernel: Kernel, args: KernelArguments, options: LaunchOptions): Event {
    const session = this.#session;
    const launch = Kernel.launch(session, kernel, args, options);
    const empty = session.validates && launch.global.includes(0);
    const placement = { queue: this.#state, after: options.after, signal: launch.signal, kernel: kernel.facts };
    return session.submit(kernel.name, empty ? MARKER : launch, placement);
  }

  /** With `into`, `size` defaults to that array's. */
  readBuffer<Data extends HostData = Uint8Array<ArrayBuffer>>(
    buffer: Buffer,
    options: ByteRange & ReadInto<Data> = {},
  ): Promise<Data> {
    return this.#read(transfers.readBuffer(this.#session, buffer, options), options);
  }

  writeBuffer(buffer: Buffer, data: HostData, options: Pick<ByteRange, 'offset'> & Waits = {}): Event {
    return this.#submit(transfers.writeBuffer(this.#session, buffer, data, options), options);
  }

  /** Repeats a pattern of 1, 2, 4, ... or 128 bytes. */
  fillBuffer(buffer: Buffer, pattern: HostData, options: ByteRange & Waits = {}): Event {
    return this.#submit(transfers.fillBuffer(this.#session, buffer, pattern, options), options);
  }

  copyBuffer(source: Buffer, target: Buffer, options: BufferCopyOptions = {}): Event {
    return this.#submit(transfers.copyBuffer(this.#session, source, target, options), options);
  }

  /** Reads a box of bytes, which `source` places in the buffer and `target` in the result. */
  readBufferRect<Data extends HostData = Uint8Array<ArrayBuffer>>(
    buffer: Buffer,
    options: RectOptions & ReadInto<Data>,
  ): Promise<Data> {
    return this.#read(rectangles.readBufferRect(this.#session, buffer, options), options, 'readBufferRect');
  }

  /** Writes a box of bytes, which `source` places in `data` and `target` in the buffer. */
  writeBufferRect(buffer: Buffer, data: HostData, options: RectOptions): Event {
    return this.#submit(rectangles.writeBufferRect(this.#session, buffer, data, options), options, 'writeBufferRect');
  }

  copyBufferRect(source: Buffer, target: Buffer, options: RectOptions): Event {
    return this.#submit(rectangles.copyBufferRect(this.#session, source, target, options), options, 'copyBufferRect');
  }

  /** The pixels' own bytes. Padding between the rows of `into` is left as it is. */
  readImage<Data extends HostData = Uint8Array<ArrayBuffer>>(
    image: Image,
    options: Region & HostPitches & ReadInto<Data> = {},
  ): Promise<Data> {
    return this.#read(transfers.readImage(this.#session, image, options), options);
  }

  writeImage(image: Image, data: HostData, options: Region & HostPitches & Waits = {}): Event {
    return this.#submit(transfers.writeImage(this.#session, image, data, options), options);
  }

  /** `color` is red, green, blue and alpha whatever the channel order, or one depth. It is converted as a kernel's write is. */
  fillImage(image: Image, color: number | ArrayLike<number>, options: Region & Waits = {}): Event {
    return this.#submit(transfers.fillImage(this.#session, image, color, options), options);
  }

  /** The formats must be the same. The image types need not be. */
  copyImage(source: Image, target: Image, options: ImageCopyOptions = {}): Event {
    return this.#submit(transfers.copyImage(this.#session, source, target, options), options);
  }

  copyImageToBuffer(source: Image, target: Buffer, options: ImageBufferCopyOptions = {}): Event {
    return this.#submit(transfers.copyWithBuffer(this.#session, 'copyImageToBuffer', source, target, options), options);
  }

  copyBufferToImage(source: Buffer, target: Image, options: ImageBufferCopyOptions = {}): Event {
    return this.#submit(transfers.copyWithBuffer(this.#session, 'copyBufferToImage', target, source, options), options);
  }

  mapBuffer(buffer: Buffer, mode: MapMode, options: ByteRange & Waits = {}): Promise<Mapping> {
    return mapBuffer(this.#session, this.#state, buffer, mode, options);
  }

  mapImage(image: Image, mode: MapMode, options: Region & Waits = {}): Promise<Mapping> {
    return mapImage(this.#session, this.#state, image, mode, options);
  }

  /** Fills every level after the first with a box-filtered copy of the one before; in linear light, for sRGB. */
  generateMipmaps(image: Image, options: Waits = {}): Event {
    knownOptions('generateMipmaps', options, ['after']);
    return generateMipmaps(this.#session, image, { queue: this.#state, after: options.after });
  }

  /**
   * Runs `task` when every earlier command has been handed to the device, and holds back later ones until it returns or
   * its promise settles. This is how another API's work takes its place in the order. `uses` are checked as a
   * command's objects are. The task must not wait for this queue.
   */
  enqueue(label: string, task: () => void | Promise<void>, uses: readonly (Buffer | Image)[] = []): Event {
    this.#session.assertOpen();
    for (const memory of uses) MemoryObject.assertUsable(this.#session, `an object of ${label}`, memory);
    const handles = uses.map(({ handle }) => handle);
    return this.#session.perform(label, task, handles, { queue: this.#state });
  }

  /** Ends when its wait list has or, without one, when every earlier command of this queue has. */
  marker(options: Waits = {}): Event {
    return this.#mark('marker', options);
  }

  /** A marker that every later command waits for, even in an out-of-order queue. */
  barrier(options: Waits = {}): Event {
    return this.#mark('barrier', options);
  }

  /** Waits for everything queued so far. */
  finish(): Promise<void> {
    this.#session.assertOpen();
    return this.#session.finish(this.#state);
  }

  /** Marks the end of a frame, and waits until no more than `framesInFlight` frames are unfinished. */
  throttle(framesInFlight = 2): Promise<void> {
    wholeNumber('framesInFlight', framesInFlight);
    this.#session.assertOpen();
    const frame = new Promise<void>((resolve) => this.#session.afterQueued(this.#state, resolve));
    const due = this.#frames.splice(0, this.#frames.push(frame) - framesInFlight);
    return Promise.all(due).then(() => this.#session.reportFailure(this.#state));
  }

  #mark(role: 'marker' | 'barrier', options: Waits): Event {
    this.#session.assertOpen();
    knownOptions(role, options, ['after']);
    return this.#session.submit(role, MARKER, { queue: this.#state, after: options.after, role });
  }

  #submit(work: Work, { after }: Waits, label: string = work.kind): Ticket {
    return this.#session.submit(label, work, { queue: this.#state, after });
  }

  #read<Data extends HostData>(
    work: Work & { data: Uint8Array },
    options: ReadInto<Data>,
    label?: string,
  ): Promise<Data> {
    const read = this.#submit(work, options, label);
    return this.#session.waitFor(read).then(() => options.into ?? (work.data as HostData as Data));
  }
}
