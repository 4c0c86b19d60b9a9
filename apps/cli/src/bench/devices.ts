import type { Context } from '@texelcl/runtime';
import { openDevice } from '../devices';

/** The devices of a run. One that a failing case has lost is opened again for the next. */
export class Devices {
  private readonly contexts: (Context | undefined)[] = [];

  constructor(
    private readonly specs: readonly string[],
    private readonly threads: number | undefined,
  ) {}

  async open(): Promise<Context[]> {
    const opened: Context[] = [];
    for (const [index, spec] of this.specs.entries()) {
      const context = this.contexts[index] ?? (await openDevice(spec, { threads: this.threads, onPrintf: () => {} }));
      this.contexts[index] = context;
      context.lost.then(() => {
        if (this.contexts[index] === context) this.contexts[index] = undefined;
      });
      opened.push(context);
    }
    return opened;
  }
}
