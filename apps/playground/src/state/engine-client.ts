/** The page's end of a worker. */
import { proxy, type Remote, wrap } from 'comlink';
import type { Engine } from '../engine/engine';
import type { DeviceKind } from '../engine/protocol';

export class EngineClient {
  onDeviceLost: (kind: DeviceKind, message: string) => void = () => {};
  private running: { readonly worker: Worker; readonly engine: Remote<Engine> } | undefined;
  private readonly waiting = new Set<(error: Error) => void>();

  /** Starts the worker, if it is not running. */
  start(): Remote<Engine> {
    if (this.running) return this.running.engine;
    const worker = new Worker(new URL('../engine/worker.ts', import.meta.url), { type: 'module', name: 'engine' });
    worker.addEventListener('error', ({ message }) =>
      this.end(message || 'the compiler did not load; check the connection and run again'),
    );
    const engine = wrap<Engine>(worker);
    void engine.watchDevices(proxy((kind, message) => this.onDeviceLost(kind, message)));
    this.running = { worker, engine };
    return engine;
  }

  /** Makes one call, which rejects if the worker is ended first. */
  readonly ask = <Result>(call: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> => {
    const answer = call(this.start());
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      answer.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  };

  /** For work that will not stop when asked. The next call starts a new worker. */
  end(reason: string): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const reject of this.waiting) reject(new Error(reason));
    this.waiting.clear();
  }
}

export const editorEngine = new EngineClient();
export const { ask } = editorEngine;
