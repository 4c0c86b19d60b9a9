/**
 * Copies large runs of bytes on several threads, in Node. One core cannot empty a staging buffer as fast as a GPU fills it,
 * and a worker cannot be given mapped memory, so this calls the C library's `memcpy` on Node's own pool of threads.
 */
import { type ByteBox, copyStrided, type Strides } from '@texelcl/formats';
import { reserveKoffiStacks } from '@texelcl/launch/internal';
import { joined } from './surface';

type Memcpy = (target: Uint8Array, source: Uint8Array, bytes: number) => Promise<void>;

/** Less than this is over before the threads have woken. */
const LEAST_BYTES = 1 << 22;
/** The size of Node's pool. */
const THREADS = 4;

export class ThreadedCopier {
  private memcpy: Memcpy | undefined;
  private loading: Promise<void> | undefined;
  /** The latest copy, while any is under way. */
  private latest: Promise<void> | undefined;

  /** As `copyStrided`. Copies end in the order of these calls, since two reads may share an array. */
  copy(source: Uint8Array, from: Strides, target: Uint8Array, to: Strides, box: ByteBox): void | Promise<void> {
    const start = (): void | Promise<void> => this.start(source, from, target, to, box);
    const copying = this.latest ? this.latest.then(start) : start();
    if (!copying) return;
    const forget = (): void => {
      if (this.latest === ended) this.latest = undefined;
    };
    const ended: Promise<void> = copying.then(forget, forget);
    this.latest = ended;
    return copying;
  }

  private start(
    source: Uint8Array,
    from: Strides,
    target: Uint8Array,
    to: Strides,
    box: ByteBox,
  ): void | Promise<void> {
    const { rowBytes, rows, slices } = joined(box, [from, to]);
    const isOneLongRun = rows * slices === 1 && rowBytes >= LEAST_BYTES;
    // The first long run starts to load what later ones use.
    if (isOneLongRun) this.loading ??= this.load();
    if (!isOneLongRun || !this.memcpy) return copyStrided(source, from, target, to, box);
    const runOf = (bytes: Uint8Array, { offsetBytes }: Strides) => bytes.subarray(offsetBytes, offsetBytes + rowBytes);
    return copyOnThreads(this.memcpy, runOf(source, from), runOf(target, to));
  }

  private async load(): Promise<void> {
    this.memcpy = await loadMemcpy();
  }
}

async function copyOnThreads(memcpy: Memcpy, source: Uint8Array, target: Uint8Array): Promise<void> {
  if (target.length !== source.length) throw new Error('the array to read into has been detached or has shrunk');
  const share = Math.ceil(source.length / THREADS);
  const copies = Array.from({ length: THREADS }, (_, thread) => {
    const [part, place] = [source, target].map((bytes) => bytes.subarray(thread * share, (thread + 1) * share));
    // koffi refuses a call when too many are waiting.
    return memcpy(place, part, part.length).catch(() => place.set(part));
  });
  await Promise.all(copies);
}

/** Undefined where koffi, which is optional, does not load. */
async function loadMemcpy(): Promise<Memcpy | undefined> {
  // The name is a variable so that a bundler for the browser leaves the native module alone.
  const name = 'koffi';
  try {
    const { default: koffi }: typeof import('koffi') = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
    reserveKoffiStacks(koffi);
    const memcpy = koffi.load(null).func('void memcpy(void *, const void *, size_t)');
    return (...args) =>
      new Promise((resolve, reject) => memcpy.async(...args, (error: unknown) => (error ? reject(error) : resolve())));
  } catch {
    return undefined;
  }
}
