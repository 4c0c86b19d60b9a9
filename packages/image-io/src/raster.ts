/** Pixels as picture files hold them: one to four interleaved channels of one number type, top row first. */

import type { Metadata } from './file-image';

export const SAMPLE_ARRAYS = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  /** The bits of each half. */
  float16: Uint16Array,
  float32: Float32Array,
} as const;

export type SampleType = keyof typeof SAMPLE_ARRAYS;
export type Samples = Uint8Array | Uint16Array | Uint32Array | Int8Array | Int16Array | Int32Array | Float32Array;

export interface Pixels {
  /** In a picture: grey, grey and alpha, RGB or RGBA. */
  readonly channels: number;
  readonly sampleType: SampleType;
  readonly samples: Samples;
}

export interface Raster extends Pixels, Metadata {
  readonly width: number;
  readonly height: number;
  /** Absent in a picture that is not a volume. */
  readonly depth?: number;
  /** Two channels are then two measurements, and not grey and alpha. */
  readonly isData?: boolean;
}

/** Each byte as the character of that number. */
export function latin1(bytes: Uint8Array): string {
  return new TextDecoder('latin1').decode(bytes);
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The bytes, moved only if they do not start on a multiple of `alignment`. */
export function aligned(bytes: Uint8Array, alignment: number): Uint8Array {
  return bytes.byteOffset % alignment === 0 ? bytes : new Uint8Array(bytes);
}

/** Little-endian bytes as numbers, sharing their memory where it is aligned. */
export function samplesOf(bytes: Uint8Array, type: SampleType): Samples {
  const Type = SAMPLE_ARRAYS[type];
  const { buffer, byteOffset, byteLength } = aligned(bytes, Type.BYTES_PER_ELEMENT);
  return new Type(buffer as ArrayBuffer, byteOffset, byteLength / Type.BYTES_PER_ELEMENT);
}

/** A copy with the bytes of each element reversed. */
export function swapBytes(bytes: Uint8Array, elementBytes: number): Uint8Array<ArrayBuffer> {
  const swapped = new Uint8Array(bytes);
  swapBytesInPlace(swapped, elementBytes);
  return swapped;
}

export function swapBytesInPlace(bytes: Uint8Array, elementBytes: number): void {
  if (elementBytes === 2 && bytes.byteOffset % 4 === 0 && bytes.length % 4 === 0) {
    // Four times as fast, for the most common kind of large file.
    const words = samplesOf(bytes, 'int32');
    for (let i = 0; i < words.length; i++) words[i] = ((words[i] & 0xff00ff) << 8) | ((words[i] >> 8) & 0xff00ff);
    return;
  }
  for (let low = 0, high = elementBytes - 1; low < high; low++, high--) {
    for (let at = 0; at + elementBytes <= bytes.length; at += elementBytes) {
      const byte = bytes[at + low];
      bytes[at + low] = bytes[at + high];
      bytes[at + high] = byte;
    }
  }
}

export function concatenate(...parts: readonly ArrayBufferView[]): Uint8Array {
  return joined(parts);
}

/** As `concatenate`, for more parts than a call can take. */
export function joined(parts: readonly ArrayBufferView[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.byteLength, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(bytesOf(part), at);
    at += part.byteLength;
  }
  return whole;
}

/** Pictures of one channel each, as the channels of one picture. */
export function interleave(planes: readonly Pixels[]): Pixels {
  const [first] = planes;
  if (planes.length === 1) return first;
  const channels = planes.length;
  const samples = new SAMPLE_ARRAYS[first.sampleType](first.samples.length * channels);
  for (const [channel, { samples: plane }] of planes.entries()) {
    for (let from = 0, to = channel; from < plane.length; from++, to += channels) samples[to] = plane[from];
  }
  return { channels, sampleType: first.sampleType, samples };
}

/** Where an output channel comes from: an input channel's index, or a constant. */
export type ChannelSource = number | { readonly constant: number };

export function pickChannels<T extends Pixels>(raster: T, sources: readonly ChannelSource[]): T {
  const { samples, channels } = raster;
  const step = sources.length;
  const picked = new SAMPLE_ARRAYS[raster.sampleType]((samples.length / channels) * step);
  sources.forEach((source, channel) => {
    if (typeof source === 'number') {
      for (let to = channel, from = source; to < picked.length; to += step, from += channels)
        picked[to] = samples[from];
    } else {
      for (let to = channel; to < picked.length; to += step) picked[to] = source.constant;
    }
  });
  return { ...raster, channels: step, samples: picked };
}

/** Turns a picture, or each slice of a volume, upright by its TIFF orientation, 1 to 8. */
export function orient(raster: Raster, orientation: number): Raster {
  if (orientation < 2 || orientation > 8) return raster;
  const { channels, samples } = raster;
  const transposed = orientation > 4;
  const flipX = [2, 3, 7, 8].includes(orientation);
  const flipY = [3, 4, 6, 7].includes(orientation);
  const [width, height] = transposed ? [raster.height, raster.width] : [raster.width, raster.height];
  const upright = new SAMPLE_ARRAYS[raster.sampleType](samples.length);
  const rowLength = width * channels;
  for (let slice = 0, to = 0; slice < samples.length; slice += rowLength * height) {
    for (let y = 0; y < height; y++) {
      if (!transposed && !flipX) {
        upright.set(
          samples.subarray(slice + y * rowLength, slice + (y + 1) * rowLength),
          slice + (height - 1 - y) * rowLength,
        );
        continue;
      }
      for (let x = 0; x < width; x++) {
        const column = transposed ? y : x;
        const row = transposed ? x : y;
        const from =
          (flipY ? raster.height - 1 - row : row) * raster.width + (flipX ? raster.width - 1 - column : column);
        for (let c = 0; c < channels; c++) upright[to++] = samples[slice + from * channels + c];
      }
    }
  }
  return { ...raster, width, height, samples: upright };
}
