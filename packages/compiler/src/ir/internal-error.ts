/** A broken invariant: a bug in the compiler, never the user's mistake. */
export class InternalError extends Error {
  constructor(detail: string) {
    super(`internal compiler error (please report it with the kernel): ${detail}`);
    this.name = 'InternalError';
  }
}
