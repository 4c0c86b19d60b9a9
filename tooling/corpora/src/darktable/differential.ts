/**
 * Runs a program's kernels on a device and on a reference driver, with arguments that the checker finds no fault in. A
 * kernel for which there are none fails, unless `NOT_COMPARED` gives the reason: the fault could be the checker's.
 */

import { FORCE_OPTIMIZATIONS } from '@texelcl/compiler/internal';
import type { Context, Program } from '@texelcl/runtime';
import type { Result } from '@texelcl/test-support';
import { compareContents, nudged, seededContents } from './contents';
import { INITIALISED_LANES, NOT_COMPARED, TOLERATED_REPORTS } from './exceptions';
import { type Contents, launch, type Plan } from './launch';
import { planLaunch } from './plan';
import { type KernelFacts, kernelsOf, type ProgramText, readProgram } from './programs';

export interface Devices<T = Context> {
  readonly tested: T;
  readonly reference: T;
  /** The CPU back end. */
  readonly checker: T;
}

const ATTEMPTS = 24;
const ENDLESS_AFTER_MS = 30_000;
const NUDGE_SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

/** The `native_` functions that darktable calls, made the full ones. */
const WITHOUT_NATIVE = ['powr', 'sqrt', 'exp', 'exp2', 'exp10', 'log', 'log2', 'log10', 'sin', 'cos']
  .map((name) => `#undef native_${name}\n#define native_${name} ${name}\n`)
  .join('');

export async function compareProgramFile(devices: Devices, corpus: string, file: string): Promise<Result[]> {
  const text = readProgram(corpus, file);
  const kernels = kernelsOf(text);
  const results = await compareKernels(devices, text, kernels);
  const failed = kernels.filter((_, index) => results[index].status === 'fail');
  if (failed.length === 0) return results;

  // How far a `native_` function is off is for each device to choose, so a difference may be no fault.
  const source = { name: file, text: WITHOUT_NATIVE + text.source.text };
  const retried = await compareKernels(devices, { ...text, source }, failed);
  return results.map((result) =>
    retried.some(({ name, status }) => name === result.name && status === 'pass')
      ? {
          file,
          name: result.name,
          status: 'pass',
          note: `it matches only without native_ functions (${result.reason})`,
        }
      : result,
  );
}

async function compareKernels(
  devices: Devices,
  { source, options }: ProgramText,
  kernels: readonly KernelFacts[],
): Promise<Result[]> {
  const programs = {
    // The launches are small, and would otherwise go without most of the optimisations.
    tested: await devices.tested.buildProgram(source, { ...options, ...FORCE_OPTIMIZATIONS }),
    reference: await devices.reference.buildProgram(source, options),
    checker: await devices.checker.buildProgram(source, { ...options, check: true }),
  };
  const results: Result[] = [];
  for (const kernel of kernels) {
    const verdict = await compareKernel(devices, programs, kernel).catch(
      (error) => ({ status: 'fail', reason: String(error) }) as const,
    );
    results.push({ file: source.name, name: kernel.reflection.name, ...verdict });
  }
  for (const program of Object.values(programs)) program.dispose();
  return results;
}

async function compareKernel(
  devices: Devices,
  programs: Devices<Program>,
  kernel: KernelFacts,
): Promise<Omit<Result, 'file' | 'name'>> {
  const known = NOT_COMPARED[kernel.reflection.name];
  if (known) return { status: 'skip', reason: known };
  const run = (role: keyof Devices, plan: Plan, contents: Contents): ReturnType<typeof launch> =>
    launch(devices[role], programs[role], plan, contents);

  const { name } = kernel.reflection;
  const tolerated = name in INITIALISED_LANES ? 'uninitialized-variable' : TOLERATED_REPORTS[name];
  const findings = new Set<string>();
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const plan = planLaunch(kernel, attempt);
    const before = seededContents(plan, attempt);
    const signal = AbortSignal.timeout(ENDLESS_AFTER_MS);
    const checked = await launch(devices.checker, programs.checker, plan, before, signal).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (!checked) return { status: 'fail', reason: `attempt ${attempt} did not end on the checker` };
    const objections = checked.findings.filter((kind) => kind !== tolerated);
    for (const kind of objections) findings.add(kind);
    // A launch that writes nothing would agree with anything.
    if (objections.length > 0 || compareContents(plan, before, [checked.contents], before).stable === 0) continue;

    const expected: Contents[] = [];
    for (const inputs of [before, ...NUDGE_SEEDS.map((seed) => nudged(plan, before, seed))]) {
      expected.push((await run('reference', plan, inputs)).contents);
    }
    const { contents } = await run('tested', plan, before);
    const { written, stable, mismatch } = compareContents(plan, before, expected, contents);
    if (mismatch) return { status: 'fail', reason: `attempt ${attempt}: ${mismatch}` };
    if (2 * stable > written) return { status: 'pass' };
  }
  const reason =
    findings.size > 0 ? `the checker objects: ${[...findings].join(', ')}` : 'it writes too few stable numbers';
  return { status: 'fail', reason };
}
