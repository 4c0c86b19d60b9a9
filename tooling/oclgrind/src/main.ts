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
type Request = { readonly mistake: string } | { readonly timed: string };

const LIBRARY = '/usr/lib/oclgrind/liboclgrind-rt-icd.so';
const PATIENCE = { timeoutSeconds: 3600 };
/** The first line of each of Oclgrind's reports, less its numbers. */
const HEADING = /^(Invalid|Unaligned|Uninitialized|Controlflow|Work-group div|Work-item fin|Index|\S+ data race).*$/gm;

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
  Object.assign(process.env, { OCL_ICD_VENDORS: folder, OCLGRIND_DATA_RACES: '1', OCLGRIND_NUM_THREADS: '1' });
  const context = await openContext('cpu');
  await (program.args[0] === 'kinds' ? compareKinds(context, join(folder, 'log')) : compareSpeed(context));
  await context.dispose();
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
    if ('timed' in request) return (await timeCase(context, request.timed, {}, 1))[0];
    // Its optimiser would remove some of the mistakes.
    await runMistake(context, request.mistake, { options: '-cl-opt-disable' });
    return 0;
  });
}

function startOclgrind(uninitialized: boolean): Restartable<Request, number> {
  return new Restartable(() => {
    process.env.OCLGRIND_UNINITIALIZED = uninitialized ? '1' : '0';
    return startChild({ onOutput: () => {} });
  });
}

async function compareKinds(context: Context, log: string): Promise<void> {
  Object.assign(process.env, { OCLGRIND_LOG: log, OCLGRIND_MAX_ERRORS: '1000000' });
  const oclgrind = startOclgrind(true);
  let seen = 0;
  for (const [kind, texts] of Object.entries(MISTAKES)) {
    const found = { ours: 0, theirs: 0, crashes: 0 };
    const headings = new Set<string>();
    for (const mistake of texts) {
      found.ours += Number(
        (await runMistake(context, mistake, { check: true })).some((report) => report.kind === kind),
      );
      const answer = await oclgrind.ask({ mistake }, PATIENCE);
      const text = readFileSync(log, 'latin1');
      const said = text.slice(seen).match(HEADING) ?? [];
      // A new process starts the log again.
      seen = answer.kind === 'reply' ? text.length : 0;
      found.crashes += Number(answer.kind !== 'reply');
      found.theirs += Number(said.length > 0);
      for (const heading of said) headings.add(heading.replace(/ (at|of size|address 0x).*|\d+/g, ''));
    }
    const crashes = found.crashes > 0 ? `, ${found.crashes} crashed` : '';
    console.log(
      `${kind}: of ${texts.length}, we name ${found.ours}; Oclgrind reports on ${found.theirs}${crashes}: ${[...headings].join('; ')}`,
    );
  }
  await oclgrind.stop();
}

async function compareSpeed(context: Context): Promise<void> {
  const [whole, racesOnly] = [startOclgrind(true), startOclgrind(false)];
  const ratios: number[][] = [];
  for (const { name } of CASES.filter(({ group }) => group === 'darktable')) {
    const first = await whole.ask({ timed: name }, PATIENCE);
    const answer = first.kind === 'reply' ? first : await racesOnly.ask({ timed: name }, PATIENCE);
    if (answer.kind !== 'reply') {
      console.log(`${name}: Oclgrind failed: ${answer.message}`);
      continue;
    }
    const ours = await timeCase(context, name, { check: true }, 2);
    ratios.push(ours.map((ms) => answer.reply / ms));
    const times = `Oclgrind ${answer.reply.toFixed(0)} ms${answer === first ? '' : ' (races alone)'}`;
    console.log(`${name}: ${times}; ours ${ours[0].toFixed(0)} ms with compiling, ${ours[1].toFixed(1)} ms again`);
  }
  for (const [run, title] of ['with our compiling', 'on a second run'].entries()) {
    const each = ratios.map((both) => both[run]);
    const mean = Math.exp(each.reduce((sum, ratio) => sum + Math.log(ratio), 0) / each.length);
    console.log(
      `${title}: ${mean.toFixed(1)}x in geometric mean over ${each.length}, at worst ${Math.min(...each).toFixed(1)}x`,
    );
  }
  await Promise.all([whole.stop(), racesOnly.stop()]);
}

/** The CPU time of all this process's threads for each run, in milliseconds, from the first launch to the end of the last. */
async function timeCase(context: Context, name: string, options: JobBuildOptions, runs: number): Promise<number[]> {
  const [found] = CASES.filter((each) => each.name === name);
  const scene = { width: size, height: size, noise: new Noise(), folder: required(darktable) };
  const job = await (await buildJob(await loadCase(found, scene), context, options)).prepare();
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
