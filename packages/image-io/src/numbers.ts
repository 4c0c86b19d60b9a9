/** Arrays of a file's own number type, which may be one that images lack. */

import { halfToFloat } from '@texelcl/formats';
import { Refusal } from './errors';
import { aligned, type Pixels, SAMPLE_ARRAYS, type SampleType, samplesOf } from './raster';

export type ElementType = SampleType | 'int64' | 'uint64' | 'float64';

export function elementBytes(type: ElementType): number {
  return Number(type.replace(/\D+/, '')) / 8;
}

/** Little-endian bytes as samples. Images have no 64-bit channels, so those are narrowed. */
export function narrowed(bytes: Uint8Array, type: ElementType): Omit<Pixels, 'channels'> {
  switch (type) {
    case 'float64': {
      const { buffer, byteOffset, length } = aligned(bytes, 8);
      return { sampleType: 'float32', samples: new Float32Array(new Float64Array(buffer, byteOffset, length / 8)) };
    }
    case 'int64':
    case 'uint64': {
      const sampleType = type === 'int64' ? 'int32' : 'uint32';
      const words = samplesOf(bytes, sampleType);
      const samples = new SAMPLE_ARRAYS[sampleType](words.length / 2);
      for (let i = 0; i < samples.length; i++) {
        samples[i] = words[2 * i];
        if (words[2 * i + 1] !== (type === 'int64' ? samples[i] >> 31 : 0)) {
          throw new Refusal(
            `element ${i} does not fit the 32 bits of an image's channel, and wider ones are not supported`,
          );
        }
      }
      return { sampleType, samples };
    }
    default:
      return { sampleType: type, samples: samplesOf(bytes, type) };
  }
}

/** Writes `slope * sample + intercept` for each sample. */
export function rescale(samples: ArrayLike<number>, slope: number, intercept: number, target: Float32Array): void {
  for (let i = 0; i < samples.length; i++) target[i] = slope * samples[i] + intercept;
}

/** Stretches codes from 0 to `from` so that they run to `to`, in place. */
export function stretchCodes(samples: Pixels['samples'], from: number, to: number): void {
  const scale = to / from;
  for (let i = 0; i < samples.length; i++) samples[i] = Math.min(to, Math.round(samples[i] * scale));
}

let halfTable: Float32Array | undefined;

/** The value of each half, by its bits. */
export function halfValues(): Float32Array {
  halfTable ??= Float32Array.from({ length: 1 << 16 }, (_, bits) => halfToFloat(bits));
  return halfTable;
}

export function floatsFromHalves(halves: ArrayLike<number>): Float32Array {
  const values = halfValues();
  const floats = new Float32Array(halves.length);
  for (let i = 0; i < floats.length; i++) floats[i] = values[halves[i]];
  return floats;
}
