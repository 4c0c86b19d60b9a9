/** Sets the checker beside Oclgrind. See this package's README. */

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CASES } from '@texelcl/bench';
import { loadCase, Noise } from '@texelcl/bench/internal';
import { buildJob, type JobBuildOptions } from '@texelcl/jobs';
import { createOpenClBackend } from '@texelcl/opencl-backend';
import { type Context, createContext } from '@texelcl/runtime';
import {
  count,
  darktable,
  isChild,
  MISTAKES,
  openContext,
  Restartable,
  required,
  runMistake,
  serveParent,
  startChild,
} from '@texelcl/test-support';
import { Argument, program } from 'commander';
import { Library } from '../../../packages/opencl-backend/src/library';

/** The text of a mistake, or the name of a case to time. */
type Request = { readonly mistake: string } | { readonly timed: string; readonly options: string };

const LIBRARY = '/usr/lib/oclgrind/liboclgrind-rt-icd.so';
const UNOPTIMIZED = '-cl-opt-disable';
const PATIENCE = { timeoutSeconds: 3600 };
/** The first line of each of Oclgrind's reports, less its numbers. */
const HEADING = /^(Invalid|Unaligned|Uninitialized|Controlflow|Work-group div|Work-item fin|Index|\S+ data race).*$/gm;

/** Oclgrind in a child process. */
class Oclgrind {
  private readonly child = new Restartable<Request, number>(() => startChild({ onOutput: () => {} }));
  private logLength = 0;

  constructor(private readonly log: string) {}

  /** `ms` is absent if it crashed, or gave up on an instruction. */
  async ask(request: Request): Promise<{ ms?: number; said: string }> {
    const answer = await this.child.ask(request, PATIENCE);
    const whole = readFileSync(this.log, 'latin1');
    const said = whole.slice(this.logLength);
    // A new process starts the log again.
    this.logLength = answer.kind === 'reply' ? whole.length : 0;
    return answer.kind === 'reply' && !said.includes('FATAL ERROR') ? { ms: answer.reply, said } : { said };
  }

  stop(): Promise<void> {
    this.logLength = 0;
    return this.child.stop();
  }
}

program
  .addArgument(new Argument('<what>').choices(['kinds', 'speed']))
  .option('--size <side>', 'of the pictures that are timed', count, 256)
  .parse();
const { size } = program.opts<{ size: number }>();
process.env.TEXELCL_CACHE = 'off';

if (isChild()) await serve();
else {
  const folder = mkdtempSync(join(tmpdir(), 'texelcl-oclgrind-'));
  writeFileSync(join(folder, 'oclgrind.icd'), LIBRARY);
  const log = join(folder, 'log');
  Object.assign(process.env, {
    OCL_ICD_VENDORS: folder,
    OCLGRIND_DATA_RACES: '1',
    OCLGRIND_UNINITIALIZED: '1',
    OCLGRIND_NUM_THREADS: '1',
    OCLGRIND_LOG: log,
    // Writing reports should be little of the time.
    OCLGRIND_MAX_ERRORS: program.args[0] === 'kinds' ? '1000000' : '1000',
  });
  const [context, oclgrind] = [await openContext('cpu'), new Oclgrind(log)];
  await (program.args[0] === 'kinds' ? compareKinds : compareSpeed)(context, oclgrind);
  await Promise.all([context.dispose(), oclgrind.stop()]);
  rmSync(folder, { recursive: true });
}

async function serve(): Promise<void> {
  // Oclgrind's check of uninitialised values crashes if a kernel runs on another thread than the one that made the context.
  Library.prototype.callAsync = async function (name, ...args) {
    this.call(name, ...args);
  };
  // Without validation, new memory is not cleared, so Oclgrind sees that nothing has written it.
  const context = createContext(await createOpenClBackend({ device: 'Oclgrind' }), { passThrough: true });
  await serveParent<Request, number>(async (request) => {
    if ('timed' in request) return (await timeCase(context, request.timed, request.options, {}, 1))[0];
    // Its optimiser would remove some of the mistakes.
    await runMistake(context, request.mistake, { options: UNOPTIMIZED });
    return 0;
  });
}

async function compareKinds(context: Context, oclgrind: Oclgrind): Promise<void> {
  for (const [kind, texts] of Object.entries(MISTAKES)) {
    const found = { ours: 0, theirs: 0 };
    const headings = new Set<string>();
    for (const mistake of texts) {
      found.ours += Number(
        (await runMistake(context, mistake, { check: true })).some((report) => report.kind === kind),
      );
      const { ms, said } = await oclgrind.ask({ mistake });
      if (ms === undefined) throw new Error(`Oclgrind failed on ${mistake}\n${said}`);
      const reports = said.match(HEADING) ?? [];
      found.theirs += Number(reports.length > 0);
      for (const heading of reports) headings.add(heading.replace(/ (at|of size|address 0x).*|\d+/g, ''));
    }
    console.log(
      `${kind}: of ${texts.length}, we name ${found.ours}; Oclgrind reports on ${found.theirs}: ${[...headings].join('; ')}`,
    );
  }
}

async function compareSpeed(context: Context, oclgrind: Oclgrind): Promise<void> {
  const ratios: number[][] = [];
  for (const { name } of CASES.filter(({ group }) => group === 'darktable')) {
    await oclgrind.stop();
    const optimized = await oclgrind.ask({ timed: name, options: '' });
    const { ms } = optimized.ms === undefined ? await oclgrind.ask({ timed: name, options: UNOPTIMIZED }) : optimized;
    if (ms === undefined) {
      console.log(`${name}: Oclgrind cannot run it`);
      continue;
    }
    const ours = await timeCase(context, name, '', { check: true }, 2);
    ratios.push(ours.map((own) => ms / own));
    const theirs = `Oclgrind ${ms.toFixed(0)} ms${optimized.ms === undefined ? ' (unoptimised)' : ''}`;
    console.log(`${name}: ${theirs}; ours ${ours[0].toFixed(0)} ms with compiling, ${ours[1].toFixed(1)} ms again`);
  }
  for (const [run, title] of ['with our compiling', 'on a second run'].entries()) {
    const each = ratios.map((both) => both[run]);
    const mean = Math.exp(each.reduce((sum, ratio) => sum + Math.log(ratio), 0) / each.length);
    console.log(
      `${title}: ${mean.toFixed(1)}x in geometric mean over ${each.length}, at worst ${Math.min(...each).toFixed(1)}x`,
    );
  }
}

/** The CPU time of all this process's threads for each run, in milliseconds, from the first launch to the end of the last. */
async function timeCase(
  context: Context,
  name: string,
  moreOptions: string,
  options: JobBuildOptions,
  runs: number,
): Promise<number[]> {
  const [found] = CASES.filter((each) => each.name === name);
  const scene = { width: size, height: size, noise: new Noise(), folder: required(darktable) };
  const loaded = await loadCase(found, scene);
  const programs = loaded.programs.map((each) => ({ ...each, options: `${each.options} ${moreOptions}` }));
  const job = await (await buildJob({ ...loaded, programs }, context, options)).prepare();
  await context.queue.finish();
  const times: number[] = [];
  while (times.length < runs) {
    const start = process.cpuUsage();
    job.run();
    await context.queue.finish();
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  job.dispose();
  return times;
}
