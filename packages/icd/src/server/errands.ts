import { Socket } from 'node:net';
import { COUNT, SIGNAL } from '../wire';
import { exitAtOnce } from './system';

const NO_TEXT = new Uint8Array(0);
const HEADER_BYTES = COUNT.ERRAND_NUMBERS * 8;

/** One of the library's two threads, which does errands in the order given. */
export class ErrandThread {
  onBell: () => void = () => {};
  readonly #socket: Socket;
  /** Who waits for each errand that has not been acknowledged, from `#oldest` on. */
  readonly #waiting = new Map<number, () => void>();
  #oldest = 0;

  constructor(descriptor: number) {
    const buffer = new Uint8Array(1024);
    const callback = (count: number): boolean => {
      for (let index = 0; index < count; index++) this.#hear(buffer[index]);
      return true;
    };
    // The typings give `onread` only to `connect`, though the constructor is what reads it.
    const options = { fd: descriptor, onread: { buffer, callback } };
    this.#socket = new Socket(options);
    // The program has ended, in whatever way.
    this.#socket.on('end', () => exitAtOnce(0)).on('error', () => exitAtOnce(0));
  }

  /** Resolves when the errand is done. See `ERRAND` for the numbers of each kind. */
  send(kind: number, numbers: readonly number[], text: Uint8Array = NO_TEXT): Promise<void> {
    const message = Buffer.allocUnsafe(HEADER_BYTES + text.length).fill(0, 0, HEADER_BYTES);
    for (const [index, number] of [kind, text.length, ...numbers].entries()) message.writeDoubleLE(number, 8 * index);
    message.set(text, HEADER_BYTES);
    this.#socket.write(message);
    return new Promise((resolve) => this.#waiting.set(this.#oldest + this.#waiting.size, resolve));
  }

  #hear(signal: number): void {
    if (signal === SIGNAL.BELL) {
      this.onBell();
      return;
    }
    this.#waiting.get(this.#oldest)?.();
    this.#waiting.delete(this.#oldest++);
  }
}
