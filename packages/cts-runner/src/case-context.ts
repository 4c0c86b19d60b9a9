import type { Context, Kernel, KernelArguments, WorkSize } from '@texelcl/runtime';
import { seededRandom } from '@texelcl/sampler-reference';
import type { Fault, Finding } from './fault';

/** Ends a case early. */
export class Verdict extends Error {
  constructor(
    readonly status: 'fail' | 'skip',
    readonly finding: Fault,
  ) {
    super(finding.message);
  }
}

/** What outlives a case, and goes with the context. */
export interface DeviceState {
  readonly context: Context;
  readonly memos: Map<string, Promise<unknown>>;
}

/** A case's way to the device, to its random data and to its verdict. */
export class CaseContext {
  /** A pass-through context, which is shared with other cases. */
  readonly context: Context;
  /** Numbers in [0, 1) that depend on the run's seed and the case's query alone. */
  readonly random: () => number;
  /** Aborted when the case has run out of time. Give it to every launch. */
  readonly signal: AbortSignal;
  /** @internal */
  readonly warnings: Fault[] = [];
  readonly #prepares: boolean;
  readonly #memos: DeviceState['memos'];
  readonly #owned: { dispose(): void }[] = [];

  /** @internal */
  constructor({ context, memos }: DeviceState, seed: number, signal: AbortSignal) {
    this.context = context;
    this.#memos = memos;
    this.#prepares = seed % 2 === 1;
    this.random = seededRandom(seed);
    this.signal = signal;
  }

  /** A random whole number from `low` to `high`, both included. */
  int(low: number, high: number): number {
    return low + Math.floor(this.random() * (high - low + 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)];
  }

  /** Disposes of `object` when the case ends. */
  own<T extends { dispose(): void }>(object: T): T {
    this.#owned.push(object);
    return object;
  }

  /** The one kernel of `source`, built once for the context in the latest OpenCL C that the device takes. */
  kernel(source: string): Promise<Kernel> {
    const major = Number.parseInt(this.context.device.version, 10);
    const options = major >= 2 ? `-cl-std=CL${major}.0` : '';
    return this.once(source, async () => {
      const program = await this.context.buildProgram(source, { options }).catch((error: Error) => {
        const detail = `${source}\n${error.message}`;
        throw new Verdict('fail', { message: 'a valid kernel did not build', detail, expected: [] });
      });
      return program.kernel();
    });
  }

  /** Queues the one kernel of `source`. Half of the cases prepare it first, since a back end may then compile other code. */
  async launch(source: string, args: KernelArguments, global: WorkSize): Promise<void> {
    const kernel = await this.kernel(source);
    if (this.#prepares) await kernel.prepare(args, { global });
    this.context.queue.run(kernel, args, { global, signal: this.signal });
  }

  /** Computes something about the device once. It must not draw on `random`. */
  once<T>(key: string, compute: () => Promise<T>): Promise<T> {
    if (!this.#memos.has(key)) {
      const computed = compute();
      this.#memos.set(key, computed);
      // The next case then fails by calls of its own, which its report can name.
      computed.catch(() => this.#memos.delete(key));
    }
    return this.#memos.get(key) as Promise<T>;
  }

  hasExtension(name: string): boolean {
    return this.context.device.extensions.includes(name);
  }

  requireExtension(name: string): void {
    if (!this.hasExtension(name)) this.skip(`the device lacks ${name}`);
  }

  skip(reason: string): never {
    throw new Verdict('skip', { message: reason });
  }

  fail(finding: string | Finding): never {
    throw new Verdict('fail', typeof finding === 'string' ? { message: finding } : finding);
  }

  /** @internal */
  failWith(fault: Fault): never {
    throw new Verdict('fail', fault);
  }

  /** Records a departure on a point where the specification is unclear. The case goes on. */
  warn(finding: string | Finding): void {
    this.warnings.push(typeof finding === 'string' ? { message: finding } : finding);
  }

  /** @internal */
  warnWith(fault: Fault): void {
    this.warnings.push(fault);
  }

  /** @internal */
  release(): void {
    for (const object of this.#owned.splice(0).reverse()) object.dispose();
  }
}
