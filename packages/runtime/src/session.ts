import { OpenClError } from '@texelcl/formats';
import type { Backend, Command, Driver, Resource } from './backend';
import type { Context } from './context';
import { type Event, type Listeners, Scheduler } from './scheduler';

/** What a context's objects share, and the application does not see. */
export class Session {
  readonly scheduler: Scheduler;
  /** The driver of a pass-through context. */
  readonly driver: Driver | undefined;
  /** False where the driver is left to find what is wrong with a call. */
  readonly validates: boolean;
  readonly lost: Promise<OpenClError>;
  #loss: OpenClError | undefined;
  #closing: Promise<void> | undefined;
  readonly #resources = new Set<Resource>();

  constructor(
    readonly context: Context,
    readonly backend: Backend,
    passThrough: boolean,
    listeners: Listeners,
  ) {
    this.driver = passThrough ? backend.driver : undefined;
    this.driver?.passThrough();
    this.validates = !this.driver;
    this.scheduler = new Scheduler(listeners, !this.validates);
    this.lost = backend.lost.then((cause) => {
      this.#loss = new OpenClError('CL_DEVICE_NOT_AVAILABLE', `the device was lost (${cause}); create a new context`);
      this.scheduler.lose(this.#loss);
      return this.#loss;
    });
  }

  assertOpen(): void {
    if (this.#closing) throw new OpenClError('CL_INVALID_CONTEXT', 'the context has been disposed');
  }

  /** For calls that go straight to the device, and so have no event to reject. */
  assertAlive(): void {
    this.assertOpen();
    if (this.#loss) throw this.#loss;
  }

  submit(label: string, command: Command, signal?: AbortSignal): Event {
    return this.scheduler.enqueue(label, (outcome) => this.backend.submit(command, outcome), signal);
  }

  /** Runs host code in command order. The event completes when the device has caught up with it. */
  perform(label: string, task: () => void | Promise<void>): Event {
    return this.scheduler.enqueue(label, (outcome) => {
      const mark = (): void | Promise<void> => this.backend.submit({ kind: 'marker' }, outcome);
      const running = task();
      return running instanceof Promise ? running.then(mark) : mark();
    });
  }

  /** For a task of `perform`, which holds the queue: gives commands straight to the back end, and waits for their end. */
  async carryOut(...commands: Command[]): Promise<void> {
    const failures: unknown[] = [];
    const ends: Promise<unknown>[] = [];
    for (const command of commands) {
      let complete!: () => void;
      ends.push(
        new Promise<void>((resolve) => {
          complete = resolve;
        }),
      );
      const fail = (error: unknown): void => {
        failures.push(error);
        complete();
      };
      try {
        await this.backend.submit(command, { label: command.kind, complete, fail, print() {}, report() {} });
      } catch (error) {
        fail(error);
      }
    }
    await Promise.all(ends);
    if (failures.length > 0) throw failures[0];
  }

  /** The caller's bytes, or a copy where the back end will not get them before the call returns. */
  capture(data: Uint8Array): Uint8Array {
    return this.scheduler.backlogged ? new Uint8Array(data) : data;
  }

  own<T extends Resource>(resource: T): T {
    this.#resources.add(resource);
    return resource;
  }

  /** Disposes a resource once the work that is queued has ended. */
  release(resource: Resource): void {
    this.scheduler.afterQueued(() => {
      if (this.#resources.delete(resource)) resource.dispose();
    });
  }

  close(): Promise<void> {
    this.#closing ??= new Promise<void>((resolve) => this.scheduler.afterQueued(resolve)).then(() => {
      // Newest first, so that a view goes before the object that it lies in.
      for (const resource of [...this.#resources].reverse()) resource.dispose();
      this.#resources.clear();
      return this.backend.dispose();
    });
    return this.#closing;
  }
}
