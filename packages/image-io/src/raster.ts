/** Pixels as picture files hold them: one to four interleaved channels of one number type, top row first. */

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

export interface Raster extends Pixels {
  readonly width: number;
  readonly height: number;
}

export interface RasterCodec {
  decode(bytes: Uint8Array): Raster | Promise<Raster>;
  encode(raster: Raster): Uint8Array | Promise<Uint8Array>;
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
  const swapped = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) swapped[i] = bytes[i ^ (elementBytes - 1)];
  return swapped;
}

export function concatenate(head: Uint8Array, body: ArrayBufferView): Uint8Array {
  const file = new Uint8Array(head.length + body.byteLength);
  file.set(head);
  file.set(bytesOf(body), head.length);
  return file;
}

/** Where an output channel comes from: an input channel's index, or a constant. */
type ChannelSource = number | { readonly constant: number };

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

/** Turns a picture upright by its TIFF orientation, 1 to 8. */
export function orient(raster: Raster, orientation: number): Raster {
  if (orientation < 2 || orientation > 8) return raster;
  const { channels, samples } = raster;
  const transposed = orientation > 4;
  const flipX = [2, 3, 7, 8].includes(orientation);
  const flipY = [3, 4, 6, 7].includes(orientation);
  const [width, height] = transposed ? [raster.height, raster.width] : [raster.width, raster.height];
  const upright = new SAMPLE_ARRAYS[raster.sampleType](samples.length);
  for (let y = 0, to = 0; y < height; y++) {
    if (!transposed && !flipX) {
      upright.set(
        samples.subarray(y * width * channels, (y + 1) * width * channels),
        (height - 1 - y) * width * channels,
      );
      continue;
    }
    for (let x = 0; x < width; x++) {
      const column = transposed ? y : x;
      const row = transposed ? x : y;
      const from =
        (flipY ? raster.height - 1 - row : row) * raster.width + (flipX ? raster.width - 1 - column : column);
      for (let c = 0; c < channels; c++) upright[to++] = samples[from * channels + c];
    }
  }
  return { ...raster, width, height, samples: upright };
}
