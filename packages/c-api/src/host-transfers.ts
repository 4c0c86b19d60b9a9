/**
 * Moves a box of bytes between the device and the program's memory when the command's turn comes. It goes in pieces,
 * so that the host copies one while the device takes another, and memory stays flat however large the box is.
 */
import { type ByteBox, copyStrided } from '@texelcl/formats';
import type { Outcome, Resource } from '@texelcl/runtime';
import { type Session, type Task, tight, type Work } from '@texelcl/runtime/internal';
import type { Host, HostBox, Piece } from './host';

export type Direction = 'read' | 'write';

/** A part of a box, and where in the box it starts. */
export interface Part extends ByteBox {
  readonly byte: number;
  readonly row: number;
  readonly slice: number;
}

/** The device's side of a transfer. */
export interface DeviceBox extends ByteBox {
  readonly object: Resource;
  /** A row is cut only at a multiple of this: the size of a pixel, or of a group of pixels that share bytes. */
  readonly unitBytes: number;
  /** Moves one part, whose bytes are tightly packed. */
  move(direction: Direction, part: Part, bytes: Uint8Array): Work;
}

/** How many pieces the host is asked for ahead of the one that the device is taking. */
const PIECES_AHEAD = 3;

export class HostTransfers {
  /** Reads that have begun and whose bytes have not all arrived, with the addresses that they span. */
  readonly #arriving = new Map<Promise<void>, readonly [start: number, end: number]>();
  /** The latest piece to be handed to the host. Each waits for the one before, so that a later read wins. */
  #lastStore: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly session: Session,
  ) {}

  /** Whether the box can be read during a call. */
  isSmall(box: HostBox): boolean {
    const [start, end] = spanOf(box);
    return end - start <= this.host.directBytes;
  }

  /** Whether a write whose turn has come can take its bytes during the call. */
  canTakeNow(from: HostBox): boolean {
    return this.isSmall(from) && this.#arrivalsIn(from).length === 0;
  }

  writeNow(device: DeviceBox, from: HostBox): Work {
    const [whole] = partsOf(device, Number.POSITIVE_INFINITY);
    const [start, end] = spanOf(from);
    const span = this.host.read(start, end - start);
    if (span.length === byteCount(from)) return device.move('write', whole, span);
    const packed = new Uint8Array(byteCount(from));
    const strides = { offsetBytes: 0, rowPitchBytes: from.rowPitch, slicePitchBytes: from.slicePitch };
    copyStrided(span, strides, packed, tight(from), from);
    return device.move('write', whole, packed);
  }

  write(device: DeviceBox, from: HostBox): Task {
    const run = async (outcome: Outcome): Promise<void> => {
      // The program may write what an earlier command is still reading into the same memory.
      await Promise.allSettled(this.#arrivalsIn(from));
      const parts = [...partsOf(device, this.host.pieceBytes)];
      const fetches: Promise<Piece>[] = [];
      const ends: Promise<void>[] = [];
      for (const [index, part] of parts.entries()) {
        for (const next of parts.slice(fetches.length, index + 1 + PIECES_AHEAD)) {
          fetches.push(this.host.fetch(hostPart(from, next)));
        }
        const piece = await fetches[index];
        ends.push((await this.session.begin(device.move('write', part, piece.bytes))).ended);
        piece.release();
      }
      settle(Promise.all(ends), outcome);
    };
    return { kind: 'task', reads: [], writes: [device.object], run };
  }

  read(device: DeviceBox, to: HostBox): Task {
    const run = async (outcome: Outcome): Promise<void> => {
      const stores: Promise<void>[] = [];
      for (const part of partsOf(device, this.host.pieceBytes)) {
        const piece = await this.host.reserve(byteCount(part));
        const { ended } = await this.session.begin(device.move('read', part, piece.bytes));
        let stored: Promise<void> | undefined;
        const handedOver = this.#lastStore.then(async () => {
          await ended;
          stored = piece.store(hostPart(to, part));
        });
        this.#lastStore = handedOver.catch(() => {});
        const arrived = handedOver.then(() => stored).finally(() => piece.release());
        // Its failure is heard below, which may be several turns of the loop later.
        arrived.catch(() => {});
        stores.push(arrived);
      }
      const all: Promise<void> = Promise.allSettled(stores).then(async () => {
        this.#arriving.delete(all);
        await Promise.all(stores);
      });
      this.#arriving.set(all, spanOf(to));
      settle(all, outcome);
    };
    return { kind: 'task', reads: [device.object], writes: [], run };
  }

  #arrivalsIn(box: HostBox): Promise<void>[] {
    const [start, end] = spanOf(box);
    return [...this.#arriving].filter(([, span]) => span[0] < end && start < span[1]).map(([arrival]) => arrival);
  }
}

function settle(work: Promise<unknown>, outcome: Outcome): void {
  work.then(
    () => outcome.complete(),
    (error) => outcome.fail(error),
  );
}

/** Whole slices if one fits in `limit` bytes, or else whole rows, or else lengths of a row. */
function* partsOf({ rowBytes, rows, slices, unitBytes }: DeviceBox, limit: number): Generator<Part> {
  const fit = (count: number, eachBytes: number): number => Math.max(1, Math.min(count, Math.floor(limit / eachBytes)));
  const step = {
    bytes: unitBytes * fit(rowBytes / unitBytes, unitBytes),
    rows: fit(rows, rowBytes),
    slices: fit(slices, rowBytes * rows),
  };
  for (let slice = 0; slice < slices; slice += step.slices) {
    for (let row = 0; row < rows; row += step.rows) {
      for (let byte = 0; byte < rowBytes; byte += step.bytes) {
        yield {
          byte,
          row,
          slice,
          rowBytes: Math.min(step.bytes, rowBytes - byte),
          rows: Math.min(step.rows, rows - row),
          slices: Math.min(step.slices, slices - slice),
        };
      }
    }
  }
}

function hostPart({ address, rowPitch, slicePitch }: HostBox, { byte, row, slice, ...box }: Part): HostBox {
  return { ...box, address: address + byte + row * rowPitch + slice * slicePitch, rowPitch, slicePitch };
}

function byteCount({ rowBytes, rows, slices }: ByteBox): number {
  return rowBytes * rows * slices;
}

/** From its first byte to just past its last. */
function spanOf({ address, rowBytes, rows, slices, rowPitch, slicePitch }: HostBox): [number, number] {
  return [address, address + (slices - 1) * slicePitch + (rows - 1) * rowPitch + rowBytes];
}
