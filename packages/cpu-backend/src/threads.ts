/** Worker threads, in Node and on the web: the only part of the back end that depends on its host. */

import { nodeProcess } from '@texelcl/launch/internal';
import type { WorkerMessage, WorkerReply } from './worker/protocol';
import { WORKER_SOURCE } from './worker/source';

export interface Thread {
  post(message: WorkerMessage, transfer?: ArrayBuffer[]): void;
  /** An idle thread does not keep a Node process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

export interface ThreadEvents {
  reply(reply: WorkerReply): void;
  crash(cause: string): void;
}

export function canShareMemory(): boolean {
  return nodeProcess() !== undefined || globalThis.crossOriginIsolated;
}

export function availableThreads(): number {
  return nodeProcess()?.getBuiltinModule('node:os').availableParallelism() ?? navigator.hardwareConcurrency;
}

export function hostName(): string {
  const versions = nodeProcess()?.versions;
  if (!versions) return navigator.userAgent;
  return versions.deno ? `Deno ${versions.deno}` : `Node ${versions.node}`;
}

export function startThread(events: ThreadEvents): Thread {
  const node = nodeProcess();
  return node ? startNodeThread(node, events) : startWebThread(events);
}

function startNodeThread(node: NodeJS.Process, events: ThreadEvents): Thread {
  const source = `const port = process.getBuiltinModule('node:worker_threads').parentPort;${WORKER_SOURCE}`;
  // The thread needs none of the loaders and hooks that the process was started with.
  const worker = new (node.getBuiltinModule('node:worker_threads').Worker)(source, {
    eval: true,
    execArgv: [],
    env: {},
  });
  worker.on('message', events.reply);
  worker.on('error', (error) => events.crash(String(error)));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

function startWebThread(events: ThreadEvents): Thread {
  const url = URL.createObjectURL(new Blob([`const port = self;${WORKER_SOURCE}`], { type: 'text/javascript' }));
  const worker = new Worker(url, { name: 'texelcl' });
  worker.onmessage = (event: MessageEvent<WorkerReply>) => events.reply(event.data);
  worker.onerror = (event) =>
    events.crash(event.message || "it did not start; a Content-Security-Policy must allow 'worker-src blob:'");
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    setBusy() {},
    terminate() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}
