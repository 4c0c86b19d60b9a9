import { CallLog, callsLeadingTo, type RecordedCall, recordCalls } from '@texelcl/reproducer';
import { type Backend, createContext, type DeviceInfo } from '@texelcl/runtime';
import { CaseContext, type DeviceState, Verdict } from './case-context';
import { callTrail, type Fault, functionNamedIn, sectionOf } from './fault';
import { hashText } from './query';
import { type CaseResult, DEFAULT_SEED } from './report';
import { reproducerOf, type Sighting } from './reproducer';
import type { Case } from './selection';

export interface RunnerOptions {
  /** Called at the start, and again whenever the device has been lost or has hung. */
  readonly createBackend: () => Backend | Promise<Backend>;
  /** The default is 1. */
  readonly seed?: number;
  /** The default is a minute. It cannot interrupt a call that blocks the thread: for that, run cases in another process. */
  readonly caseTimeoutMs?: number;
  /** Gives the result of each failure and crash a `reproducer`. */
  readonly reproducers?: boolean;
  /** Told of each call of the C API before it is made, so that another process can say where this one crashed. */
  readonly onCall?: (call: RecordedCall) => void;
}

/** Runs cases one at a time on one device. */
export interface CaseRunner {
  readonly device: DeviceInfo;
  /** It rejects only if the device cannot be opened again. */
  run(testCase: Case): Promise<CaseResult>;
  dispose(): Promise<void>;
}

const DEFAULT_TIMEOUT_MS = 60_000;

type Ending = Pick<CaseResult, 'status'> & Partial<Fault>;

export async function createCaseRunner(options: RunnerOptions): Promise<CaseRunner> {
  const { createBackend, seed = DEFAULT_SEED, caseTimeoutMs = DEFAULT_TIMEOUT_MS, reproducers, onCall } = options;
  let state: (DeviceState & { usable: boolean; log: CallLog }) | undefined;

  const open = async (): Promise<NonNullable<typeof state>> => {
    if (state?.usable) return state;
    // A device that hangs may never finish, so its disposal is not awaited.
    state?.context.dispose().catch(() => {});
    const opened: NonNullable<typeof state> = {
      context: createContext(
        recordCalls(await createBackend(), () => opened.log),
        { passThrough: true },
      ),
      log: new CallLog(),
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
      const log = new CallLog({ withData: reproducers, onCall });
      device.log = log;
      const started = performance.now();
      const timeout = new AbortController();
      let timer: ReturnType<typeof setTimeout> | undefined;
      const timedOut = new Promise<Ending>((resolve) => {
        timer = setTimeout(() => {
          device.usable = false;
          resolve({ status: 'timeout', message: `no result after ${caseTimeoutMs / 1000} s`, expected: [] });
          timeout.abort();
        }, caseTimeoutMs);
      });
      const t = new CaseContext(device, hashText(`${seed} ${testCase.query}`), timeout.signal);
      const ending = await Promise.race([timedOut, execute(t, testCase)]);
      clearTimeout(timer);
      const durationMs = Math.round(performance.now() - started);
      return resultOf(testCase, { ...ending, durationMs }, log, { device: device.context.device, seed });
    },
    async dispose() {
      if (state?.usable) await state.context.dispose();
      else state?.context.dispose().catch(() => {});
    },
  };
}

function resultOf(
  { query, definition }: Case,
  { expected, blame, ...ending }: Ending & { durationMs: number },
  log: CallLog,
  sighting: Sighting,
): CaseResult {
  if (ending.status === 'pass' || ending.status === 'skip') return { query, ...ending };
  const [first] = expected ?? [];
  const trail = callTrail(callsLeadingTo(log, first), blame);
  const spec = (first?.kind === 'error' && sectionOf(trail.call ?? '')) || definition.spec;
  const result = { query, ...ending, spec, ...trail };
  const reproducer = expected && ending.status !== 'warn' && reproducerOf(result, sighting, log, expected);
  return reproducer ? { ...result, reproducer } : result;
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
    // A program that makes the same calls meets the same error, so it needs no expectation of its own.
    const blame = functionNamedIn(message);
    const fromDevice = (lost || blame) && { expected: [], blame };
    return {
      status: lost ? 'crash' : 'fail',
      message,
      ...fromDevice,
      ...(more.length > 0 && { detail: more.join('\n') }),
    };
  } finally {
    t.release();
  }
}
