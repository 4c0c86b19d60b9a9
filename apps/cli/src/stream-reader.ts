/** Reads standard input or a file from start to end, in pieces of the caller's choosing. */

import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { fileError, UsageError } from './errors';
import { isStandardStream } from './output';

const LINE_FEED = 10;
const FILE_PIECE_BYTES = 1 << 20;

let standardInput: StreamReader | undefined;

/** Standard input has one reader, so that what one caller has peeked at is there for the next. */
export function openStream(path: string): StreamReader {
  if (!isStandardStream(path))
    return new StreamReader(createReadStream(path, { highWaterMark: FILE_PIECE_BYTES }), path);
  if (process.stdin.isTTY) throw new UsageError('standard input is a terminal; pipe a file or a video into it');
  standardInput ??= new StreamReader(process.stdin, 'standard input');
  return standardInput;
}

export class StreamReader {
  private readonly pieces: AsyncIterator<Buffer>;
  private pending: Buffer = Buffer.alloc(0);

  constructor(
    private readonly stream: Readable,
    /** For messages. */
    readonly name: string,
  ) {
    this.pieces = stream[Symbol.asyncIterator]();
  }

  /** The next `length` bytes, or all that are left. They stay to be read. */
  async peek(length: number): Promise<Buffer> {
    const pieces = [this.pending];
    for (let held = this.pending.length; held < length; ) {
      const piece = await this.next();
      if (!piece) break;
      pieces.push(piece);
      held += piece.length;
    }
    if (pieces.length > 1) this.pending = Buffer.concat(pieces);
    return this.pending.subarray(0, length);
  }

  /** Gives the count of bytes read, which is short of the target's length only at the end. */
  async readInto(target: Uint8Array): Promise<number> {
    let filled = 0;
    while (filled < target.length) {
      const piece = this.pending.length > 0 ? this.pending : await this.next();
      if (!piece) break;
      const count = piece.copy(target, filled);
      filled += count;
      this.pending = piece.subarray(count);
    }
    return filled;
  }

  /** With its line feed, unless the stream ends or `limit` bytes pass before one comes. */
  async readLine(limit: number): Promise<string> {
    let start = this.pending.subarray(0, limit);
    // Asking for no more than is needed keeps a live stream from waiting for its next frame.
    while (!start.includes(LINE_FEED) && start.length < limit) {
      const held = start.length;
      await this.peek(held + 1);
      start = this.pending.subarray(0, limit);
      if (start.length === held) break;
    }
    const line = start.subarray(0, start.indexOf(LINE_FEED) + 1 || start.length);
    this.pending = this.pending.subarray(line.length);
    return line.toString('latin1');
  }

  close(): void {
    this.stream.destroy();
  }

  private async next(): Promise<Buffer | undefined> {
    try {
      return (await this.pieces.next()).value;
    } catch (cause) {
      throw fileError('read', this.name, cause);
    }
  }
}
