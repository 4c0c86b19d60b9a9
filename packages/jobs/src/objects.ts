/** The images and buffers of one run. Each is made when first asked for, since one's size may come from another. */

import { didYouMean, type ImageDescriptor } from '@texelcl/formats';
import { checkEncodable, encodeImage, sizeOf } from '@texelcl/image-io';
import type { Buffer, Context, Image } from '@texelcl/runtime';
import { type BufferShape, checkBufferEncodable, encodeBuffer, resolveBuffer } from './buffers';
import type { Declarations } from './declarations';
import { JobError, within } from './errors';
import { downloadImage, resolveImage, uploadImage } from './images';
import { isRead } from './reflection';
import { product } from './size';
import type { Surroundings } from './values';

export type JobObject = { /** The file that the job saves it to. */ readonly output: string | undefined } & (
  | { readonly kind: 'image'; readonly memory: Image }
  | ({ readonly kind: 'buffer'; readonly memory: Buffer } & BufferShape)
);

interface ObjectHost {
  readonly context: Context;
  readonly alsoOn: readonly Context[];
  /** The real path of one that the job names. */
  locate(path: string): string;
  read(path: string): Promise<Uint8Array>;
  warn(message: string): void;
}

export class JobObjects implements Surroundings {
  readonly all = new Map<string, JobObject>();
  private readonly making = new Set<string>();
  private readonly owned: { dispose(): void }[] = [];

  constructor(
    private readonly declared: Declarations,
    private readonly host: ObjectHost,
  ) {}

  readonly findImage = async (name: string): Promise<ImageDescriptor> => {
    const object = this.declared.images.has(name) ? await this.get(name) : undefined;
    if (object?.kind === 'image') return object.memory.descriptor;
    throw new JobError(`the job has no image '${name}'${didYouMean(name, this.declared.images.keys())}`);
  };

  readonly read = (path: string): Promise<Uint8Array> => this.host.read(this.host.locate(path));

  /** Inputs come first, so that a bad file is reported as itself and not as the cause of another object's fault. */
  async makeAll(): Promise<void> {
    const declared = [...this.declared.images, ...this.declared.buffers];
    for (const [name] of declared.filter(([, { spec }]) => spec.file !== undefined)) await this.get(name);
    for (const [name] of declared) await this.get(name);
  }

  async get(name: string): Promise<JobObject> {
    const known = this.all.get(name);
    if (known) return known;
    if (this.making.has(name)) throw new JobError(`the size of '${name}' depends on itself`);
    this.making.add(name);
    const object = await within(`${this.declared.images.has(name) ? 'image' : 'buffer'} '${name}'`, () =>
      this.make(name),
    );
    this.all.set(name, object);
    return object;
  }

  dispose(): void {
    for (const each of this.owned.splice(0).reverse()) each.dispose();
  }

  private async make(name: string): Promise<JobObject> {
    const { context, alsoOn, locate, warn } = this.host;
    const { findImage, read } = this;
    const image = this.declared.images.get(name);
    const buffer = this.declared.buffers.get(name);
    const { file, output: outputPath } = (image ?? buffer)?.spec ?? {};
    if (file && !outputPath && image?.uses.length && !image.uses.some(isRead)) {
      warn(`no kernel reads '${name}', so ${file} is only what it starts as; to save it there, give it as an output`);
    }
    const input = file === undefined ? undefined : { name: locate(file), bytes: await read(file) };
    const output = outputPath && locate(outputPath);
    const keep = (each: { dispose(): void }): void => void this.owned.push(each);

    if (image) {
      const contents = await resolveImage(image, {
        contexts: [context, ...alsoOn],
        findImage,
        input,
        warn,
        firstInput: firstWithFile(this.declared.images),
      });
      if (output) await checkEncodable(output, sizeOf(contents.descriptor));
      const memory = uploadImage(context, name, contents, keep);
      keep(memory);
      return { kind: 'image', memory, output };
    }
    if (!buffer) throw new JobError(`the job has no object '${name}'`);
    const defaultSides = async (): Promise<readonly number[] | undefined> => {
      const first = firstWithFile(this.declared.images) ?? firstWithFile(this.declared.buffers);
      return first === undefined ? undefined : sidesOf(await this.get(first));
    };
    const { data, ...shape } = await resolveBuffer(buffer, { findImage, read, input, defaultSides });
    if (output) checkBufferEncodable(shape, output);
    const memory = context.createBuffer({ label: name, size: product(shape.sides) * shape.element.size, data });
    keep(memory);
    return { kind: 'buffer', memory, output, ...shape };
  }
}

function firstWithFile(table: ReadonlyMap<string, { spec: { file?: string } }>): string | undefined {
  return [...table].find(([, { spec }]) => spec.file !== undefined)?.[0];
}

export function sidesOf(object: JobObject): readonly number[] {
  return object.kind === 'image' ? sizeOf(object.memory.descriptor) : object.sides;
}

export function download(context: Context, object: JobObject): Promise<Uint8Array> {
  return object.kind === 'image' ? downloadImage(object.memory) : context.queue.readBuffer(object.memory);
}

export function encodeObject(
  object: JobObject,
  data: Uint8Array,
  fileName: string,
  onWarning: (message: string) => void,
): Promise<Uint8Array> {
  if (object.kind === 'buffer') return encodeBuffer(object, data, fileName, onWarning);
  return encodeImage({ descriptor: object.memory.descriptor, data }, fileName, { onWarning });
}
