/** A worker that is a second run of this program. It answers its settings with its device, and each case with a result. */
import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import { type CaseResult, IMAGE_SUITES } from '@texelcl/cts-runner';
import type { Backend, DeviceInfo } from '@texelcl/runtime';
import { WORKER_COMMAND } from '../commands/cts/flags';
import { openDevice } from '../devices';
import { Failure, UsageError } from '../errors';
import { type CaseRequest, openRunner, outputLog, type Worker, type WorkerSettings } from './worker';

type Greeting = { readonly device: DeviceInfo } | { readonly refusal: string };

export async function startProcessWorker(settings: WorkerSettings, signal: AbortSignal): Promise<Worker> {
  const child = fork(process.argv[1], [WORKER_COMMAND], { stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  const output = outputLog();
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', output.add);
  const kill = (): boolean => child.kill('SIGKILL');
  signal.addEventListener('abort', kill);
  const ended = new Promise<string>((resolve) =>
    child.on('close', (code, cause) => {
      signal.removeEventListener('abort', kill);
      resolve(`the process ended with ${cause ?? `exit code ${code}`}`);
    }),
  );
  const ask = async <Reply>(message: WorkerSettings | CaseRequest): Promise<Reply> => {
    // If it cannot be sent, the process has ended, which is reported below.
    child.send(message, () => {});
    const reply = await Promise.race([once(child, 'message'), ended]);
    if (typeof reply === 'string') throw new Failure(reply);
    return reply[0];
  };
  const stop = async (): Promise<void> => {
    kill();
    await ended;
  };

  const greeting = await ask<Greeting>(settings).catch((error: Error) => {
    throw new Failure(`the device could not be opened: ${error.message}\n${output.take()}`);
  });
  if ('refusal' in greeting) {
    await stop();
    throw new UsageError(greeting.refusal);
  }
  return { device: greeting.device, run: (request) => ask<CaseResult>(request), takeOutput: output.take, stop };
}

export async function serveCases(): Promise<void> {
  if (!process.send) throw new UsageError(`${WORKER_COMMAND} is started by 'texelcl cts'`);
  process.on('disconnect', () => process.exit());
  let runner: Awaited<ReturnType<typeof openRunner>> | undefined;
  for await (const [message] of on(process, 'message')) {
    if (runner) {
      process.send(await runner.run(message));
      continue;
    }
    try {
      runner = await openRunner(IMAGE_SUITES, message.seed, () => createBackend(message));
      process.send({ device: runner.device } satisfies Greeting);
    } catch (error) {
      process.send({ refusal: (error as Error).message } satisfies Greeting);
    }
  }
}

async function createBackend({ device, threads, specialize }: WorkerSettings): Promise<Backend> {
  if (!specialize) return (await import('@texelcl/gpu-backend')).createGpuBackend({ specialize });
  return (await openDevice(device, { threads })).backend;
}
