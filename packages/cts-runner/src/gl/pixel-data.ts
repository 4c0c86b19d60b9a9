/** Random colours for a format, and their way to and from the bytes of an image and of a GL upload. */
import { convertPixels, formatInfo, type ImageFormat, pixelCodes } from '@texelcl/formats';
import type { CaseContext } from '../case-context';
import type { GlFormatRow } from './gl-format-table';

/** Four components a pixel, as a kernel or a shader has them. */
export type Colors = Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

const WIDE = {
  f: { type: 'FLOAT', Array: Float32Array },
  i: { type: 'SIGNED_INT32', Array: Int32Array },
  ui: { type: 'UNSIGNED_INT32', Array: Uint32Array },
} as const;

export function colorsIn(format: ImageFormat, buffer: ArrayBuffer): Colors {
  return new WIDE[formatInfo(format).kind].Array(buffer);
}

/** Colours that the format can hold, to within its rounding. */
export function randomColors(t: CaseContext, format: ImageFormat, pixels: number): Colors {
  const { kind, signed, depth, channels } = formatInfo(format);
  const colors = colorsIn(format, new ArrayBuffer(16 * pixels));
  const range = kind === 'f' ? 1 : 2 ** (channels[0].bits - (signed ? 1 : 0));
  const low = signed && !depth ? -range : 0;
  for (let at = 0; at < colors.length; at++) colors[at] = low + t.random() * (range - low);
  return colors;
}

export function toBytes(format: ImageFormat, colors: Colors): Uint8Array<ArrayBuffer> {
  const info = formatInfo(format);
  // A float product cannot tell 24-bit codes apart.
  if (format.type === 'UNORM_INT24') {
    const words = new Uint32Array(colors.length / 4);
    for (let at = 0; at < words.length; at++) words[at] = Math.round(colors[4 * at] * info.channels[0].maxCode) << 8;
    return new Uint8Array(words.buffer);
  }
  return convertPixels(new Uint8Array(colors.buffer), { order: 'RGBA', type: WIDE[info.kind].type }, format);
}

export function toColors(format: ImageFormat, bytes: Uint8Array): Colors {
  return colorsIn(
    format,
    convertPixels(bytes, format, { order: 'RGBA', type: WIDE[formatInfo(format).kind].type }).buffer,
  );
}

/** The array that `texSubImage` wants for these image bytes. */
export function toUpload({ image, transfer = ['', ''] }: GlFormatRow, bytes: Uint8Array): ArrayBufferView {
  const [, type] = transfer;
  if (type === 'UNSIGNED_INT_2_10_10_10_REV') {
    return Uint32Array.from({ length: bytes.length / 4 }, (_, at) => {
      const [r, g, b, a] = pixelCodes(image, bytes.subarray(4 * at));
      return r | (g << 10) | (b << 20) | (a << 30);
    });
  }
  const arrays = {
    BYTE: Int8Array,
    UNSIGNED_BYTE: Uint8Array,
    SHORT: Int16Array,
    INT: Int32Array,
    UNSIGNED_INT: Uint32Array,
    FLOAT: Float32Array,
  };
  return new (arrays[type as keyof typeof arrays] ?? Uint16Array)(bytes.slice().buffer);
}
