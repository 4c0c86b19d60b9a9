/** A worker that is a second run of this program. It answers its settings with its device, and each case with a result. */
import { type CaseResult, IMAGE_SUITES } from '@texelcl/cts-runner';
import type { RecordedCall } from '@texelcl/reproducer';
import type { Backend, DeviceInfo } from '@texelcl/runtime';
import { WORKER_COMMAND } from '../commands/cts/flags';
import { openDevice } from '../devices';
import { Failure, UsageError } from '../errors';
import { isChild, serveParent, startChild } from '../workers/child-process';
import { type CaseRequest, openRunner, type Worker, type WorkerRunner, type WorkerSettings } from './worker';

type Greeting = { readonly device: DeviceInfo } | { readonly refusal: string };
type Request = WorkerSettings | CaseRequest;
type Reply = Greeting | CaseResult;

export async function startProcessWorker(settings: WorkerSettings, onOutput: (text: string) => void): Promise<Worker> {
  const child = startChild<Request, Reply, RecordedCall>({ args: [WORKER_COMMAND], onOutput });
  const greeting = (await child.ask(settings).catch((error: Error) => {
    throw new Failure(`the device could not be opened: ${error.message}`);
  })) as Greeting;
  if ('refusal' in greeting) {
    await child.stop();
    throw new UsageError(greeting.refusal);
  }
  return {
    device: greeting.device,
    ask: (request, onCall) => child.ask(request, onCall) as Promise<CaseResult>,
    stop: child.stop,
  };
}

export async function serveCases(): Promise<void> {
  if (!isChild()) throw new UsageError(`${WORKER_COMMAND} is started by 'texelcl cts'`);
  let runner: WorkerRunner;
  await serveParent<Request, Reply, RecordedCall>(async (request, tell) => {
    if ('query' in request) return runner.run(request);
    try {
      runner = await openRunner(IMAGE_SUITES, request, () => createBackend(request), tell);
      return { device: runner.device };
    } catch (error) {
      return { refusal: (error as Error).message };
    }
  });
}

async function createBackend({ device, threads, specialize }: WorkerSettings): Promise<Backend> {
  if (!specialize) return (await import('@texelcl/gpu-backend')).createGpuBackend({ specialize });
  return (await openDevice(device, { threads })).backend;
}
