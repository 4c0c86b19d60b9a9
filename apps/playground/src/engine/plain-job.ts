/** From a project's job to one that `@texelcl/jobs` runs: no clock, and real files in place of built-in inputs. */
import { type ImageFormat, parseFormat } from '@texelcl/formats';
import { convertImage, descriptorOfSize, sizeOf } from '@texelcl/image-io';
import type { BufferSpec, ImageSpec, Job, JobFiles } from '@texelcl/jobs';
import { nestJob } from '../project/flat-job';
import { CLOCK, isPicture, LIVE_INPUTS, PATTERN } from '../project/inputs';
import { argumentsOf, mapTexts, mapValues, own } from '../project/project';
import { patternPixels } from './pattern';
import { checkSize, fileBytes, quickPicture, quickPixels } from './pictures';
import type { RunRequest } from './protocol';

const RGBA8: ImageFormat = { order: 'RGBA', type: 'UNORM_INT8' };

export interface PlainJob {
  readonly job: Job;
  /** The files that were made for it. Any other that it names is the project's, or the sample. */
  readonly made: Map<string, Uint8Array>;
}

/** A live input becomes a blank image, for its feed to fill. If `quick`, pictures are given as they were decoded. */
export async function plainJob(request: RunRequest, { quick }: { readonly quick: boolean }): Promise<PlainJob> {
  const { job, attachments, pixelFormats, seconds } = request;
  const made = new Map<string, Uint8Array>();
  const keep = (name: string, bytes: Uint8Array): string => {
    made.set(name, bytes);
    return name;
  };
  const plainImage = async (spec: ImageSpec, name: string): Promise<ImageSpec> => {
    const sides = [spec.size ?? []].flat().map(Number);
    checkSize(`image '${name}'`, sides);
    const live = LIVE_INPUTS.get(spec.file ?? '');
    const format = live?.format ?? spec.format ?? 'RGBA/UNORM_INT8';
    if (live) return { size: [...live.size], format };
    if (spec.file === PATTERN) {
      const descriptor = descriptorOfSize(RGBA8, sides, spec.type ?? '2d');
      const { data } = convertImage({ descriptor, data: patternPixels(descriptor) }, parseFormat(format));
      return { ...spec, file: keep(`pattern-${made.size}.raw`, data), format };
    }
    if (spec.file === undefined || !quick || spec.count !== undefined) return spec;
    const picture = await quickPicture(spec.file, attachments);
    return { ...spec, file: keep(picture.name, picture.bytes) };
  };
  const plainBuffer = async (spec: BufferSpec, name: string): Promise<BufferSpec> => {
    const format = own(pixelFormats, name);
    if (!quick || !format || spec.file === undefined || !isPicture(spec.file)) return spec;
    const { descriptor, data } = await quickPixels(spec.file, attachments, format);
    return { ...spec, file: keep(`pixels-${made.size}.raw`, data), size: spec.size ?? sizeOf(descriptor) };
  };
  const withClock = (text: string): unknown =>
    text === CLOCK && own(job.constants, CLOCK) === undefined ? Number(seconds.toFixed(3)) : text;
  const isObject = (value: unknown): boolean =>
    typeof value === 'string' && Object.hasOwn({ ...job.images, ...job.buffers }, value);
  const steps = job.steps.map((step) => ({
    ...step,
    args: mapValues(argumentsOf(step), (value) => (isObject(value) ? value : mapTexts(value, withClock))),
  }));
  const images = await mapInTurn(job.images, plainImage);
  const buffers = await mapInTurn(job.buffers, plainBuffer);
  return { job: nestJob({ ...job, images, buffers, steps }), made };
}

export function jobFiles(
  { files, attachments }: Pick<RunRequest, 'files' | 'attachments'>,
  made?: PlainJob['made'],
): JobFiles {
  return {
    async read(path) {
      const source = files.find(({ name }) => name === path);
      return source ? new TextEncoder().encode(source.text) : (made?.get(path) ?? fileBytes(path, attachments));
    },
  };
}

async function mapInTurn<Spec>(
  table: Readonly<Record<string, Spec>> = {},
  change: (spec: Spec, name: string) => Promise<Spec>,
): Promise<Record<string, Spec>> {
  const entries: [string, Spec][] = [];
  for (const [name, spec] of Object.entries(table)) entries.push([name, await change(spec, name)]);
  return Object.fromEntries(entries);
}
