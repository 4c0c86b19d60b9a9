/** OpenCL API, "List of OpenGL and corresponding OpenCL image formats", with the formats that WebGL2 adds. Constants go by name. */
import { type ChannelType, type ImageFormat, parseFormat } from '@texelcl/formats';

export interface GlFormatRow {
  /** As it appears in queries. */
  readonly name: string;
  readonly internalFormat: string;
  /** How colour data is uploaded. Depth is drawn instead. */
  readonly transfer?: readonly [format: string, type: string];
  /** The order of host data that desktop OpenGL would take as `GL_UNSIGNED_INT_8_8_8_8_REV`. */
  readonly hostFormat?: 'RGBA' | 'BGRA';
  readonly image: ImageFormat;
  /** The extension without which no object has this format, and the one without which none can be drawn to. */
  readonly existsWith?: string;
  readonly rendersWith?: string;
}

const PLAIN_TYPES: Readonly<Record<string, readonly [ChannelType, glType: string]>> = {
  '8': ['UNORM_INT8', 'UNSIGNED_BYTE'],
  '8_SNORM': ['SNORM_INT8', 'BYTE'],
  '16': ['UNORM_INT16', 'UNSIGNED_SHORT'],
  '16_SNORM': ['SNORM_INT16', 'SHORT'],
  '16F': ['HALF_FLOAT', 'HALF_FLOAT'],
  '32F': ['FLOAT', 'FLOAT'],
  '8I': ['SIGNED_INT8', 'BYTE'],
  '16I': ['SIGNED_INT16', 'SHORT'],
  '32I': ['SIGNED_INT32', 'INT'],
  '8UI': ['UNSIGNED_INT8', 'UNSIGNED_BYTE'],
  '16UI': ['UNSIGNED_INT16', 'UNSIGNED_SHORT'],
  '32UI': ['UNSIGNED_INT32', 'UNSIGNED_INT'],
};

function row(name: string, format: string, more: Partial<GlFormatRow> = {}): GlFormatRow {
  return { name, internalFormat: name, image: parseFormat(format), ...more };
}

const RGBA8 = { internalFormat: 'RGBA8', transfer: ['RGBA', 'UNSIGNED_BYTE'] } as const;

export const GL_FORMAT_ROWS: readonly GlFormatRow[] = [
  row('BGRA_8888_REV', 'BGRA/UNORM_INT8', { ...RGBA8, hostFormat: 'BGRA' }),
  row('RGBA_8888_REV', 'RGBA/UNORM_INT8', { ...RGBA8, hostFormat: 'RGBA' }),
  ...['RGBA', 'RG', 'R'].flatMap((order) =>
    Object.entries(PLAIN_TYPES).map(([suffix, [type, glType]]) =>
      row(order + suffix, `${order}/${type}`, {
        transfer: [(order === 'R' ? 'RED' : order) + (suffix.endsWith('I') ? '_INTEGER' : ''), glType],
        existsWith: type.endsWith('NORM_INT16') ? 'EXT_texture_norm16' : undefined,
        rendersWith: suffix.endsWith('F')
          ? 'EXT_color_buffer_float'
          : suffix.endsWith('SNORM')
            ? 'EXT_render_snorm'
            : undefined,
      }),
    ),
  ),
  row('SRGB8_ALPHA8', 'sRGBA/UNORM_INT8', { transfer: RGBA8.transfer }),
  row('RGB565', 'RGB/UNORM_SHORT_565', { transfer: ['RGB', 'UNSIGNED_SHORT_5_6_5'] }),
  row('RGB10_A2', 'RGBA/UNORM_INT_101010_2', { transfer: ['RGBA', 'UNSIGNED_INT_2_10_10_10_REV'] }),
  row('DEPTH_COMPONENT16', 'DEPTH/UNORM_INT16'),
  row('DEPTH_COMPONENT24', 'DEPTH_STENCIL/UNORM_INT24'),
  row('DEPTH_COMPONENT32F', 'DEPTH/FLOAT'),
  row('DEPTH24_STENCIL8', 'DEPTH_STENCIL/UNORM_INT24'),
  row('DEPTH32F_STENCIL8', 'DEPTH_STENCIL/FLOAT'),
];

export const GL_BGRA = 0x80e1;

export function glFormatRow(name: string): GlFormatRow {
  return GL_FORMAT_ROWS.find((each) => each.name === name) as GlFormatRow;
}
