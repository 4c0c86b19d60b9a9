/**
 * One queued command. It waits for its wait list, is then _placed_ in the device's one order, is _issued_ to the back
 * end when its turn comes, is _settled_ by the back end, and _retires_ once all before it have.
 */
import { OpenClError } from '@texelcl/formats';
import type { CheckReport, Outcome, PrintfCall } from './backend';
import type { Work } from './work';

/** A queued command. */
export interface Event {
  /** The kernel's name, or the operation. */
  readonly label: string;
  readonly status: 'pending' | 'complete' | 'failed';
  /** Settles when this command and all before it have ended. It rejects only if this one failed. */
  readonly done: Promise<void>;
  /** The device's own time for a completed launch that was `timed`, where the device can tell. */
  readonly deviceTimeMs: number | undefined;
  /** What the kernel's `printf` calls wrote. */
  readonly output: string;
  /** The same, call by call. */
  readonly printed: readonly PrintfCall[];
  /** The checker's findings, for a program built with `check`. */
  readonly reports: readonly CheckReport[];
}

export interface Waits {
  /**
   * The wait list: events of any queue or context, and promises, which serve as OpenCL's user events. The command runs
   * once all have ended, and fails if one does.
   */
  readonly after?: readonly (Event | PromiseLike<unknown>)[];
}

export interface Failure {
  readonly error: unknown;
}

/** What one queue remembers of its commands. */
export class QueueState {
  /** The last of its commands to be placed. */
  newest: Ticket | undefined;
  /** Its commands that are not yet placed. */
  readonly waiting = new Set<Ticket>();
  /** The latest of those that every later command must follow. */
  gate: Ticket | undefined;
  /** The first failure that no call has yet been told of. */
  unreported: Failure | undefined;

  constructor(readonly outOfOrder: boolean) {}
}

/** The scheduler, as a ticket sees it. */
export interface Retirer {
  retire(): void;
}

const NONE = [] as const;

export class Ticket implements Event, Outcome {
  status: Event['status'] = 'pending';
  deviceTimeMs: number | undefined;
  output = '';
  printed: readonly PrintfCall[] = NONE;
  reports: readonly CheckReport[] = NONE;

  /** The next in the device's order. */
  next: Ticket | undefined;
  /** The events of its wait list, whose failure is its own. */
  prerequisites: readonly Ticket[] = NONE;
  placed = false;
  settled = false;
  failure: Failure | undefined;
  #onPlaced: (() => void)[] | undefined;
  #onRetired: (() => void)[] | undefined;
  #done: Promise<void> | undefined;

  constructor(
    readonly scheduler: Retirer,
    readonly queue: QueueState,
    readonly label: string,
    /** Present until it is issued. */
    public work: Work | undefined,
    readonly signal: AbortSignal | undefined,
  ) {}

  get done(): Promise<void> {
    this.#done ??= new Promise((resolve, reject) =>
      this.onRetired(() => (this.failure ? reject(this.failure.error) : resolve())),
    );
    return this.#done;
  }

  onPlaced(callback: () => void): void {
    if (this.placed) callback();
    else if (this.#onPlaced) this.#onPlaced.push(callback);
    else this.#onPlaced = [callback];
  }

  onRetired(callback: () => void): void {
    if (this.status !== 'pending') callback();
    else if (this.#onRetired) this.#onRetired.push(callback);
    else this.#onRetired = [callback];
  }

  markPlaced(): void {
    this.placed = true;
    for (const callback of this.#onPlaced ?? NONE) callback();
    this.#onPlaced = undefined;
  }

  markRetired(): void {
    this.status = this.failure ? 'failed' : 'complete';
    // An event that the caller keeps must not keep its neighbours.
    this.next = undefined;
    this.prerequisites = NONE;
    for (const callback of this.#onRetired ?? NONE) callback();
    this.#onRetired = undefined;
  }

  /** Takes on the failure of an event in its wait list, if one has failed by now. */
  inheritFailure(): void {
    for (const { failure } of this.prerequisites) if (failure) this.failBecause(failure.error);
  }

  failBecause(cause: unknown): void {
    const code = 'CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST';
    this.failure ??= { error: new OpenClError(code, `${this.label}: an event that it waits for failed`, { cause }) };
  }

  complete(deviceTimeMs?: number): void {
    if (this.settled) return;
    this.settled = true;
    this.deviceTimeMs = deviceTimeMs;
    this.scheduler.retire();
  }

  fail(error: unknown): void {
    if (this.settled) return;
    const aborted = this.signal?.aborted && error === this.signal.reason;
    this.failure = { error: aborted ? error : naming(this.label, error) };
    this.complete();
  }

  print(text: string, calls: readonly PrintfCall[] = NONE): void {
    this.output += text;
    this.printed = this.printed.concat(calls);
  }

  report(report: CheckReport): void {
    this.reports = [...this.reports, report];
  }
}

/** A subclass such as the compiler's carries more than a message, and names its own place. */
function naming(label: string, error: unknown): unknown {
  if (error instanceof Error && 'diagnostics' in error) return error;
  if (error instanceof OpenClError) return new OpenClError(error.code, `${label}: ${error.detail}`, { cause: error });
  const detail = error instanceof Error ? error.message : String(error);
  return new OpenClError('CL_OUT_OF_RESOURCES', `${label}: ${detail}`, { cause: error });
}
