/**
 * Reads standard input or a file from start to end, straight into the caller's memory. Node's streams would make a new
 * buffer for each 64 kB, and collecting those takes longer than a video's kernels do.
 */

import { close, open, read } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { promisify } from 'node:util';
import { fileError, UsageError } from './errors';
import { isStandardStream } from './terminal';

const STDIN = 0;
const LINE_FEED = 10;
const MAX_PIECE_BYTES = 1 << 22;
const readSome = promisify(read);

let standardInput: StreamReader | undefined;
let readsUnderWay = 0;

/** An ordinary exit would wait for such a read, which a silent pipe never ends. */
export function isWaitingForInput(): boolean {
  return readsUnderWay > 0;
}

/** Standard input has one reader, so that what one caller has peeked at is there for the next. */
export async function openStream(path: string): Promise<StreamReader> {
  if (!isStandardStream(path)) {
    return new StreamReader(
      await promisify(open)(path, 'r').catch((cause) => Promise.reject(fileError('read', path, cause))),
      path,
    );
  }
  if (isatty(STDIN)) throw new UsageError('standard input is a terminal; pipe a file or a video into it');
  standardInput ??= new StreamReader(STDIN, 'standard input');
  return standardInput;
}

export class StreamReader {
  /** What has been peeked at. */
  private pending: Buffer = Buffer.alloc(0);
  private isReading = false;

  constructor(
    readonly descriptor: number,
    /** For messages. */
    readonly name: string,
  ) {}

  /** The next `length` bytes, or all that are left. They stay to be read. */
  async peek(length: number): Promise<Buffer> {
    const pieces = [this.pending];
    for (let held = this.pending.length; held < length; ) {
      const piece = Buffer.allocUnsafe(Math.min(length - held, MAX_PIECE_BYTES));
      const count = await this.fill(piece);
      pieces.push(piece.subarray(0, count));
      held += count;
      if (count < piece.length) break;
    }
    if (pieces.length > 1) this.pending = Buffer.concat(pieces);
    return this.pending.subarray(0, length);
  }

  /** Gives the count of bytes read, which is short of the target's length only at the end. */
  async readInto(target: Uint8Array): Promise<number> {
    const peeked = this.pending.copy(target);
    this.pending = this.pending.subarray(peeked);
    return peeked + (await this.fill(target.subarray(peeked)));
  }

  /** With its line feed, unless the stream ends or `most` bytes pass before one comes. A line has `least` bytes or more. */
  async readLine(least: number, most: number): Promise<string> {
    let start = await this.peek(least);
    for (let length = least; start.length === length && length < most && !start.includes(LINE_FEED); )
      start = await this.peek(++length);
    const line = start.subarray(0, start.indexOf(LINE_FEED) + 1 || start.length);
    this.pending = this.pending.subarray(line.length);
    return line.toString('latin1');
  }

  close(): void {
    // A read that is under way would go on in whichever file got the number next.
    if (this.descriptor !== STDIN && !this.isReading) close(this.descriptor, () => {});
  }

  private async fill(target: Uint8Array): Promise<number> {
    let filled = 0;
    readsUnderWay++;
    this.isReading = true;
    try {
      for (let count = -1; count !== 0 && filled < target.length; filled += count)
        count = await this.readOnce(target.subarray(filled));
      return filled;
    } finally {
      readsUnderWay--;
      this.isReading = false;
    }
  }

  private async readOnce(target: Uint8Array): Promise<number> {
    for (;;) {
      try {
        return (await readSome(this.descriptor, target, 0, target.length, null)).bytesRead;
      } catch (cause) {
        const { code } = cause as NodeJS.ErrnoException;
        // That is how Windows ends a pipe.
        if (code === 'EOF') return 0;
        // The program that made the pipe has asked that reads of it never wait.
        if (code !== 'EAGAIN') throw fileError('read', this.name, cause);
        await delay(1);
      }
    }
  }
}
