/** What runs cases out of the command's own process, so that a driver's crash or hang ends only one case. */
import { type Case, type CaseResult, type CaseRunner, createCaseRunner, type Suite } from '@texelcl/cts-runner';
import type { RecordedCall } from '@texelcl/reproducer';
import type { Backend, DeviceInfo } from '@texelcl/runtime';
import type { Connection } from '../workers/restartable';

export interface WorkerSettings {
  readonly device: string;
  readonly seed: number;
  readonly specialize: boolean;
  readonly reproducers: boolean;
  /** For the CPU device. */
  readonly threads: number | undefined;
}

/** A case as plain data. */
export type CaseRequest = Omit<Case, 'definition'>;

/** The command's side. A worker tells of each call of the C API before it makes it. */
export interface Worker extends Connection<CaseRequest, CaseResult, RecordedCall> {
  readonly device: DeviceInfo;
}

/** The worker's own side. */
export interface WorkerRunner {
  readonly device: DeviceInfo;
  run(request: CaseRequest): Promise<CaseResult>;
}

/** `onOutput` gets what the worker prints. */
export type StartWorker = (onOutput: (text: string) => void) => Promise<Worker>;

/** The command keeps the time, and ends the whole worker. This is the longest delay that a timer takes. */
const NEVER_MS = 2 ** 31 - 1;

export async function openRunner(
  suites: readonly Suite[],
  { seed, reproducers }: WorkerSettings,
  createBackend: () => Promise<Backend>,
  onCall: (call: RecordedCall) => void,
): Promise<WorkerRunner> {
  const runner: CaseRunner = await createCaseRunner({
    createBackend,
    seed,
    reproducers,
    onCall,
    caseTimeoutMs: NEVER_MS,
  });
  return {
    device: runner.device,
    run(request) {
      const definition = suites
        .find(({ name }) => name === request.suite)
        ?.tests.find(({ name }) => name === request.test);
      if (!definition) throw new Error(`the worker has no test for ${request.query}`);
      return runner.run({ ...request, definition });
    },
  };
}

const MAX_OUTPUT_CHARACTERS = 8000;

/** Keeps the end of what a worker prints, since that is where a crash is explained. */
export function outputLog(): { add(text: string): void; take(): string } {
  let kept = '';
  return {
    add(text) {
      kept = (kept + text).slice(-MAX_OUTPUT_CHARACTERS);
    },
    take() {
      const text = kept.trim();
      kept = '';
      return text;
    },
  };
}
