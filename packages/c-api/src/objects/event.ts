import { OpenClError } from '@texelcl/formats';
import type { Ticket } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { ClObject } from '../handles';
import type { Times } from '../profiling';
import type { ClContext, Notify } from './context';
import type { ClQueue } from './queue';

export abstract class ClEvent extends ClObject {
  static readonly cType = 'cl_event';
  static readonly invalid = 'CL_INVALID_EVENT';

  constructor(
    readonly context: ClContext,
    readonly queue: ClQueue | undefined,
    readonly commandType: number,
  ) {
    super(context.platform.objects, [queue ?? context]);
  }

  /** It falls from `CL_QUEUED` to `CL_COMPLETE`, which is 0, or to an error's negative code. */
  abstract get status(): number;
  /** What a command that has it in its wait list waits for. */
  abstract get prerequisite(): Ticket | Promise<void>;
  /** Calls back when the status is `status` or lower: at once, if it is. */
  abstract whenReached(status: number, callback: () => void): void;

  addCallback(status: number, notify: Notify): void {
    const { handle, context } = this;
    this.hold();
    this.whenReached(status, async () => {
      await context.platform.host.callBack({
        ...notify,
        kind: 'event',
        handle,
        status: this.status < 0 ? this.status : status,
      });
      this.letGo();
    });
  }
}

export class CommandEvent extends ClEvent {
  constructor(
    queue: ClQueue,
    commandType: number,
    readonly prerequisite: Ticket,
    readonly times: Times | undefined,
  ) {
    super(queue.context, queue, commandType);
  }

  /** No back end tells when a command starts, so it is never seen running. */
  get status(): number {
    const { status, placed, failure } = this.prerequisite;
    if (status === 'pending') return placed ? CL.SUBMITTED : CL.QUEUED;
    if (!failure) return CL.COMPLETE;
    return failure.error instanceof OpenClError ? failure.error.status : CL.OUT_OF_RESOURCES;
  }

  whenReached(status: number, callback: () => void): void {
    if (status === CL.SUBMITTED) this.prerequisite.onPlaced(callback);
    else this.prerequisite.onRetired(callback);
  }
}

export class UserEvent extends ClEvent {
  readonly prerequisite: Promise<void>;
  #status: number = CL.SUBMITTED;
  readonly #listeners: (() => void)[] = [];

  constructor(context: ClContext) {
    super(context, undefined, CL.COMMAND_USER);
    this.prerequisite = new Promise((resolve, reject) => {
      this.#listeners.push(() => (this.#status < 0 ? reject(new Error('a user event was given an error')) : resolve()));
    });
    // There may be no command that waits for it.
    this.prerequisite.catch(() => {});
  }

  get status(): number {
    return this.#status;
  }

  setStatus(status: number): void {
    if (status > CL.COMPLETE)
      throw new OpenClError('CL_INVALID_VALUE', `${status} is neither CL_COMPLETE nor negative`);
    if (this.#status !== CL.SUBMITTED) throw new OpenClError('CL_INVALID_OPERATION', 'the status has been set already');
    this.#status = status;
    for (const listener of this.#listeners.splice(0)) listener();
  }

  whenReached(status: number, callback: () => void): void {
    if (this.#status <= status) callback();
    else this.#listeners.push(callback);
  }
}
