/** What runs cases out of the command's own process, so that a driver's crash or hang ends only one case. */
import { type Case, type CaseResult, type CaseRunner, createCaseRunner, type Suite } from '@texelcl/cts-runner';
import type { Backend, DeviceInfo } from '@texelcl/runtime';

export interface WorkerSettings {
  readonly device: string;
  readonly seed: number;
  readonly specialize: boolean;
  /** For the CPU device. */
  readonly threads: number | undefined;
}

/** A case as plain data. */
export type CaseRequest = Omit<Case, 'definition'>;

/** The command's side. */
export interface Worker {
  readonly device: DeviceInfo;
  /** Rejects if the worker dies. */
  run(request: CaseRequest): Promise<CaseResult>;
  /** What it has printed since the last call. */
  takeOutput(): string;
  /** Ends it, whatever it is doing. */
  stop(): Promise<void>;
}

/** The command keeps the time, and ends the whole worker. This is the longest delay that a timer takes. */
const NEVER_MS = 2 ** 31 - 1;

/** The worker's own side. */
export async function openRunner(
  suites: readonly Suite[],
  seed: number,
  createBackend: () => Promise<Backend>,
): Promise<Pick<Worker, 'device' | 'run'>> {
  const runner: CaseRunner = await createCaseRunner({ createBackend, seed, caseTimeoutMs: NEVER_MS });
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
