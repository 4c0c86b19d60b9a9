/** The first pass over a job: which argument goes to which parameter, and how each image and buffer is used. */

import { didYouMean } from '@texelcl/formats';
import type { Kernel } from '@texelcl/runtime';
import { JobError } from './errors';
import type { BufferSpec, ImageSpec, Job, Step } from './job';
import type { BufferParameter, ImageParameter, Parameter } from './reflection';
import { bufferSchema, imageSchema } from './schema';
import { findFaults, pathText } from './validate';

export interface ImageDeclaration {
  readonly spec: ImageSpec;
  readonly uses: ImageParameter[];
}

export interface BufferDeclaration {
  readonly spec: BufferSpec;
  readonly uses: BufferParameter[];
}

/** An argument. For an image or a buffer, `object` is its name. */
export interface Binding {
  readonly parameter: Parameter;
  readonly value: unknown;
  readonly object?: string;
}

const NUMBER_LIST = /^\[?\s*[-+]?(\d|\.\d)[^/\\]*$/;

export class Declarations {
  readonly images = new Map<string, ImageDeclaration>();
  readonly buffers = new Map<string, BufferDeclaration>();

  private readonly named: boolean;

  constructor(job: Job) {
    this.named = Boolean(job.images ?? job.buffers);
    for (const [name, spec] of Object.entries(job.images ?? {})) this.images.set(name, { spec, uses: [] });
    for (const [name, spec] of Object.entries(job.buffers ?? {})) {
      if (this.images.has(name)) throw new JobError(`'${name}' is both an image and a buffer`);
      this.buffers.set(name, { spec, uses: [] });
    }
  }

  /** Pairs a step's arguments with the kernel's parameters, in the order that the step gives them. */
  bind(step: Step, kernel: Kernel): Binding[] {
    return matchArguments(step.args ?? {}, kernel.reflection.parameters).map(({ parameter, value }) => {
      if (parameter.kind === 'image') return { parameter, value, object: this.useImage(parameter, value) };
      if (parameter.kind !== 'buffer' || value === null || value === 'NULL') return { parameter, value };
      return { parameter, value, object: this.useBuffer(parameter, value) };
    });
  }

  private useImage(parameter: ImageParameter, value: unknown): string {
    const name = this.declare(this.images, parameter, value, () => inline(imageSchema, parameter, value));
    this.images.get(name)?.uses.push(parameter);
    return name;
  }

  private useBuffer(parameter: BufferParameter, value: unknown): string {
    const name = this.declare(this.buffers, parameter, value, (): BufferSpec => {
      const spec: BufferSpec = Array.isArray(value) ? { values: value } : inline(bufferSchema, parameter, value);
      const listed = spec.file !== undefined && NUMBER_LIST.test(spec.file) && !/\.[a-z]\w{2,3}$/i.test(spec.file);
      return listed ? { ...spec, file: undefined, values: spec.file?.replace(/[[\]]/g, '').split(',') } : spec;
    });
    this.buffers.get(name)?.uses.push(parameter);
    return name;
  }

  /** A value names an object of the job, or describes a new one that takes the parameter's name. */
  private declare<Spec>(
    table: Map<string, { spec: Spec; uses: unknown[] }>,
    parameter: Parameter,
    value: unknown,
    describe: () => Spec,
  ): string {
    if (typeof value === 'string') {
      if (table.has(value)) return value;
      if (this.has(value))
        throw new JobError(`'${value}' cannot be given to '${parameter.declaration}': it is not ${article(parameter)}`);
      // Where a job names its objects, a word that is neither a path nor a number is meant as one of them.
      if (this.named && !/\.\w|[/\\*?]|^[[\s+-]*\d/.test(value)) {
        throw new JobError(`the job has no ${parameter.kind} '${value}'${didYouMean(value, table.keys())}`);
      }
    }
    let name = parameter.name;
    for (let copy = 2; this.has(name); copy++) name = `${parameter.name}${copy}`;
    table.set(name, { spec: describe(), uses: [] });
    return name;
  }

  private has(name: string): boolean {
    return this.images.has(name) || this.buffers.has(name);
  }
}

function matchArguments(args: NonNullable<Step['args']>, parameters: readonly Parameter[]): Binding[] {
  const names = parameters.map(({ name }) => name);
  if (Array.isArray(args) && args.length > names.length) {
    throw new JobError(`${args.length} arguments were given, and the kernel takes ${names.length}`);
  }
  const given = Array.isArray(args) ? args.map((value, index) => [names[index], value] as const) : Object.entries(args);
  const missing = names.filter((name) => !given.some(([key]) => key === name));
  const bindings = given.map(([name, value]) => {
    const parameter = parameters[names.indexOf(name)];
    if (parameter) return { parameter, value };
    throw new JobError(`there is no parameter '${name}'${didYouMean(name, missing) || didYouMean(name, names)}`);
  });
  if (missing.length > 0)
    throw new JobError(`no argument was given for ${missing.map((name) => `'${name}'`).join(', ')}`);
  return bindings;
}

function inline(
  schema: typeof imageSchema | typeof bufferSchema,
  parameter: Parameter,
  value: unknown,
): ImageSpec & BufferSpec {
  if (typeof value === 'string') return { file: value };
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new JobError(
      `'${parameter.name}' is ${article(parameter)}, so it takes a name, a file or a description, not ${JSON.stringify(value)}`,
    );
  }
  const [fault] = findFaults(schema, value);
  if (fault)
    throw new JobError(
      `${pathText([parameter.name, ...fault.path])}: ${fault.message} ('${parameter.name}' is ${article(parameter)})`,
    );
  return value;
}

function article({ kind }: Parameter): string {
  return kind === 'image' ? 'an image' : 'a buffer';
}
