/**
 * A worker thread. The back end starts it from `source.ts`, which is this folder bundled into one string, so that it
 * survives any bundler and there is no file to find. After a change here, write that file again:
 *
 *     npx vitest run packages/cpu-backend/test/worker-source.test.ts --update
 */
import { JobRunner, now } from './job-runner';
import { JOB_FIELDS, type MirroredJob, PAGE_BYTES, type WorkerPort } from './protocol';
import { RingServer } from './ring-server';

/** `threads.ts` puts it in scope. */
declare const port: WorkerPort;

let server: RingServer | undefined;
let mirror: JobRunner | undefined;

port.onmessage = ({ data: message }) => {
  switch (message.kind) {
    case 'join': {
      const runner = new JobRunner(message.memory);
      for (const module of message.modules) runner.load(module);
      server = new RingServer(port, runner, message.modulesSent);
      server.serve();
      break;
    }
    case 'load':
      server?.load(message.load);
      server?.serve();
      break;
    case 'mirror':
      mirror ??= new JobRunner(new WebAssembly.Memory({ initial: 1, maximum: 65536 }));
      runMirrored(mirror, message);
      break;
  }
};

function runMirrored(runner: JobRunner, { load, job, heapBytes, incoming, outgoing }: MirroredJob): void {
  const { memory } = runner;
  if (load) runner.load(load);
  if (heapBytes > memory.buffer.byteLength) memory.grow((heapBytes - memory.buffer.byteLength) / PAGE_BYTES);
  runner.view(heapBytes / PAGE_BYTES);
  const heap = new Uint8Array(memory.buffer);
  for (const { address, bytes } of incoming) heap.set(bytes, address);
  runner.takePart(job, 0);
  runner.times[(job + JOB_FIELDS.endTime) / 8] = now();
  const parcels = outgoing.map(({ address, size }) => ({ address, bytes: heap.slice(address, address + size) }));
  const buffers = parcels.map(({ bytes }) => bytes.buffer);
  port.postMessage(parcels, buffers);
}
