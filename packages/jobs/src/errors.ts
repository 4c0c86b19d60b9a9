import type { Kernel } from '@texelcl/runtime';

/** A job that is not valid, or that does not fit its kernels or files. */
export class JobError extends Error {
  override readonly name = 'JobError';
}

/** Runs `work`, and starts the message of whatever it throws with `place`, such as `steps[2]`. */
export async function within<T>(place: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof Error)) throw cause;
    throw new JobError(`${place}: ${cause.message}`, { cause });
  }
}

/** A fault in a step is shown with the kernel's signature. */
export function stepFault(cause: unknown, place: string, kernel: Kernel): unknown {
  if (!(cause instanceof JobError)) return cause;
  return new JobError(`${place && `${place}: `}${cause.message}\n  ${kernel.signature}`, { cause });
}
