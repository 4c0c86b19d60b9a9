import type { Context } from '@texelcl/runtime';

/** The devices of a run. One that a failing case has lost is opened again for the next. */
export class Devices {
  private readonly contexts: (Context | undefined)[] = [];

  constructor(private readonly openers: readonly (() => Promise<Context>)[]) {}

  async open(): Promise<Context[]> {
    const opened: Context[] = [];
    for (const [index, open] of this.openers.entries()) {
      const context = this.contexts[index] ?? (await open());
      this.contexts[index] = context;
      context.lost.then(() => {
        if (this.contexts[index] === context) this.contexts[index] = undefined;
      });
      opened.push(context);
    }
    return opened;
  }
}
