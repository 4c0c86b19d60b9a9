import { OpenClError } from '@texelcl/formats';
import { QueueState } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { ClObject } from '../handles';
import type { ClContext } from './context';

export class ClQueue extends ClObject {
  static readonly cType = 'cl_command_queue';
  static readonly invalid = 'CL_INVALID_COMMAND_QUEUE';
  readonly state: QueueState;

  /** `properties` is the list that it was made from, if there was one. */
  constructor(
    readonly context: ClContext,
    readonly flags: number,
    readonly properties: readonly number[],
  ) {
    super(context.platform.objects, [context]);
    this.state = new QueueState((flags & CL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) !== 0);
  }

  get isProfiled(): boolean {
    return (this.flags & CL.QUEUE_PROFILING_ENABLE) !== 0;
  }

  /**
   * Tells of the first command that has failed since the last wait, and gives the error for the waiting call. Many
   * programs keep no event for a launch, and would otherwise take its untouched output for a result.
   */
  takeFailure(): OpenClError | undefined {
    const failure = this.state.unreported;
    this.state.unreported = undefined;
    if (!failure) return undefined;
    const { error } = failure;
    const wasCancelled = error instanceof OpenClError && error.code === 'CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST';
    if (wasCancelled) return undefined;
    this.context.reportFailure(error);
    return new OpenClError('CL_OUT_OF_RESOURCES', 'a command in the queue has failed', { cause: error });
  }

  /** A queue's commands still run after it is released, and need their context. */
  protected override destroy(): Promise<void> {
    return new Promise((resolve) => this.context.platform.session.afterQueued(this.state, resolve));
  }
}
