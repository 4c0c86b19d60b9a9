import { type Backend, createContext, type DeviceInfo } from '@texelcl/runtime';
import { CaseContext, type DeviceState, type Finding, Verdict } from './case-context';
import { hashText } from './query';
import type { CaseResult } from './report';
import type { Case } from './selection';

export interface RunnerOptions {
  /** Called at the start, and again whenever the device has been lost or has hung. */
  readonly createBackend: () => Backend | Promise<Backend>;
  /** The default is 1. */
  readonly seed?: number;
  /** The default is a minute. It cannot interrupt a call that blocks the thread: for that, run cases in another process. */
  readonly caseTimeoutMs?: number;
}

/** Runs cases one at a time on one device. */
export interface CaseRunner {
  readonly device: DeviceInfo;
  /** It rejects only if the device cannot be opened again. */
  run(testCase: Case): Promise<CaseResult>;
  dispose(): Promise<void>;
}

export const DEFAULT_SEED = 1;
const DEFAULT_TIMEOUT_MS = 60_000;

type Ending = Pick<CaseResult, 'status'> & Partial<Finding>;

export async function createCaseRunner(options: RunnerOptions): Promise<CaseRunner> {
  const { createBackend, seed = DEFAULT_SEED, caseTimeoutMs = DEFAULT_TIMEOUT_MS } = options;
  let state: (DeviceState & { usable: boolean }) | undefined;

  const open = async (): Promise<NonNullable<typeof state>> => {
    if (state?.usable) return state;
    // A device that hangs may never finish, so its disposal is not awaited.
    state?.context.dispose().catch(() => {});
    const opened = {
      context: createContext(await createBackend(), { passThrough: true }),
      memos: new Map(),
      usable: true,
    };
    opened.context.lost.then(() => {
      opened.usable = false;
    });
    state = opened;
    return opened;
  };

  return {
    device: (await open()).context.device,
    async run(testCase) {
      const device = await open();
      const started = performance.now();
      const timeout = new AbortController();
      let timer: ReturnType<typeof setTimeout> | undefined;
      const timedOut = new Promise<Ending>((resolve) => {
        timer = setTimeout(() => {
          device.usable = false;
          resolve({ status: 'timeout', message: `no result after ${caseTimeoutMs / 1000} s` });
          timeout.abort();
        }, caseTimeoutMs);
      });
      const t = new CaseContext(device, hashText(`${seed} ${testCase.query}`), timeout.signal);
      const ending = await Promise.race([timedOut, execute(t, testCase)]);
      clearTimeout(timer);
      return { query: testCase.query, ...ending, durationMs: Math.round(performance.now() - started) };
    },
    async dispose() {
      if (state?.usable) await state.context.dispose();
      else state?.context.dispose().catch(() => {});
    },
  };
}

async function execute(t: CaseContext, { definition, params }: Case): Promise<Ending> {
  try {
    await definition.run(t, params);
    await t.context.queue.finish();
    return t.warnings.length > 0 ? { status: 'warn', ...t.warnings[0] } : { status: 'pass' };
  } catch (error) {
    // A command that failed late must not be blamed on the next case.
    if (!t.signal.aborted) await t.context.queue.finish().catch(() => {});
    if (error instanceof Verdict) return { status: error.status, ...error.finding };
    const [message, ...more] = (error instanceof Error ? error.message : String(error)).split('\n');
    const lost = message.startsWith('CL_DEVICE_NOT_AVAILABLE');
    return { status: lost ? 'crash' : 'fail', message, ...(more.length > 0 && { detail: more.join('\n') }) };
  } finally {
    t.release();
  }
}
