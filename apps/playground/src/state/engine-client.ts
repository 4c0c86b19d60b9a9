/** The page's end of the worker. */
import { proxy, type Remote, wrap } from 'comlink';
import type { Engine } from '../engine/engine';
import type { DeviceKind } from '../engine/protocol';

type LossListener = (kind: DeviceKind, message: string) => void;

let running: { readonly worker: Worker; readonly engine: Remote<Engine> } | undefined;
let onLost: LossListener = () => {};
const waiting = new Set<(error: Error) => void>();

export function watchDevices(listener: LossListener): void {
  onLost = listener;
}

/** Makes one call, which rejects if the worker is ended first. */
export function ask<Result>(call: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
  running ??= start();
  const answer = call(running.engine);
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    answer.then(resolve, reject).finally(() => waiting.delete(reject));
  });
}

/** For work that will not stop when asked. The next call starts a new worker. */
export function endEngine(reason: string): void {
  running?.worker.terminate();
  running = undefined;
  for (const reject of waiting) reject(new Error(reason));
  waiting.clear();
}

function start(): NonNullable<typeof running> {
  const worker = new Worker(new URL('../engine/worker.ts', import.meta.url), { type: 'module', name: 'engine' });
  worker.addEventListener('error', ({ message }) =>
    endEngine(message || 'the compiler did not load; check the connection and run again'),
  );
  const engine = wrap<Engine>(worker);
  void engine.watchDevices(proxy((kind, message) => onLost(kind, message)));
  return { worker, engine };
}
