/** The fragment shaders that reach what `readPixels` and uploads cannot. Each reads the sampler `source`. */
import { type Channel, type FormatInfo, formatInfo } from '@texelcl/formats';
import { hasSlices, type TextureLevel } from './gl-picture';

export const VERTEX_SHADER = `#version 300 es
void main() { gl_Position = vec4(float(gl_VertexID & 1) * 4.0 - 1.0, float(gl_VertexID & 2) * 2.0 - 1.0, 0.0, 1.0); }`;

/** The bytes that `packingShader` writes for each fragment. */
export const PACKED_BYTES = 16;

const SAMPLERS = {
  '2D': 'sampler2D',
  '3D': 'sampler3D',
  '2D_ARRAY': 'sampler2DArray',
  CUBE_MAP: 'samplerCube',
} as const;

// A cube map has no texelFetch. OpenGL ES, "Cube Map Texture Selection", gives the direction of a texel's centre.
const CUBE_FETCH = `
  vec2 c = (vec2(x, y) + 0.5) / float(textureSize(source, lod).x) * 2.0 - 1.0;
  vec3 faces[6] = vec3[6](vec3(1, -c.y, -c.x), vec3(-1, -c.y, c.x), vec3(c.x, 1, c.y),
                          vec3(c.x, -1, -c.y), vec3(c.x, -c.y, 1), vec3(-c.x, -c.y, -1));
  return textureLod(source, faces[slice], float(lod));`;

function header({ kind, format }: TextureLevel): string {
  return `#version 300 es
    precision highp float;
    precision highp int;
    uniform highp ${typePrefix(formatInfo(format.image))}${SAMPLERS[kind]} source;
    uniform int lod;
    out uvec4 words;`;
}

/** Writes the size of the level `lod`. */
export function sizeShader(picture: TextureLevel): string {
  const rest = hasSlices(picture.kind) ? '0' : '1, 0';
  return `${header(picture)} void main() { words = uvec4(textureSize(source, lod), ${rest}); }`;
}

/** Writes a row of the level `lod`, in the slice or face `slice`, as the bytes of its image format. */
export function packingShader(picture: TextureLevel): string {
  const info = formatInfo(picture.format.image);
  const perFragment = PACKED_BYTES / info.elementSize;
  const coordinate = picture.kind === '2D' ? 'ivec2(x, y)' : 'ivec3(x, y, slice)';
  const fields = Array.from({ length: perFragment }, (_, pixel) => {
    const stores = info.channels.map((channel) => {
      const bit = pixel * info.elementSize * 8 + channel.offsetBits;
      return `words[${bit >> 5}] |= (${encoded(info, channel)} & ${2 ** channel.bits - 1}u) << ${bit & 31};`;
    });
    return `texel = fetch(min(first + ${pixel}, last), y); ${stores.join(' ')}`;
  });
  const texel = `${typePrefix(info)}vec4`;
  return `${header(picture)}
    uniform int slice;
    ${texel} fetch(int x, int y) { ${picture.kind === 'CUBE_MAP' ? CUBE_FETCH : `return texelFetch(source, ${coordinate}, lod);`} }
    float toSrgb(float c) { return c < 0.0031308 ? 12.92 * c : 1.055 * pow(c, 1.0 / 2.4) - 0.055; }
    // c * (2^24 - 1) would be rounded before it is made whole, whereas c * 2^24 is exact.
    uint to24(float c) { float x = c * 16777216.0; return uint(int(x) + int(floor(fract(x) - c + 0.5))); }
    void main() {
      int first = int(gl_FragCoord.x) * ${perFragment}, y = int(gl_FragCoord.y), last = textureSize(source, lod).x - 1;
      ${texel} texel;
      words = uvec4(0);
      ${fields.join('\n')}
    }`;
}

/** Writes depth from an unsigned texture that holds the image's pixels, leaving the stencil alone. */
export function depthShader(info: FormatInfo): string {
  const unorm = info.channels[0].bits === 24 ? 'from24(float(word >> 8))' : 'float(word) / 65535.0';
  const depth = info.encoding === 'float' ? 'uintBitsToFloat(word)' : unorm;
  return `#version 300 es
    precision highp float;
    precision highp int;
    uniform highp usampler2D source;
    // Division in a shader need not be correctly rounded.
    float from24(float code) { return (code + code * ${2 ** -24} * 1.0000001) * ${2 ** -24}; }
    void main() {
      uint word = texelFetch(source, ivec2(gl_FragCoord.xy), 0).x;
      gl_FragDepth = ${depth};
    }`;
}

export const ZERO_SHADER = `#version 300 es
  out highp uvec4 words;
  void main() { words = uvec4(0); }`;

/** Writes the 16-bit code in `source` with the bit `slice` set, at the least depth that rounds to that code. */
export const DEPTH_TRIAL_SHADER = `#version 300 es
  precision highp float;
  precision highp int;
  uniform highp usampler2D source;
  uniform int slice;
  out uvec4 words;
  void main() {
    words = uvec4(texelFetch(source, ivec2(gl_FragCoord.xy), 0).x | 1u << slice);
    gl_FragDepth = (float(words.x) - 0.49) / 65535.0;
  }`;

function typePrefix({ kind }: FormatInfo): string {
  return { f: '', i: 'i', ui: 'u' }[kind];
}

function encoded({ encoding }: FormatInfo, { component, bits, maxCode, srgb }: Channel): string {
  const value = `texel[${component}]`;
  if (encoding === 'uint' || encoding === 'sint') return `uint(${value})`;
  if (encoding === 'float') return bits === 32 ? `floatBitsToUint(${value})` : `packHalf2x16(vec2(${value}, 0))`;
  return bits === 24 ? `to24(${value})` : `uint(int(round(${srgb ? `toSrgb(${value})` : value} * ${maxCode}.0)))`;
}
