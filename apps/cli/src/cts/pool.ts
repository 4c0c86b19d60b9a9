import type { Case, CaseResult } from '@texelcl/cts-runner';
import { cutShort } from '@texelcl/cts-runner/internal';
import type { RecordedCall } from '@texelcl/reproducer';
import type { DeviceInfo } from '@texelcl/runtime';
import { Failure } from '../errors';
import { Restartable } from '../workers/restartable';
import { outputLog, type StartWorker, type Worker } from './worker';

interface RunOptions {
  readonly jobs: number;
  readonly seed: number;
  readonly timeoutSeconds: number;
  readonly onResult: (result: CaseResult) => Promise<void>;
}

export interface Pool {
  readonly device: DeviceInfo;
  /** Shares the cases among workers. One that dies or hangs fails its case, and is replaced. */
  run(cases: readonly Case[], options: RunOptions): Promise<void>;
}

type Output = ReturnType<typeof outputLog>;

/** Starts one worker, to learn the device. */
export async function openPool(startWorker: StartWorker): Promise<Pool> {
  const start = async (output: Output): Promise<Worker> => {
    const worker = await startWorker(output.add).catch((error: Error) => {
      throw error instanceof Failure ? new Failure(`${error.message}\n${output.take()}`, { cause: error }) : error;
    });
    // What a driver says as it starts belongs to no case.
    output.take();
    return worker;
  };
  const firstOutput = outputLog();
  const first = await start(firstOutput);
  const { device } = first;

  const run: Pool['run'] = async (cases, { jobs, seed, timeoutSeconds, onResult }) => {
    const waiting = cases.values();
    const work = async (output: Output, started?: Worker): Promise<void> => {
      const worker = new Restartable(() => start(output), started);
      for (const testCase of waiting) {
        const { suite, test, params, query } = testCase;
        const calls: RecordedCall[] = [];
        const began = performance.now();
        const answer = await worker.ask(
          { suite, test, params, query },
          { timeoutSeconds, onProgress: (call) => calls.push(call) },
        );
        const durationMs = Math.round(performance.now() - began);
        const result =
          answer.kind === 'reply'
            ? answer.reply
            : cutShort(testCase, { status: answer.kind, message: answer.message, durationMs }, calls, { device, seed });
        if (result.status === 'crash') await worker.stop();
        // What was printed travels apart from the result, and may be a turn behind it.
        await new Promise(setImmediate);
        const printed = output.take();
        await onResult(
          printed && result.status !== 'pass' && result.status !== 'skip' ? { ...result, output: printed } : result,
        );
      }
      await worker.stop();
    };
    await Promise.all([work(firstOutput, first), ...Array.from({ length: jobs - 1 }, () => work(outputLog()))]);
  };
  return { device, run };
}
