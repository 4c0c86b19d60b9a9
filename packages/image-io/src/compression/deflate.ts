/** DEFLATE: by the system's zlib in Node, which is three times as fast, and by a script in a page. */

import { gzipSync, unzlibSync } from 'fflate';
import { Refusal } from '../errors';
import { checkFileSize } from '../limits';
import { joined } from '../raster';

/** Asked for in this way, it is out of the sight of a bundler for the browser. */
const zlib = globalThis.process?.getBuiltinModule?.('node:zlib');
const PIECE_BYTES = 1 << 16;

/** A zlib stream that holds at most `capacity` bytes. */
export function inflate(bytes: Uint8Array, capacity: number): Uint8Array {
  if (!zlib) return unzlibSync(bytes, { out: new Uint8Array(capacity) });
  return zlib.inflateSync(bytes, { maxOutputLength: Math.max(1, capacity), chunkSize: Math.max(64, capacity + 1) });
}

export function gzip(bytes: Uint8Array): Uint8Array {
  // Higher levels take several times as long for a tenth less.
  return zlib ? zlib.gzipSync(bytes, { level: 1 }) : gzipSync(bytes, { level: 1 });
}

/** Reads a compressed stream from its start, so that a header can be checked before memory is taken for the rest. */
export class InflatingReader {
  private readonly reader: ReadableStreamDefaultReader<Uint8Array>;
  private pending: Uint8Array = new Uint8Array(0);

  constructor(bytes: Uint8Array, format: 'gzip' | 'deflate-raw') {
    let at = 0;
    const pieces = new ReadableStream<BufferSource>({
      pull(controller) {
        if (at >= bytes.length) controller.close();
        else controller.enqueue(bytes.subarray(at, at + PIECE_BYTES) as Uint8Array<ArrayBuffer>);
        at += PIECE_BYTES;
      },
    });
    this.reader = pieces.pipeThrough(new DecompressionStream(format)).getReader();
  }

  /** The next `length` bytes. `what` names them if there are fewer. */
  async read(length: number, what: string): Promise<Uint8Array> {
    const bytes = new Uint8Array(length);
    await this.take(length, what, (piece, at) => bytes.set(piece, at));
    return bytes;
  }

  async readRest(): Promise<Uint8Array> {
    const pieces = [this.pending];
    for (let length = 0; ; ) {
      const { value } = await this.reader.read();
      if (!value) return joined(pieces);
      pieces.push(value);
      length += value.length;
      checkFileSize(length);
    }
  }

  skip(length: number, what: string): Promise<void> {
    return this.take(length, what, () => {});
  }

  /** The checksum is at the end, so only this finds damage. It reads no further than `limitBytes`. */
  async finish(limitBytes: number): Promise<void> {
    for (let left = limitBytes; left > 0; ) {
      const { value } = await this.reader.read();
      if (!value) return;
      left -= value.length;
    }
    await this.reader.cancel();
  }

  private async take(length: number, what: string, use: (piece: Uint8Array, at: number) => void): Promise<void> {
    for (let at = 0; at < length; ) {
      if (this.pending.length === 0) {
        const { value } = await this.reader.read();
        if (!value) throw new Refusal(`truncated: ${what} needs ${length} bytes, and there are ${at}`);
        this.pending = value;
      }
      const piece = this.pending.subarray(0, length - at);
      use(piece, at);
      at += piece.length;
      this.pending = this.pending.subarray(piece.length);
    }
  }
}
