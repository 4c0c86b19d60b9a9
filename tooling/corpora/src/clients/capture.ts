/** Captures the benchmark's wider group from FFmpeg and OpenCV, as jobs small enough to carry to another machine. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { CASE_FILE, type CaseSettings, Noise, START_SUFFIX } from '@texelcl/bench/internal';
import { COMPARISONS } from './bounds';
import { COMMON_OPERATIONS, FURTHER_OPERATIONS, type Operation } from './operations';

export interface CaptureOptions {
  /** The `main.js` of a built `texelcl`. */
  readonly cli: string;
  /** The programs choose their kernels and sizes by what this device reports. */
  readonly device: string;
  readonly side: number;
}

const KERNELS_PER_OPERATION = 2;
/** Where the cases of the further operations go, in turn. No tuning may look at those that are set aside. */
const GROUPS = ['wider', 'set-aside', 'set-aside'];
/** A multiple of every pixel's size, and of no usual row's, so that neighbouring rows still differ. */
const KEPT_BYTES = 65520;
const LARGEST_WHOLE_INPUT_BYTES = 1 << 19;
const LARGEST_PIXEL_BYTES = 4;

/** Returns the operations that launched nothing. */
export async function captureClients(folder: string, options: CaptureOptions): Promise<string[]> {
  for (const group of GROUPS) await mkdir(join(folder, group), { recursive: true });
  const scratch = await mkdtemp(join(folder, '.capturing-'));
  const taken = new Set<string>();
  const silent: string[] = [];
  let further = 0;
  try {
    const noise = join(scratch, 'noise.raw');
    await writeFile(noise, new Noise().bytes(LARGEST_PIXEL_BYTES * options.side ** 2));
    for (const operation of [...COMMON_OPERATIONS, ...FURTHER_OPERATIONS]) {
      const launches = await captureOperation(operation, join(scratch, operation.name), noise, options);
      if (launches.length === 0) silent.push(operation.name);
      for (const launch of launches) {
        const { program, steps } = JSON.parse(await readFile(join(launch, 'job.json'), 'utf8'));
        const identity = JSON.stringify([steps[0].kernel, program.options]);
        if (taken.has(identity)) continue;
        const name = `${operation.name}.${steps[0].kernel}`;
        const group = FURTHER_OPERATIONS.includes(operation) ? GROUPS[further++ % GROUPS.length] : 'wider';
        const destination = join(folder, group, name);
        taken.add(identity);
        await shrink(launch, COMPARISONS[name]);
        await rm(destination, { recursive: true, force: true });
        await rename(launch, destination);
        console.log(destination);
      }
      await rm(join(scratch, operation.name), { recursive: true, force: true });
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return silent;
}

/** A launch is saved before it runs, so the program is stopped as soon as the last one that is wanted appears. */
async function captureOperation(
  { command, hasOneKernel }: Operation,
  folder: string,
  noise: string,
  { cli, device, side }: CaptureOptions,
): Promise<string[]> {
  const wanted = hasOneKernel ? 1 : KERNELS_PER_OPERATION;
  const flags = [
    '--device',
    device,
    '--as-gpu',
    '--capture',
    folder,
    '--per-kernel',
    '1',
    '--max-launches',
    String(wanted),
  ];
  await mkdir(folder);
  const child = spawn(process.execPath, [cli, 'exec', ...flags, '--max-size', '4096', '--', ...command(side, noise)], {
    env: { ...process.env, OPENCV_OPENCL_DEVICE: ':GPU:0', OPENCV_OPENCL_CACHE_ENABLE: '0' },
    stdio: ['ignore', 'ignore', 'inherit'],
    // A process group of its own, so that the program and the driver end with it.
    detached: true,
  });
  const exited = once(child, 'exit');
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
  const saved = async (): Promise<string[]> => (await readdir(folder)).filter((name) => /^\d+-/.test(name)).sort();
  while (isRunning() && (await saved()).length < wanted) await setTimeout(50);
  if (isRunning()) process.kill(-(child.pid as number), 'SIGKILL');
  await exited;
  return (await saved()).map((name) => join(folder, name));
}

/** Keeps the start of each large input, which the benchmark repeats. */
async function shrink(launch: string, comparison: Partial<CaseSettings> | undefined): Promise<void> {
  await rm(join(launch, 'expected'), { recursive: true, force: true });
  const repeat: Record<string, number> = {};
  for (const file of (await readdir(launch)).filter((name) => name.endsWith('.raw'))) {
    const bytes = await readFile(join(launch, file));
    if (bytes.length <= LARGEST_WHOLE_INPUT_BYTES) continue;
    repeat[file] = bytes.length;
    await writeFile(join(launch, file + START_SUFFIX), bytes.subarray(0, KEPT_BYTES));
    await rm(join(launch, file));
  }
  const settings: CaseSettings = { version: 1, repeat, ...comparison };
  await writeFile(join(launch, CASE_FILE), `${JSON.stringify(settings, null, 2)}\n`);
}
