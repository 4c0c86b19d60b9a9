/** Many pictures as the slices of one volume. */

import { formatInfo, formatName, type ImageFormat, sameFormat } from '@texelcl/formats';
import { convertImage, widestChannel } from './convert';
import { Refusal } from './errors';
import { type FileImage, metadataOf } from './file-image';
import { checkClaimedSize } from './limits';
import { descriptorOfSize, sizeOf } from './sizes';

/** Takes one slice at a time, so that only the volume and one slice are in memory. */
export class SliceStack {
  private volume: FileImage | undefined;
  private filled = 0;

  constructor(private readonly depth: number) {}

  /** A program that writes a series may save a black slice in 1 bit and the next in colour, so the volume widens. */
  add(slice: FileImage): void {
    const { width, height, format } = slice.descriptor;
    if (slice.descriptor.depth * slice.descriptor.arraySize * slice.descriptor.numMipLevels > 1) {
      throw new Refusal(`its size is ${sizeOf(slice.descriptor).join(' x ')}, and a slice is one 2D picture`);
    }
    const first = this.volume?.descriptor ?? slice.descriptor;
    if (first.width !== width || first.height !== height) {
      throw new Refusal(`its size is ${width} x ${height}, and the first slice's is ${first.width} x ${first.height}`);
    }
    const common = commonFormat(first.format, format);
    const sliceBytes = width * height * formatInfo(common).elementSize;
    checkClaimedSize([width, height, this.depth], formatInfo(common).elementSize);
    const descriptor = descriptorOfSize(common, [width, height, this.depth]);
    this.volume = {
      ...metadataOf(slice),
      ...(this.volume
        ? convertImage(this.volume, common)
        : { descriptor, data: new Uint8Array(sliceBytes * this.depth) }),
    };
    this.volume.data.set(convertImage(slice, common).data, this.filled++ * sliceBytes);
  }

  finish(): FileImage {
    if (!this.volume) throw new Refusal('there are no slices');
    return this.volume;
  }
}

function commonFormat(a: ImageFormat, b: ImageFormat): ImageFormat {
  if (sameFormat(a, b)) return a;
  const [first, second] = [formatInfo(a), formatInfo(b)];
  if (first.kind !== 'f' || second.kind !== 'f') {
    throw new Refusal(`a slice of ${formatName(b)} cannot join others of ${formatName(a)}`);
  }
  return {
    order: a.order === b.order ? a.order : 'RGBA',
    type: widestChannel(first) >= widestChannel(second) ? a.type : b.type,
  };
}
