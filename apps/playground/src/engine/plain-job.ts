/** From a project's job to one that `@texelcl/jobs` runs: no clock, and real files in place of built-in inputs. */
import { type ImageFormat, parseFormat } from '@texelcl/formats';
import { convertImage, descriptorOfSize } from '@texelcl/image-io';
import type { ImageSpec, Job, JobFiles } from '@texelcl/jobs';
import { CLOCK, LIVE_INPUTS, PATTERN } from '../project/inputs';
import { argumentsOf, mapValues, type SourceFile } from '../project/project';
import { patternPixels } from './pattern';
import { checkSize, type PictureFile } from './pictures';

const RGBA8: ImageFormat = { order: 'RGBA', type: 'UNORM_INT8' };

export interface PlainJob {
  readonly job: Job;
  readonly inputs: Map<string, Uint8Array>;
}

/** A live input becomes a blank image, for its feed to fill. */
export async function plainJob(
  job: Job,
  seconds: number,
  readPicture: (name: string) => Promise<PictureFile>,
): Promise<PlainJob> {
  const inputs = new Map<string, Uint8Array>();
  const images: [string, ImageSpec][] = [];
  for (const [name, spec] of Object.entries(job.images ?? {})) {
    const sides = [spec.size ?? []].flat().map(Number);
    checkSize(`image '${name}'`, sides);
    const live = LIVE_INPUTS.get(spec.file ?? '');
    if (live) {
      images.push([name, { size: [...live.size], format: live.format ?? spec.format ?? 'RGBA/UNORM_INT8' }]);
    } else if (spec.file === PATTERN) {
      const format = spec.format ?? 'RGBA/UNORM_INT8';
      const descriptor = descriptorOfSize(RGBA8, sides, spec.type ?? '2d');
      const file = `pattern-${inputs.size}.raw`;
      inputs.set(file, convertImage({ descriptor, data: patternPixels(descriptor) }, parseFormat(format)).data);
      images.push([name, { ...spec, file, format }]);
    } else if (spec.file !== undefined) {
      const picture = await readPicture(spec.file);
      inputs.set(picture.name, picture.bytes);
      images.push([name, { ...spec, file: picture.name }]);
    } else images.push([name, spec]);
  }
  const withClock = (value: unknown): unknown => {
    if (value === CLOCK) return Number(seconds.toFixed(3));
    if (Array.isArray(value)) return value.map(withClock);
    return typeof value === 'object' && value ? mapValues(value as Record<string, unknown>, withClock) : value;
  };
  const isObject = (value: unknown): boolean =>
    typeof value === 'string' && Object.hasOwn({ ...job.images, ...job.buffers }, value);
  const steps = job.steps.map((step) => ({
    ...step,
    args: mapValues(argumentsOf(step), (value) => (isObject(value) ? value : withClock(value))),
  }));
  return { job: { ...job, images: Object.fromEntries(images), steps }, inputs };
}

export function jobFiles(sources: readonly SourceFile[], inputs?: ReadonlyMap<string, Uint8Array>): JobFiles {
  return {
    async read(path) {
      const source = sources.find(({ name }) => name === path);
      const bytes = source ? new TextEncoder().encode(source.text) : inputs?.get(path);
      if (!bytes) throw new Error(`there is no file '${path}'`);
      return bytes;
    },
  };
}
