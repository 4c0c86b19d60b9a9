import { OpenClError } from '@texelcl/formats';
import type { Backend, Driver, Outcome, ProgramRequest, Resource } from './backend';
import type { Context } from './context';
import { allocateVariables, type BuiltProgram } from './program-variables';
import { issue, type Listeners, Scheduler } from './scheduler';
import { QueueState, Ticket } from './ticket';
import { type Placement, WaitLists } from './wait-lists';
import { MARKER, type Work } from './work';

const ANYWHERE: Placement = {};

/** What a context's objects share, and the application does not see. */
export class Session {
  /** The state of `context.queue`. */
  readonly queue = new QueueState(false);
  /** The driver of a pass-through context. */
  readonly driver: Driver | undefined;
  /** False where the driver is left to find what is wrong with a call. */
  readonly validates: boolean;
  readonly lost: Promise<OpenClError>;
  #closing: Promise<void> | undefined;
  readonly #scheduler: Scheduler;
  readonly #waitLists: WaitLists;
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
    this.#scheduler = new Scheduler(backend, listeners);
    this.#waitLists = new WaitLists(this.#scheduler);
    this.lost = backend.lost.then((cause) => {
      const loss = new OpenClError('CL_DEVICE_NOT_AVAILABLE', `the device was lost (${cause}); create a new context`);
      this.#scheduler.lose(loss);
      this.#waitLists.abandon(loss);
      return loss;
    });
  }

  /** Whether a command put in the context's own queue now would reach the back end only after the call has returned. */
  get backlogged(): boolean {
    return this.#scheduler.backlogged || this.queue.gate !== undefined;
  }

  assertOpen(): void {
    if (this.#closing) throw new OpenClError('CL_INVALID_CONTEXT', 'the context has been disposed');
  }

  /** For calls that go straight to the device, and so have no event to reject. */
  assertAlive(): void {
    this.assertOpen();
    if (this.#scheduler.loss) throw this.#scheduler.loss.error;
  }

  submit(label: string, work: Work, placement: Placement = ANYWHERE): Ticket {
    const ticket = new Ticket(this.#scheduler, placement.queue ?? this.queue, label, work, placement.signal);
    this.#waitLists.add(ticket, placement, !this.validates);
    return ticket;
  }

  /** Runs host code in command order. The event completes when the device has caught up with it. */
  perform(label: string, task: () => void | Promise<void>, uses: readonly Resource[], placement?: Placement): Ticket {
    return this.submit(label, this.hostTask(task, uses), placement);
  }

  /** The work that `perform` queues. */
  hostTask(task: () => void | Promise<void>, uses: readonly Resource[]): Work {
    const run = (outcome: Outcome): void | Promise<void> => {
      const mark = (): void | Promise<void> => this.backend.submit(MARKER, outcome);
      const running = task();
      return running instanceof Promise ? running.then(mark) : mark();
    };
    return { kind: 'task', reads: uses, writes: uses, run };
  }

  /** For a task, which holds the order: gives work straight to the back end, and waits for its end. */
  async carryOut(...works: Work[]): Promise<void> {
    const ends: Promise<void>[] = [];
    for (const work of works) ends.push((await this.begin(work)).ended);
    for (const end of await Promise.allSettled(ends)) if (end.status === 'rejected') throw end.reason;
  }

  /** As `carryOut`, but waits only until the back end can be given more. `listener` hears what a launch has to say. */
  async begin(work: Work, listener?: Partial<Outcome>): Promise<{ readonly ended: Promise<void> }> {
    let outcome!: Outcome;
    const ended = new Promise<void>((resolve, fail) => {
      const complete = (deviceTimeMs?: number): void => {
        listener?.complete?.(deviceTimeMs);
        resolve();
      };
      outcome = { label: work.kind, print() {}, report() {}, ...listener, complete, fail };
    });
    // The caller may look at a failure only later.
    ended.catch(() => {});
    try {
      await issue(this.backend, work, outcome);
    } catch (error) {
      outcome.fail(error);
    }
    return { ended };
  }

  /** Calls back when everything that is now in the queue has ended: at once, if it has. */
  afterQueued(queue: QueueState, callback: () => void): void {
    this.#waitLists.afterQueue(queue, callback);
  }

  /** Waits for one command, and rejects with the first failure in its queue that no earlier call has reported. */
  waitFor(ticket: Ticket): Promise<void> {
    const { queue } = ticket;
    return new Promise((resolve) => ticket.onRetired(() => resolve(this.reportFailure(queue).then(() => ticket.done))));
  }

  /** The same for everything that is now in the queue. */
  finish(queue: QueueState): Promise<void> {
    return new Promise((resolve) => this.afterQueued(queue, () => resolve(this.reportFailure(queue))));
  }

  /** Rejects with the queue's first failure that no earlier call has reported, if there is one. */
  async reportFailure(queue: QueueState): Promise<void> {
    const failure = this.#scheduler.loss ?? queue.unreported;
    queue.unreported = undefined;
    if (failure) throw failure.error;
  }

  /** The session owns the program, and disposes of it at once if it was closed during the build. */
  async buildProgram(request: ProgramRequest): Promise<BuiltProgram> {
    const built = await this.backend.buildProgram(request);
    if (this.#closing) built.dispose();
    this.assertOpen();
    return this.own(allocateVariables(this.backend, built));
  }

  own<T extends Resource>(resource: T): T {
    this.#resources.add(resource);
    return resource;
  }

  /** Disposes a resource once the work that is queued has ended, and then calls back. */
  release(resource: Resource, released?: () => void): void {
    this.#waitLists.afterUses(resource, () => {
      if (this.#resources.delete(resource)) resource.dispose();
      released?.();
    });
  }

  close(): Promise<void> {
    this.#closing ??= new Promise<void>((resolve) => {
      this.#waitLists.abandon(
        new OpenClError('CL_INVALID_CONTEXT', 'the context was disposed while the command waited'),
      );
      this.#scheduler.afterPlaced(resolve);
    }).then(() => {
      // Newest first, so that a view goes before the object that it lies in.
      for (const resource of [...this.#resources].reverse()) resource.dispose();
      this.#resources.clear();
      return this.backend.dispose();
    });
    return this.#closing;
  }
}
