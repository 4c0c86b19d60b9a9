/** The reads for which OpenCL C promises nothing ("Image Read Functions", "Addressing and Filter Modes"). */
import { formatInfo, isArrayType, samplerState, spatialAxes } from '@texelcl/formats';
import type { HostImage } from './host-image';
import { evaluate, hasIntegerCoordinates, type ImageRead } from './read';

export interface UndefinedRead {
  /** But for `non-finite-texel`, these are the names that the checker reports. */
  readonly kind:
    | 'image-format-mismatch'
    | 'linear-integer-read'
    | 'integer-coordinate-sampler'
    | 'unnormalized-repeat'
    | 'unnormalized-mipmap'
    | 'non-finite-coordinate'
    | 'non-finite-texel'
    | 'address-none-outside'
    | 'image-read-outside';
  readonly message: string;
}

/** Why the result of this read is undefined; empty if it is defined. */
export function undefinedBehavior(image: HostImage, read: ImageRead): UndefinedRead[] {
  const { descriptor } = image;
  const info = formatInfo(descriptor.format);
  const sampler = samplerState(read.sampler);
  const { kind = info.kind, sample = 0 } = read;
  const steps = evaluate(image, read);
  const axisCount = spatialAxes(descriptor.type);
  const coord = read.coord.slice(0, axisCount + Number(isArrayType(descriptor.type)));
  const repeats = sampler.addressing.endsWith('repeat');
  const found: UndefinedRead[] = [];
  const report = (kind: UndefinedRead['kind'], message: string): number => found.push({ kind, message });

  if (kind === 'h' ? info.kind !== 'f' || info.type === 'FLOAT' : kind !== info.kind) {
    report(
      'image-format-mismatch',
      `read_image${kind} is undefined for ${info.name}, which takes read_image${info.kind}`,
    );
  }
  if (sampler.filter === 'linear' && (kind === 'i' || kind === 'ui')) {
    report('linear-integer-read', `read_image${kind} is undefined with CLK_FILTER_LINEAR`);
  }
  if (hasIntegerCoordinates(read) && (sampler.normalized || repeats || sampler.filter === 'linear')) {
    const faults = [
      sampler.normalized && 'CLK_NORMALIZED_COORDS_TRUE',
      sampler.filter === 'linear' && 'CLK_FILTER_LINEAR',
      repeats && `CLK_ADDRESS_${sampler.addressing.toUpperCase()}`,
    ].filter(Boolean);
    report(
      'integer-coordinate-sampler',
      `integer coordinates are undefined for a sampler with ${faults.join(' and ')}`,
    );
  } else if (repeats && !sampler.normalized) {
    report('unnormalized-repeat', `CLK_ADDRESS_${sampler.addressing.toUpperCase()} needs normalised coordinates`);
  }
  if (steps.lod && descriptor.numMipLevels > 1 && !sampler.normalized) {
    report('unnormalized-mipmap', 'a read by level of detail needs normalised coordinates');
  }
  if (!coord.every(Number.isFinite))
    report('non-finite-coordinate', `the coordinate (${coord.join(', ')}) is not finite`);

  const taps = steps.levels.flatMap((level) => level.taps);
  if (taps.length > 1 && taps.some((tap) => !tap.value.every(Number.isFinite))) {
    report('non-finite-texel', 'the filter touches a texel that is infinite or NaN');
  }
  const reach = steps.sampler.filter === 'linear' ? 0.5 : 0;
  const outside = ({ position, size }: { position: number; size: number }): boolean =>
    position < reach || position > size - reach || position === size;
  if (sampler.addressing === 'none' && steps.levels.some((level) => level.axes.some(outside))) {
    report(
      read.sampler ? 'address-none-outside' : 'image-read-outside',
      `(${coord.join(', ')}) reaches outside the image, and no addressing mode is set`,
    );
  } else if (!read.sampler && steps.layer !== undefined && steps.layer !== coord[axisCount]) {
    report('image-read-outside', `layer ${coord[axisCount]} is not in the image's 0 to ${descriptor.arraySize - 1}`);
  } else if (sample < 0 || sample >= descriptor.numSamples) {
    report('image-read-outside', `sample ${sample} is not in the image's 0 to ${descriptor.numSamples - 1}`);
  }
  return found;
}
