/** `--check` and `--capture`: the program's driver processes write to a journal, and we tell the user what is in it. */
import { fstatSync, mkdirSync, mkdtempSync, openSync, readdirSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkKindNames } from '@texelcl/compiler/internal';
import { type CaptureRequest, type JournalEntry, WATCH_VARIABLE, type WatchRequest } from '@texelcl/icd/internal';
import type { CheckReport } from '@texelcl/runtime';
import { fileError, UsageError } from '../../errors';
import { renderReportAt, summarizeReports } from '../../run/reports';
import { inform, warn } from '../../terminal';
import type { ExecFlags } from './flags';

export interface Watch {
  readonly environment: Readonly<Record<string, string>>;
  /** Prints the summary, and says whether the exit code should tell of it. */
  finish(): boolean;
}

const READ_EVERY_MS = 200;

export async function startWatching(flags: ExecFlags): Promise<Watch> {
  const check = flags.check ? { silence: flags.silence ?? [], enable: flags.enable ?? [] } : undefined;
  // A misspelt kind is refused here, and not by each of the program's builds.
  if (check) checkKindNames([...check.silence, ...check.enable]);
  const journal = new Journal();
  const request: WatchRequest = {
    journal: journal.path,
    kernels: flags.kernel ?? [],
    check,
    capture: captureRequest(flags),
  };
  const findings = new Findings();
  const catchUp = (): void => {
    for (const entry of journal.newEntries()) findings.add(entry);
  };
  const timer = setInterval(catchUp, READ_EVERY_MS);
  return {
    environment: { [WATCH_VARIABLE]: JSON.stringify(request) },
    finish() {
      clearInterval(timer);
      catchUp();
      return findings.summarize(request);
    },
  };
}

function captureRequest({
  capture,
  maxLaunches,
  perKernel = maxLaunches,
  maxSize,
}: ExecFlags): CaptureRequest | undefined {
  if (capture === undefined) return undefined;
  try {
    mkdirSync(capture, { recursive: true });
  } catch (error) {
    throw fileError('write', capture, error);
  }
  const earlier = readdirSync(capture).find((name) => /^\d{4,}-\w+$/.test(name));
  if (earlier)
    throw new UsageError(`${capture} holds captured launches already, such as ${earlier}; name another folder`);
  return {
    folder: resolve(capture),
    mostLaunches: maxLaunches,
    mostOfEachKernel: perKernel,
    mostBytes: maxSize * 2 ** 20,
  };
}

/** A file with no name, so that nothing is left of it. Others open it through our descriptor. */
class Journal {
  readonly path: string;
  readonly #descriptor: number;
  #position = 0;

  constructor() {
    const folder = mkdtempSync(join(tmpdir(), 'texelcl-'));
    this.#descriptor = openSync(join(folder, 'journal'), 'w+');
    rmSync(folder, { recursive: true });
    this.path = `/proc/${process.pid}/fd/${this.#descriptor}`;
  }

  newEntries(): JournalEntry[] {
    const bytes = Buffer.alloc(fstatSync(this.#descriptor).size - this.#position);
    readSync(this.#descriptor, bytes, 0, bytes.length, this.#position);
    const whole = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
    this.#position += whole.length;
    return whole
      .toString()
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }
}

class Findings {
  #launches = 0;
  #captured = 0;
  #hasCaptureFailed = false;
  readonly #skipped = new Map<string, number>();
  /** One for each kind of fault at each place. */
  readonly #reports = new Map<string, CheckReport>();

  add(entry: JournalEntry): void {
    switch (entry.kind) {
      case 'launch':
        this.#launches++;
        break;
      case 'captured':
        this.#captured++;
        break;
      case 'not captured':
        this.#skipped.set(entry.reason, (this.#skipped.get(entry.reason) ?? 0) + 1);
        break;
      case 'capture failed':
        if (!this.#hasCaptureFailed) inform(`error: a launch could not be saved: ${entry.reason}`);
        this.#hasCaptureFailed = true;
        break;
      case 'report': {
        const { report, source, launch } = entry;
        const key = JSON.stringify([report.kind, report.kernel, report.location, source]);
        if (this.#reports.has(key)) break;
        this.#reports.set(key, report);
        inform(`${renderReportAt(report, source)} of launch ${launch}`);
      }
    }
  }

  summarize({ check, capture, kernels }: WatchRequest): boolean {
    const launches = (count: number): string => `${count} ${count === 1 ? 'launch' : 'launches'}`;
    const reports = [...this.#reports.values()];
    if (this.#launches === 0) {
      const named = kernels.length > 0 ? `named ${kernels.join(' or ')} ` : '';
      warn(`the program launched no kernel ${named}on texelcl${named ? '' : '; if it takes only GPUs, add --as-gpu'}`);
      return false;
    }
    if (check) inform(`texelcl checked ${launches(this.#launches)}: ${summarizeReports(reports, check)}`);
    if (capture) {
      const skipped = [...this.#skipped].map(([reason, count]) => `; left out ${launches(count)} ${reason}`);
      inform(`texelcl saved ${launches(this.#captured)} in ${capture.folder}${skipped.join('')}`);
    }
    return this.#hasCaptureFailed || reports.some(({ severity }) => severity === 'error');
  }
}
