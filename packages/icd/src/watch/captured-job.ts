/** One launch as a job, with the files that it names. */
import { basename } from 'node:path';
import { type ObservedArgument, type ObservedLaunch, SOURCE_NAME } from '@texelcl/c-api/internal';
import { formatName, isArrayType, samplerName, spatialAxes } from '@texelcl/formats';
import type { Job } from '@texelcl/jobs';
import type { Buffer as ClBuffer, Image } from '@texelcl/runtime';
import { mayWrite } from '@texelcl/runtime/internal';

type Memory = ClBuffer | Image;

export interface CapturedJob {
  readonly job: Job;
  /** Sources and headers, by their paths in the job's folder. */
  readonly texts: ReadonlyMap<string, string>;
  /** The objects with storage of their own, by the file that holds their contents. */
  readonly inputs: ReadonlyMap<string, Memory>;
  /** Those that the kernel may write. The job saves each as `out/FILE`, and the program's own result goes in `expected/FILE`. */
  readonly outputs: ReadonlyMap<string, Memory>;
}

export function describeLaunch(launch: ObservedLaunch): CapturedJob {
  const { kernel, range, args } = launch;
  const names = nameObjects(launch);
  const written = new Set(
    args.flatMap(({ memory }, index) => (memory && mayWrite(kernel.parameters[index]) ? storageOf(memory) : [])),
  );
  const inputs = new Map<string, Memory>();
  const outputs = new Map<string, Memory>();
  const buffers: Job['buffers'] = {};
  const images: Job['images'] = {};
  for (const [memory, name] of names) {
    const file = `${name}.raw`;
    if (!memory.parent) inputs.set(file, memory);
    if (written.has(memory)) outputs.set(file, memory);
    const storage = memory.parent
      ? { over: names.get(memory.parent) }
      : { file, ...(written.has(memory) && { output: `out/${file}` }) };
    if (memory.kind === 'image') images[name] = { ...storage, ...imageShape(memory) };
    else buffers[name] = { ...storage, bytes: memory.size, ...(memory.parent && { offset: memory.offset }) };
  }

  const sides = (size: readonly number[]): number[] => size.slice(0, range.dimensions);
  const step = {
    kernel: kernel.name,
    args: Object.fromEntries(kernel.parameters.map(({ name }, index) => [name, argumentOf(args[index], names)])),
    global: sides(range.global),
    ...(range.local && { local: sides(range.local) }),
    ...(range.offset.some(Boolean) && { offset: sides(range.offset) }),
  };
  const { program, texts } = describeProgram(launch);
  const description = `Launch ${launch.number} of a program, captured by texelcl exec`;
  return { job: { version: 1, description, program, buffers, images, steps: [step] }, texts, inputs, outputs };
}

/** Each is named as the first parameter that it is given for. An object under one that is, and is itself no argument, comes first. */
function nameObjects({ kernel, args }: ObservedLaunch): Map<Memory, string> {
  const parameterNames = kernel.parameters.map(({ name }) => name);
  const names = new Map<Memory, string>();
  const add = (memory: Memory, otherwise: string): void => {
    if (names.has(memory)) return;
    let name = parameterNames[args.findIndex((arg) => arg.memory === memory)];
    if (name === undefined) for (name = otherwise; parameterNames.includes(name); ) name += '_';
    if (memory.parent) add(memory.parent, `${name}_parent`);
    names.set(memory, name);
  };
  for (const { memory } of args) if (memory) add(memory, '');
  return names;
}

function storageOf(memory: Memory): Memory {
  return memory.parent ? storageOf(memory.parent) : memory;
}

function imageShape(image: Image): NonNullable<Job['images']>[string] {
  const { type, width, height, depth, arraySize, numMipLevels, parent } = image;
  return {
    type,
    format: formatName(image.format),
    size: [...[width, height, depth].slice(0, spatialAxes(type)), ...(isArrayType(type) ? [arraySize] : [])],
    ...(numMipLevels > 1 && { levels: numMipLevels }),
    ...(parent?.kind === 'buffer' && type === '2d' && { rowPitch: image.info().rowPitch }),
  };
}

function argumentOf({ bound, memory }: ObservedArgument, names: ReadonlyMap<Memory, string>): unknown {
  switch (bound.kind) {
    case 'value':
      return `hex:${Buffer.from(bound.bytes).toString('hex')}`;
    case 'local':
      return bound.size;
    case 'sampler':
      return samplerName(bound.sampler);
    default:
      return memory ? names.get(memory) : null;
  }
}

function describeProgram({ code, profile }: ObservedLaunch): { program: Job['program']; texts: Map<string, string> } {
  const texts = new Map<string, string>();
  const saveHeaders = (headers: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(
      Object.entries(headers).map(([path, text]) => {
        const file = `headers/${texts.size}-${basename(path).replace(/[^\w.-]/g, '_')}`;
        texts.set(file, text);
        return [path, file];
      }),
    );
  const fromDisk = saveHeaders(code.files);
  const [first, ...link] = code.units.map(({ source, options, headers }, index) => {
    const file = index === 0 ? SOURCE_NAME : `linked-${index}.cl`;
    texts.set(file, source);
    return { sources: [file], options, headers: { ...fromDisk, ...saveHeaders(headers) } };
  });
  return { program: { ...first, ...(link.length > 0 && { link }), profile }, texts };
}
