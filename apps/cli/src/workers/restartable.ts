/** Work that a driver may crash or hang is done elsewhere, so that it costs one request and not the whole run. */

/** A process or a browser that answers one request at a time. */
export interface Connection<Request, Reply, Progress = never> {
  /** Rejects if the other end dies, after passing on all the progress that it told of. */
  ask(request: Request, onProgress?: (progress: Progress) => void): Promise<Reply>;
  /** Ends it, whatever it is doing. */
  stop(): Promise<void>;
}

export type Answer<Reply> =
  { readonly kind: 'reply'; readonly reply: Reply } | { readonly kind: 'crash' | 'timeout'; readonly message: string };

export interface AskOptions<Progress> {
  /** The time to start a connection does not count. */
  readonly timeoutSeconds: number;
  /** `restartClock` gives the request its whole time again. */
  readonly onProgress?: (progress: Progress, restartClock: () => void) => void;
}

/** A connection that is started when first needed, and again after it has crashed or run out of time. */
export class Restartable<Request, Reply, Progress = never> {
  /** `connection` is one that has been started already. */
  constructor(
    private readonly start: () => Connection<Request, Reply, Progress> | Promise<Connection<Request, Reply, Progress>>,
    private connection?: Connection<Request, Reply, Progress>,
  ) {}

  /** Rejects only if `start` does. */
  async ask(request: Request, { timeoutSeconds, onProgress }: AskOptions<Progress>): Promise<Answer<Reply>> {
    this.connection ??= await this.start();
    const { connection } = this;
    const answer = await new Promise<Answer<Reply>>((resolve) => {
      const message = `no result after ${timeoutSeconds} s`;
      const timer = setTimeout(() => resolve({ kind: 'timeout', message }), timeoutSeconds * 1000);
      connection
        .ask(request, (progress) => onProgress?.(progress, () => timer.refresh()))
        .then(
          (reply) => resolve({ kind: 'reply', reply }),
          (error: Error) => resolve({ kind: 'crash', message: error.message.split('\n')[0] }),
        )
        .finally(() => clearTimeout(timer));
    });
    if (answer.kind !== 'reply') await this.stop();
    return answer;
  }

  async stop(): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    await connection?.stop();
  }
}
