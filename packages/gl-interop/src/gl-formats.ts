/** WebGL2's internal formats and the image format that each appears as (OpenCL API, "List of OpenGL and corresponding OpenCL image formats"). */
import { type ChannelOrder, type ChannelType, type ImageFormat, OpenClError } from '@texelcl/formats';

/** Desktop OpenGL's `GL_BGRA`, which WebGL2 lacks. */
export const GL_BGRA = 0x80e1;

export interface GlFormat {
  readonly name: string;
  readonly internalFormat: GLenum;
  /** The `format` and `type` of a transfer that keeps every bit. */
  readonly transfer: readonly [format: GLenum, type: GLenum];
  /** As kernels see it. */
  readonly image: ImageFormat;
  /** Turns tightly packed pixels of `image`, in place, into those of `transfer`. Absent where they are the same. */
  readonly repack?: (words: Uint32Array) => void;
  /** A depth format whose pixels WebGL takes only as the output of a fragment shader. */
  readonly drawn?: boolean;
  readonly stencil?: boolean;
  readonly extension?: string;
}

const [RED, RG, RGB, RGBA, DEPTH, DEPTH_STENCIL] = [0x1903, 0x8227, 0x1907, 0x1908, 0x1902, 0x84f9];
const [RED_INTEGER, RG_INTEGER, RGBA_INTEGER] = [0x8d94, 0x8228, 0x8d99];
const [BYTE, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, INT, UNSIGNED_INT, FLOAT, HALF_FLOAT] = [
  0x1400, 0x1401, 0x1402, 0x1403, 0x1404, 0x1405, 0x1406, 0x140b,
];

const [UNSIGNED_SHORT_5_6_5, UNSIGNED_INT_2_10_10_10_REV] = [0x8363, 0x8368];
const [UNSIGNED_INT_24_8, FLOAT_32_UNSIGNED_INT_24_8_REV] = [0x84fa, 0x8dad];

// biome-ignore format: one row for each type
const PLAIN: readonly (readonly [suffix: string, ChannelType, GLenum, r: GLenum, rg: GLenum, rgba: GLenum])[] = [
  ['8', 'UNORM_INT8', UNSIGNED_BYTE, 0x8229, 0x822b, 0x8058],
  ['8_SNORM', 'SNORM_INT8', BYTE, 0x8f94, 0x8f95, 0x8f97],
  ['16', 'UNORM_INT16', UNSIGNED_SHORT, 0x822a, 0x822c, 0x805b],
  ['16_SNORM', 'SNORM_INT16', SHORT, 0x8f98, 0x8f99, 0x8f9b],
  ['16F', 'HALF_FLOAT', HALF_FLOAT, 0x822d, 0x822f, 0x881a],
  ['32F', 'FLOAT', FLOAT, 0x822e, 0x8230, 0x8814],
  ['8I', 'SIGNED_INT8', BYTE, 0x8231, 0x8237, 0x8d8e],
  ['16I', 'SIGNED_INT16', SHORT, 0x8233, 0x8239, 0x8d88],
  ['32I', 'SIGNED_INT32', INT, 0x8235, 0x823b, 0x8d82],
  ['8UI', 'UNSIGNED_INT8', UNSIGNED_BYTE, 0x8232, 0x8238, 0x8d7c],
  ['16UI', 'UNSIGNED_INT16', UNSIGNED_SHORT, 0x8234, 0x823a, 0x8d76],
  ['32UI', 'UNSIGNED_INT32', UNSIGNED_INT, 0x8236, 0x823c, 0x8d70],
];

function row(
  name: string,
  internalFormat: GLenum,
  transfer: GlFormat['transfer'],
  order: ChannelOrder,
  type: ChannelType,
  more: Partial<GlFormat> = {},
): GlFormat {
  return { name, internalFormat, transfer, image: { order, type }, ...more };
}

const GL_FORMATS: readonly GlFormat[] = [
  ...PLAIN.flatMap(([suffix, type, glType, ...internalFormats]) =>
    (['R', 'RG', 'RGBA'] as const).map((order, index) => {
      const format = (suffix.endsWith('I') ? [RED_INTEGER, RG_INTEGER, RGBA_INTEGER] : [RED, RG, RGBA])[index];
      const extension = type.endsWith('NORM_INT16') ? 'EXT_texture_norm16' : undefined;
      return row(order + suffix, internalFormats[index], [format, glType], order, type, { extension });
    }),
  ),
  row('SRGB8_ALPHA8', 0x8c43, [RGBA, UNSIGNED_BYTE], 'sRGBA', 'UNORM_INT8'),
  row('RGB565', 0x8d62, [RGB, UNSIGNED_SHORT_5_6_5], 'RGB', 'UNORM_SHORT_565'),
  row('RGB10_A2', 0x8059, [RGBA, UNSIGNED_INT_2_10_10_10_REV], 'RGBA', 'UNORM_INT_101010_2', {
    repack: reverseTenBitFields,
  }),
  row('DEPTH_COMPONENT16', 0x81a5, [DEPTH, UNSIGNED_SHORT], 'DEPTH', 'UNORM_INT16'),
  row('DEPTH_COMPONENT32F', 0x8cac, [DEPTH, FLOAT], 'DEPTH', 'FLOAT'),
  // OpenCL's only 24-bit depth comes with a stencil, which kernels cannot reach.
  row('DEPTH_COMPONENT24', 0x81a6, [DEPTH, UNSIGNED_INT], 'DEPTH_STENCIL', 'UNORM_INT24', { drawn: true }),
  row('DEPTH24_STENCIL8', 0x88f0, [DEPTH_STENCIL, UNSIGNED_INT_24_8], 'DEPTH_STENCIL', 'UNORM_INT24', {
    drawn: true,
    stencil: true,
  }),
  row('DEPTH32F_STENCIL8', 0x8cad, [DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV], 'DEPTH_STENCIL', 'FLOAT', {
    drawn: true,
    stencil: true,
  }),
];

const RGBA8 = 0x8058;
/** What WebGL takes from WebGL 1, and the sized format that each stands for. */
const UNSIZED: Readonly<Record<GLenum, GLenum>> = { [RGBA]: RGBA8, [DEPTH_STENCIL]: 0x88f0 };

/** With `hostFormat` `GL_BGRA`, an RGBA8 object appears as a BGRA image. */
export function glFormatOf(gl: WebGL2RenderingContext, internalFormat: GLenum, hostFormat: GLenum = RGBA): GlFormat {
  const found = GL_FORMATS.find((each) => each.internalFormat === (UNSIZED[internalFormat] ?? internalFormat));
  if (!found) {
    throw new OpenClError(
      'CL_INVALID_IMAGE_FORMAT_DESCRIPTOR',
      `the GL format ${enumName(gl, internalFormat)} has no OpenCL image format`,
    );
  }
  if (found.extension && !gl.getSupportedExtensions()?.includes(found.extension)) {
    throw new OpenClError(
      'CL_IMAGE_FORMAT_NOT_SUPPORTED',
      `${found.name} needs ${found.extension}, which this WebGL context lacks`,
    );
  }
  if (hostFormat === RGBA) return found;
  if (hostFormat === GL_BGRA && found.internalFormat === RGBA8) {
    return { ...found, image: { order: 'BGRA', type: 'UNORM_INT8' }, repack: swapRedAndBlue };
  }
  const given = `${enumName(gl, hostFormat)} on ${found.name}`;
  throw new OpenClError('CL_INVALID_IMAGE_FORMAT_DESCRIPTOR', `hostFormat can be GL_BGRA on RGBA8, not ${given}`);
}

/**
 * Turns pixels that desktop OpenGL would take as `format` (`gl.RGBA` or `GL_BGRA`) with `GL_UNSIGNED_INT_8_8_8_8_REV`
 * into a new array that WebGL2 takes as `gl.RGBA` with `gl.UNSIGNED_BYTE`.
 */
export function repackToRgba8(pixels: ArrayBufferView, format: GLenum): Uint8Array<ArrayBuffer> {
  if (format !== RGBA && format !== GL_BGRA) {
    throw new OpenClError('CL_INVALID_VALUE', `the format must be gl.RGBA or GL_BGRA, not ${String(format)}`);
  }
  if (!ArrayBuffer.isView(pixels) || pixels.byteLength % 4 !== 0) {
    throw new OpenClError('CL_INVALID_VALUE', 'the pixels must be a typed array of whole 32-bit words');
  }
  const bytes = new Uint8Array(new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength));
  if (format === GL_BGRA) swapRedAndBlue(new Uint32Array(bytes.buffer));
  return bytes;
}

/** The name of a GL constant, for messages. */
export function enumName(gl: WebGL2RenderingContext, value: unknown): string {
  if (typeof value !== 'number') return String(value);
  const constants = gl.constructor as unknown as Record<string, unknown>;
  return Object.keys(constants).find((name) => constants[name] === value) ?? `0x${value.toString(16)}`;
}

/** WebGL insists on the array type that goes with a transfer's `type`. */
export function typedFor(type: GLenum, { buffer, byteOffset, byteLength }: Uint8Array): ArrayBufferView {
  const arrays = {
    [BYTE]: Int8Array,
    [UNSIGNED_BYTE]: Uint8Array,
    [SHORT]: Int16Array,
    [INT]: Int32Array,
    [FLOAT]: Float32Array,
  };
  const View =
    arrays[type] ?? ([UNSIGNED_SHORT, HALF_FLOAT, UNSIGNED_SHORT_5_6_5].includes(type) ? Uint16Array : Uint32Array);
  return new View(buffer as ArrayBuffer, byteOffset, byteLength / View.BYTES_PER_ELEMENT);
}

function swapRedAndBlue(words: Uint32Array): void {
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    words[at] = (word & 0xff00ff00) | ((word >>> 16) & 0xff) | ((word & 0xff) << 16);
  }
}

/** OpenCL has red in the highest bits, and GL in the lowest. */
function reverseTenBitFields(words: Uint32Array): void {
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    words[at] = (word >>> 22) | ((word >>> 2) & 0xffc00) | ((word & 0xffc) << 18) | (word << 30);
  }
}
