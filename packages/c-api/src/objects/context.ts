import { OpenClError } from '@texelcl/formats';
import { ClObject } from '../handles';
import type { Host } from '../host';
import type { Platform } from '../platform';

/** One of the program's functions, with the pointer that it wants back. */
export interface Notify {
  readonly function: number;
  readonly userData: number;
}

/** The last two parameters of a call that takes an optional callback. */
export function optionalNotify(notify: number, userData: number): Notify | undefined {
  if (notify !== 0) return { function: notify, userData };
  if (userData !== 0) throw new OpenClError('CL_INVALID_VALUE', 'user_data is given without a callback');
  return undefined;
}

export function requiredNotify(notify: number, userData: number): Notify {
  if (notify === 0) throw new OpenClError('CL_INVALID_VALUE', 'the callback is null');
  return { function: notify, userData };
}

/** Destructor callbacks run in the reverse of the order in which they were set. */
export async function runDestructors(host: Host, handle: number, destructors: readonly Notify[]): Promise<void> {
  for (const notify of destructors.toReversed()) await host.callBack({ ...notify, kind: 'object', handle });
}

export class ClContext extends ClObject {
  static readonly cType = 'cl_context';
  static readonly invalid = 'CL_INVALID_CONTEXT';
  readonly destructors: Notify[] = [];

  constructor(
    readonly platform: Platform,
    readonly properties: readonly number[],
    private readonly onError: Notify | undefined,
  ) {
    super(platform.objects, []);
  }

  /** Tells of a command that failed after it was queued, since the code that a later call returns cannot say why. */
  reportFailure(error: unknown): void {
    const { host } = this.platform;
    const message = error instanceof Error ? error.message : String(error);
    host.warn(message);
    if (this.onError) void host.callBack({ ...this.onError, kind: 'error', message });
  }

  assertOwns(object: { readonly context: ClContext }, name: string): void {
    if (object.context !== this) throw new OpenClError('CL_INVALID_CONTEXT', `${name} belongs to another context`);
  }

  protected override destroy(): void | Promise<void> {
    if (this.destructors.length > 0) return runDestructors(this.platform.host, this.handle, this.destructors);
  }
}
