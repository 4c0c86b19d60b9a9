/** A command line as a job: kernel files with their arguments, or a job file with whatever the flags replace in it. */

import { existsSync } from 'node:fs';
import { dirname, extname, isAbsolute, relative } from 'node:path';
import { OPTIMIZATIONS } from '@texelcl/compiler';
import { didYouMean } from '@texelcl/formats';
import { fileTypeOf } from '@texelcl/image-io';
import {
  decodeText,
  type ImageSpec,
  type Job,
  type JobBuildOptions,
  type LoadedJob,
  loadJob,
  parseJob,
} from '@texelcl/jobs';
import { kernelSteps, mapPrograms } from '@texelcl/jobs/internal';
import { UsageError } from './errors';
import { DISK } from './files';
import { parseSpacing } from './image-flags';
import type { BuildFlags, JobFlags } from './shared-flags';
import { isStandardStream } from './terminal';

export { DISK };

/** Reads the job and its sources. Where `--arg` repeats a name, the job has the first value. */
export async function jobFromCommandLine(paths: readonly string[], flags: JobFlags, files = DISK): Promise<LoadedJob> {
  const picture = paths.find((path) => fileTypeOf(path));
  if (picture) throw new UsageError(`${picture} is not a kernel or a job file; give an input as --arg NAME=${picture}`);
  const jobFile = paths.find((path) => extname(path).toLowerCase() === '.json');
  if (!jobFile) return loadJob(kernelJob(paths, flags), files);
  if (paths.length > 1) throw new UsageError(`a job file stands alone, and ${jobFile} was given with other files`);
  const folder = dirname(jobFile);
  const job = parseJob(decodeText(await files.read(jobFile)), jobFile);
  return loadJob(
    overridden(job, flags, (path) =>
      isAbsolute(path) || isStandardStream(path) ? path : relative(folder, path) || '.',
    ),
    files,
    folder,
  );
}

export function buildOptionsOf({ filtering, disableOptimizations = [] }: JobFlags): JobBuildOptions {
  const names = disableOptimizations.flatMap((name) => {
    const found = OPTIMIZATIONS.filter((known) => name === known || name === 'all');
    if (found.length > 0) return found;
    const hint = didYouMean(name, OPTIMIZATIONS) || `; they are ${OPTIMIZATIONS.join(', ')}`;
    throw new UsageError(`there is no optimisation '${name}'${hint}`);
  });
  return { filtering, disableOptimizations: names };
}

/** `-D`, `-I` and `--build-options` as one text. `locate` rewrites the folders. */
export function optionsText(
  { define = [], include = [], buildOptions }: BuildFlags,
  locate = (path: string) => path,
): string {
  const macros = define.map((macro) => `-D ${/[\s"]/.test(macro) ? `"${macro.replaceAll('"', '\\"')}"` : macro}`);
  return [...macros, ...include.map((folder) => `-I "${locate(folder)}"`), buildOptions ?? ''].join(' ').trim();
}

function kernelJob(sources: readonly string[], flags: JobFlags): Job {
  const { kernel, global, local, offset, roundUp } = flags;
  const args: Record<string, unknown> = {};
  for (const [name, spec] of describedObjects(flags))
    args[name] = Object.keys(spec).join() === 'file' ? spec.file : spec;
  return {
    version: 1,
    program: { sources: [...sources], options: optionsText(flags) },
    steps: [{ kernel, args, global, local, offset, roundUp }],
  };
}

/** What the flags say of each name. `file` is the text of `--arg`, whatever it turns out to mean. */
function describedObjects(flags: JobFlags): Map<string, ImageSpec> {
  const specs = new Map<string, ImageSpec>();
  const keys = {
    arg: 'file',
    out: 'output',
    format: 'format',
    size: 'size',
    fileOffset: 'offset',
    part: 'part',
    pixelFormat: 'pixelFormat',
  } as const;
  for (const flag of Object.keys(keys) as (keyof typeof keys)[]) {
    for (const [name, value] of flags[flag] ?? []) {
      const spec = specs.get(name) ?? {};
      if (spec[keys[flag]] === undefined) specs.set(name, { ...spec, [keys[flag]]: value });
      else if (flag !== 'arg' || !fileTypeOf(value)) throw new UsageError(`${flagName(flag)} ${name} is given twice`);
    }
  }
  for (const name of flags.mipmaps ?? []) specs.set(name, { ...specs.get(name), mipmaps: true });
  for (const name of flags.persist ?? []) specs.set(name, { ...specs.get(name), persist: true });
  for (const name of flags.stack ?? []) specs.set(name, { ...specs.get(name), stack: true });
  for (const [name, value] of flags.plane ?? []) specs.set(name, { ...specs.get(name), plane: planeNumber(value) });
  for (const [name, value] of flags.spacing ?? [])
    specs.set(name, { ...specs.get(name), spacing: parseSpacing(value) });
  return specs;
}

function planeNumber(text: string): number {
  const index = ['0', '1', '2', '3', 'y', 'u', 'v', 'a'].indexOf(text.toLowerCase());
  if (index < 0) throw new UsageError(`'${text}' is not a plane; they are 0 to 3, or y, u, v and a`);
  return index % 4;
}

function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Paths in flags are relative to the working folder, so `locate` makes them relative to the job's. */
function overridden(job: Job, flags: JobFlags, locate: (path: string) => string): Job {
  const allSteps = kernelSteps(job).map(({ step }) => step);
  for (const flag of ['kernel', 'global', 'local', 'offset', 'roundUp'] as const) {
    if (flags[flag] === undefined) continue;
    if (allSteps.length > 1) {
      throw new UsageError(
        `${flagName(flag)} is for one kernel, and the job has ${allSteps.length} steps; put it in the step`,
      );
    }
    Object.assign(allSteps[0], { [flag]: flags[flag] });
  }

  const { constants = {} } = job;
  const objects: Record<string, ImageSpec> = { ...job.images, ...job.buffers };
  const named = allSteps.flatMap(({ args }) => (args && !Array.isArray(args) ? [args] : []));
  for (const [name, given] of describedObjects(flags)) {
    const { file, output } = given;
    const isPath =
      file !== undefined &&
      (Object.hasOwn(objects, name) || /\.json$/i.test(file) || fileTypeOf(file) || isFolder(file));
    const spec = {
      ...given,
      ...(isPath && { file: locate(file), values: undefined }),
      ...(output && { output: locate(output) }),
    };
    const steps = named.filter((args) => Object.hasOwn(args, name));
    if (Object.hasOwn(objects, name)) Object.assign(objects[name], spec);
    else if (Object.hasOwn(constants, name) && file !== undefined) constants[name] = file;
    else if (steps.length > 0) for (const args of steps) args[name] = replacedArgument(args[name], spec);
    else {
      const names = [...Object.keys(objects), ...Object.keys(constants), ...named.flatMap(Object.keys)];
      throw new UsageError(`the job has no image, buffer or argument '${name}'${didYouMean(name, names)}`);
    }
  }
  return withBuildOptions(job, optionsText(flags, locate));
}

/** The job with more options for each of its programs. */
export function withBuildOptions(job: Job, options = ''): Job {
  if (!options) return job;
  return mapPrograms(job, (program) =>
    typeof program === 'string'
      ? { sources: [program], options }
      : { ...program, options: `${program.options ?? ''} ${options}` },
  );
}

/** A number or a name is not taken for a folder that happens to be called so. */
function isFolder(text: string): boolean {
  return /[/\\]/.test(text) && existsSync(text);
}

function replacedArgument(earlier: unknown, { values: _, ...spec }: ImageSpec & { values?: undefined }): unknown {
  const description =
    typeof earlier === 'object' && earlier !== null && ('file' in earlier || 'output' in earlier || 'size' in earlier);
  if (description) return { ...earlier, ...spec };
  if (Object.keys(spec).join() === 'file') return spec.file;
  return typeof earlier === 'string' ? { file: earlier, ...spec } : spec;
}
