/** The first pass over a job: which argument goes to which parameter, and how each image and buffer is used. */

import { didYouMean, type ImageType } from '@texelcl/formats';
import type { Kernel } from '@texelcl/runtime';
import { JobError, stepFault } from './errors';
import type { BufferSpec, ImageSpec, Job, ObjectSpec, Step } from './job';
import { type BufferParameter, type ImageParameter, isWritten, type Parameter } from './reflection';
import { bufferSchema, imageSchema } from './schema';
import { allSteps, kernelSteps, swappedPairs } from './step-tree';
import { findFaults, pathText } from './validate';
import { isFileOfValue } from './values';

export interface ImageDeclaration {
  readonly spec: ImageSpec;
  readonly uses: ImageParameter[];
}

export interface BufferDeclaration {
  readonly spec: BufferSpec;
  readonly uses: BufferParameter[];
}

/** An argument. For an image or a buffer, `object` is its name, or a text such as `level[i + 1]`. */
export interface Binding {
  readonly parameter: Parameter;
  readonly value: unknown;
  readonly object?: string;
}

/** An image, a buffer or a struct that has a `file` or an `output`. Paths are as the job gives them. */
export interface FileUse extends ImageSpec {
  readonly name: string;
  /** For an image: as given, or else that of its parameter. */
  readonly type?: ImageType;
}

const NUMBER_LIST = /^\[?\s*[-+]?(\d|\.\d)[^/\\]*$/;
const MEMBER_OF_LIST = /^([^[]+)\[(.+)\]$/s;

export class Declarations {
  readonly images = new Map<string, ImageDeclaration>();
  readonly buffers = new Map<string, BufferDeclaration>();
  /** For each step that runs a kernel: its arguments, in the order that it gives them. */
  readonly bindings: readonly (readonly Binding[])[];

  private readonly named: boolean;
  private readonly swapped = new Set<string>();

  constructor(job: Job, kernels: readonly Kernel[]) {
    this.named = Boolean(job.images ?? job.buffers);
    for (const [name, spec] of Object.entries(job.images ?? {})) this.images.set(name, { spec, uses: [] });
    for (const [name, spec] of Object.entries(job.buffers ?? {})) {
      if (this.images.has(name)) throw new JobError(`'${name}' is both an image and a buffer`);
      this.buffers.set(name, { spec, uses: [] });
    }
    const steps = kernelSteps(job);
    if (steps.length !== kernels.length) {
      throw new JobError(
        `the job was built with ${kernels.length} steps, so it cannot be prepared with ${steps.length}`,
      );
    }
    this.bindings = steps.map(({ step, place }, index) => {
      try {
        return this.bind(step, kernels[index]);
      } catch (cause) {
        throw stepFault(cause, steps.length > 1 ? place : '', kernels[index]);
      }
    });
    this.shareUsesOfSwapped(job);
  }

  get(name: string): ImageDeclaration | BufferDeclaration | undefined {
    return this.images.get(name) ?? this.buffers.get(name);
  }

  names(): string[] {
    return [...this.images.keys(), ...this.buffers.keys()];
  }

  /** `level[i + 1]` as its two parts, if `level` is a list. Any other text is a name. */
  split(reference: string): { name: string; index?: string } {
    const [, name, index] = MEMBER_OF_LIST.exec(reference) ?? [];
    const isMember = !this.get(reference) && this.get(name)?.spec.count !== undefined;
    return isMember ? { name, index } : { name: reference };
  }

  /** Whether it ends a run as it started it. */
  isConstant(name: string): boolean {
    const hasViews = this.names().some((other) => this.split(this.get(other)?.spec.over ?? '').name === name);
    return !hasViews && !this.swapped.has(name) && !this.get(name)?.uses.some(isWritten);
  }

  files(): FileUse[] {
    const images = [...this.images].map(([name, { spec, uses }]) => ({
      ...spec,
      name,
      type: spec.type ?? uses[0]?.imageType,
    }));
    const buffers = [...this.buffers].map(([name, { spec }]) => ({ ...spec, name }));
    const structs = this.bindings
      .flat()
      .flatMap(({ parameter, value }) =>
        parameter.kind === 'value' && isFileOfValue(parameter.type, value)
          ? [{ name: parameter.name, file: value }]
          : [],
      );
    const all: FileUse[] = [...images, ...buffers, ...structs];
    return all.filter(({ file, output }) => file !== undefined || output !== undefined);
  }

  private bind(step: Step, kernel: Kernel): Binding[] {
    return matchArguments(step.args ?? {}, kernel.reflection.parameters).map(({ parameter, value }) => {
      if (parameter.kind === 'image') {
        return {
          parameter,
          value,
          object: this.use(this.images, parameter, value, () => inline(imageSchema, parameter, value)),
        };
      }
      if (parameter.kind !== 'buffer' || value === null || value === 'NULL') return { parameter, value };
      return {
        parameter,
        value,
        object: this.use(this.buffers, parameter, value, () => inlineBuffer(parameter, value)),
      };
    });
  }

  /** A value names an object of the job, or describes a new one that takes the parameter's name. */
  private use<Spec extends ObjectSpec, Use extends Parameter>(
    table: Map<string, { spec: Spec; uses: Use[] }>,
    parameter: Use,
    value: unknown,
    describe: () => Spec,
  ): string {
    if (typeof value === 'string') {
      const { name } = this.split(value);
      table.get(name)?.uses.push(parameter);
      if (table.has(name)) return value;
      if (this.get(name))
        throw new JobError(`'${value}' cannot be given to '${parameter.declaration}': it is not ${article(parameter)}`);
      // Where a job names its objects, a word that is neither a path nor a number is meant as one of them.
      if (this.named && !/\.\w|[/\\*?]|^[[\s+-]*\d|(^|:)-$/.test(value)) {
        throw new JobError(`the job has no ${parameter.kind} '${value}'${didYouMean(value, table.keys())}`);
      }
    }
    let name = parameter.name;
    for (let copy = 2; this.get(name); copy++) name = `${parameter.name}${copy}`;
    table.set(name, { spec: describe(), uses: [parameter] });
    return name;
  }

  /** Each of a swapped pair meets the parameters of both, so the two get the same defaults. */
  private shareUsesOfSwapped(job: Job): void {
    const pairs = allSteps(job).flatMap(({ step, place }) =>
      swappedPairs(step).map((pair) => {
        const names = pair.map((reference) => this.split(reference).name);
        const unknown = names.find((name) => !this.get(name));
        if (unknown !== undefined) {
          throw new JobError(
            `${place}: swap: the job has no image or buffer '${unknown}'${didYouMean(unknown, this.names())}`,
          );
        }
        if (this.images.has(names[0]) !== this.images.has(names[1])) {
          throw new JobError(`${place}: swap: '${pair[0]}' and '${pair[1]}' are not both images or both buffers`);
        }
        for (const name of names) this.swapped.add(name);
        return names.map((name): Parameter[] => this.get(name)?.uses ?? []);
      }),
    );
    // Once more in reverse, for a ring of three or more.
    for (const [first, second] of [...pairs, ...pairs.toReversed()]) {
      first.push(...second.filter((use) => !first.includes(use)));
      second.push(...first.filter((use) => !second.includes(use)));
    }
  }
}

function inlineBuffer(parameter: Parameter, value: unknown): BufferSpec {
  const spec: BufferSpec = Array.isArray(value) ? { values: value } : inline(bufferSchema, parameter, value);
  const listed = spec.file !== undefined && NUMBER_LIST.test(spec.file) && !/\.[a-z]\w{1,4}$|[*?]/i.test(spec.file);
  return listed ? { ...spec, file: undefined, values: spec.file?.replace(/[[\]]/g, '').split(',') } : spec;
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
