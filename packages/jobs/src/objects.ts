/** The images and buffers of one run. Each is made when first asked for, since one's size may come from another. */

import { didYouMean } from '@texelcl/formats';
import { checkEncodable, sizeOf } from '@texelcl/image-io';
import type { Metadata } from '@texelcl/image-io/internal';
import type { Context } from '@texelcl/runtime';
import { evaluateCount, evaluateNumber, type Scope } from './arithmetic';
import { checkBufferEncodable, createBuffer, resolveBuffer } from './buffers';
import type { BufferDeclaration, Declarations, ImageDeclaration } from './declarations';
import { JobError, within } from './errors';
import { createImage, resolveImage } from './images';
import type { Input } from './input';
import type { Amount, ImageSpec, ObjectSpec } from './job';
import { type JobObject, shapeOf, shapeText, sidesOf } from './job-object';
import type { KeptObject, KeptObjects } from './kept-objects';
import { resolveMetadata } from './metadata';
import { isRead } from './reflection';
import type { Surroundings } from './values';

interface ObjectHost {
  readonly context: Context;
  readonly alsoOn: readonly Context[];
  readonly constants: Readonly<Record<string, Amount>>;
  /** The numbers that every job has, such as `frame`. */
  readonly numbers: ReadonlyMap<string, number>;
  /** What earlier runs of a series have left. */
  readonly kept: KeptObjects | undefined;
  /** The real path of one that the job names. */
  locate(path: string): string;
  /** Whether later runs of a series may find the same contents there. */
  isFixed(path: string): boolean;
  read(path: string): Promise<Uint8Array>;
  open(path: string, spec: ObjectSpec): Promise<Input>;
  /** Whether an output is a video, which the host saves itself. */
  isStream(path: string): boolean;
  warn(message: string): void;
}

/** What making one object starts from. */
interface Making {
  readonly name: string;
  readonly around: Surroundings;
  readonly input: Input | undefined;
  readonly output: string | undefined;
  readonly parent: JobObject | undefined;
  /** The object as the run before left it, where it persists. */
  readonly earlier: JobObject | undefined;
}

const MAX_LIST_LENGTH = 4096;

export class JobObjects {
  readonly all = new Map<string, JobObject>();
  /** What names mean outside any step. */
  readonly scope: Surroundings;
  private readonly making = new Set<string>();
  private readonly owned = new Set<{ dispose(): void }>();
  /** For each input that no kernel writes, the file that it holds. */
  private readonly fixedFiles = new Map<string, string>();

  constructor(
    private readonly declared: Declarations,
    private readonly host: ObjectHost,
  ) {
    const constants = Object.entries(host.constants).map(
      ([name, amount]) => [name, this.constant(name, amount)] as const,
    );
    this.scope = {
      numbers: new Map<string, number | (() => Promise<number>)>([...host.numbers, ...constants]),
      kindOf(name) {
        const spec = declared.get(name)?.spec;
        return spec && (spec.count === undefined ? 'object' : 'list');
      },
      find: (name) => this.get(name),
      read: (path) => host.read(host.locate(path)),
    };
  }

  /** Inputs come first, so that a bad file is reported as itself and not as the cause of another object's fault. */
  async makeAll(): Promise<void> {
    const names = this.declared.names();
    for (const name of [...names.filter((each) => this.declared.get(each)?.spec.file !== undefined), ...names]) {
      const count = await this.countOf(name);
      if (count === undefined) await this.get(name);
      for (let index = 0; index < (count ?? 0); index++) await this.get(`${name}[${index}]`);
    }
  }

  /** `level[i + 1]` as `level[3]`. */
  async nameOf(reference: string, scope: Scope): Promise<string> {
    const { name, index } = this.declared.split(reference);
    return index === undefined ? name : `${name}[${await evaluateNumber(index, scope)}]`;
  }

  async get(name: string): Promise<JobObject> {
    const known = this.all.get(name);
    if (known) return known;
    const { name: declaredName, index } = this.declared.split(name);
    if (!this.declared.get(declaredName)) {
      throw new JobError(`the job has no image or buffer '${name}'${didYouMean(name, this.declared.names())}`);
    }
    const count = await this.countOf(declaredName);
    if (count !== undefined && !(/^\d+$/.test(index ?? '') && Number(index) < count)) {
      throw new JobError(
        `there is no '${name}': the list runs from ${declaredName}[0] to ${declaredName}[${count - 1}]`,
      );
    }
    const kind = this.declared.images.has(declaredName) ? 'image' : 'buffer';
    const object = await this.once(`the size of '${name}'`, () =>
      within(`${kind} '${name}'`, () => this.make(name, declaredName, index)),
    );
    this.all.set(name, object);
    return object;
  }

  /** Leaves to the series what outlasts this run. `final` has the objects by the names that they end the run with. */
  handOn(final: ReadonlyMap<string, JobObject>): void {
    const { kept } = this.host;
    if (!kept) return;
    const lasting = new Map<string, KeptObject>();
    for (const [name, object] of final) {
      const persists = this.declared.get(this.declared.split(name).name)?.spec.persist;
      const file = persists ? undefined : this.fixedFiles.get(name);
      if (persists || file !== undefined) lasting.set(name, { object, file });
    }
    for (const { object } of lasting.values()) this.owned.delete(object.memory);
    for (const memory of kept.replace(lasting)) this.owned.add(memory);
  }

  dispose(): void {
    for (const each of this.owned) each.dispose();
    this.owned.clear();
  }

  private constant(name: string, amount: Amount): () => Promise<number> {
    let value: number | undefined;
    return async () => {
      value ??= await this.once(`'${name}'`, () =>
        within(`constant '${name}'`, () => evaluateNumber(amount, this.scope)),
      );
      return value;
    };
  }

  private async countOf(name: string): Promise<number | undefined> {
    const amount = this.declared.get(name)?.spec.count;
    if (amount === undefined) return undefined;
    const what = `the count of '${name}'`;
    const count = await this.once(what, () => within(what, () => evaluateCount(amount, this.scope, 1)));
    if (count > MAX_LIST_LENGTH) throw new JobError(`${what} is ${count}; the limit is ${MAX_LIST_LENGTH}`);
    return count;
  }

  /** Refuses to start on `what` while it is being worked out. */
  private async once<T>(what: string, work: () => Promise<T>): Promise<T> {
    if (this.making.has(what)) throw new JobError(`${what} depends on itself`);
    this.making.add(what);
    return work().finally(() => this.making.delete(what));
  }

  private async make(name: string, declaredName: string, index: string | undefined): Promise<JobObject> {
    const { kept, locate, isFixed, open, warn } = this.host;
    const image = this.declared.images.get(declaredName);
    const declaration = image ?? (this.declared.buffers.get(declaredName) as BufferDeclaration);
    const { spec } = declaration;
    checkStorage(spec);
    const [given, givenOutput] = [spec.file, spec.output].map((path) =>
      index ? path?.replaceAll('{index}', index) : path,
    );
    const [file, output] = [given && locate(given), givenOutput && locate(givenOutput)];
    if (file && !output && image?.uses.length && !image.uses.some(isRead)) {
      warn(`no kernel reads '${name}', so ${given} is only what it starts as; to save it there, give it as an output`);
    }
    if (given && file && isFixed(given) && this.declared.isConstant(declaredName)) this.fixedFiles.set(name, file);
    const before = kept?.get(name);
    if (file && before && (spec.persist || before.file === file)) return { ...before.object, output };

    const around = index
      ? { ...this.scope, numbers: new Map(this.scope.numbers).set('index', Number(index)) }
      : this.scope;
    const making: Making = {
      name,
      around,
      output,
      input: file ? await open(file, spec) : undefined,
      parent: spec.over === undefined ? undefined : await this.get(await this.nameOf(spec.over, around)),
      earlier: spec.persist ? before?.object : undefined,
    };
    return image ? this.makeImage(image, making) : this.makeBuffer(declaration as BufferDeclaration, making);
  }

  private async makeImage(image: ImageDeclaration, making: Making): Promise<JobObject> {
    const { name, around, input, output, parent, earlier } = making;
    const { context, alsoOn, warn } = this.host;
    const like = image.spec.like === undefined ? undefined : await this.nameOf(image.spec.like, around);
    const firstInput = firstWithFile(this.declared.images);
    const contents = await resolveImage(image, {
      ...around,
      contexts: [context, ...alsoOn],
      input,
      parent,
      like,
      firstInput,
      warn,
    });
    if (output && !this.host.isStream(output)) await checkEncodable(output, sizeOf(contents.descriptor));
    if (earlier) return continued(earlier, shapeText(contents.descriptor), output);
    const metadata = await this.metadataFor(image.spec, sizeOf(contents.descriptor), input && contents, like, around);
    const memory = createImage(context, name, contents, parent?.memory, (each) => this.owned.add(each));
    this.owned.add(memory);
    return { kind: 'image', memory, output, metadata };
  }

  private async makeBuffer(buffer: BufferDeclaration, making: Making): Promise<JobObject> {
    const { name, around, input, output, parent, earlier } = making;
    const defaultSides = async (): Promise<readonly number[] | undefined> => {
      const first = this.firstInput();
      return first === undefined ? undefined : sidesOf(await this.get(first));
    };
    if (parent?.kind === 'image') throw new JobError(`a buffer cannot lie over the image '${buffer.spec.over}'`);
    const contents = await resolveBuffer(buffer, {
      ...around,
      input,
      parent: parent?.memory,
      defaultSides,
      warn: this.host.warn,
    });
    const { element, sides } = contents;
    if (output && !this.host.isStream(output)) checkBufferEncodable(contents, output);
    if (earlier) return continued(earlier, shapeText(contents), output);
    const metadata = await this.metadataFor(buffer.spec, sides, input && contents, undefined, around);
    const memory = createBuffer(this.host.context, name, contents, parent?.memory);
    this.owned.add(memory);
    return { kind: 'buffer', memory, output, metadata, element, sides };
  }

  private metadataFor(
    spec: ImageSpec,
    sides: readonly number[],
    own: Metadata | undefined,
    like: string | undefined,
    scope: Scope,
  ): Promise<Metadata> {
    const model = this.all.get(like ?? this.firstInput() ?? '');
    return resolveMetadata({ spec, sides, own, model, warn: this.host.warn }, scope);
  }

  private firstInput(): string | undefined {
    return firstWithFile(this.declared.images) ?? firstWithFile(this.declared.buffers);
  }
}

function checkStorage(spec: ObjectSpec): void {
  const own = ['file', 'values', 'persist'].find((key) => Reflect.get(spec, key));
  if (spec.over !== undefined && own)
    throw new JobError(`it shares the storage of '${spec.over}', so give '${own}' to that`);
  if (spec.offset !== undefined && spec.over === undefined && spec.file === undefined) {
    throw new JobError("'offset' is a place in a raw 'file', or in the buffer that it lies 'over'");
  }
}

/** An object that persists must fit each later frame or file as it fitted the first. */
function continued(earlier: JobObject, wantedShape: string, output: string | undefined): JobObject {
  const shape = shapeText(shapeOf(earlier));
  if (shape === wantedShape) return { ...earlier, output };
  throw new JobError(`it persists as ${shape}, and this input would make it ${wantedShape}`);
}

function firstWithFile(table: ReadonlyMap<string, { spec: ObjectSpec }>): string | undefined {
  const [name, { spec }] = [...table].find(([, each]) => each.spec.file !== undefined) ?? [undefined, {}];
  return spec?.count === undefined ? name : `${name}[0]`;
}
