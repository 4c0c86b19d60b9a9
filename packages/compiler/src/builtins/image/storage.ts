/**
 * One texel to and from the place where an image lives: a buffer, or a texture (see `ImageStorage`). The position must be
 * inside the image, as the CPU back end does not check these accesses.
 *
 * A built-in that does not suit the format is undefined behaviour that kernels lean on, so it does the same in every
 * storage: integer built-ins see the stored codes, and float built-ins see integers by value.
 */
import { STORAGE_CODES } from '../../variant';
import type { BuiltinTable } from '../overload';
import { FORMAT, helper } from './helper';
import { type KernelImage, sizeAtLevel, TEXEL_KINDS, type TexelKind } from './image-types';
import { IS_RAW } from './raw';

const { buffer, bits, color } = STORAGE_CODES;

/** The type that holds a pixel of each size but 3, and the lanes of `bits` that it fills. */
const WORDS = [
  { size: 1, type: 'uchar', lanes: 'x', rest: ', 0u, 0u, 0u' },
  { size: 2, type: 'ushort', lanes: 'x', rest: ', 0u, 0u, 0u' },
  { size: 4, type: 'uint', lanes: 'x', rest: ', 0u, 0u, 0u' },
  { size: 8, type: 'uint2', lanes: 'xy', rest: ', 0u, 0u' },
  { size: 16, type: 'uint4', lanes: 'xyzw', rest: '' },
];

/** The statement that finds `layout`, the offset, row pitch and slice pitch of `level` in a buffer. */
export function layoutStatement(image: KernelImage): string {
  return `int3 layout = __layout_${image.suffix}(image, level);`;
}

/** The unscaled lanes of a texel; `finishLanes` turns them, or a blend of them, into a colour. */
export function fetchLanes(image: KernelImage, kind: TexelKind, at: string): string {
  return `__fetch_${kind.name}_${image.suffix}(image, ${at}, ${image.multisample ? 'sample' : 'level'}, layout)`;
}

export function finishLanes(kind: TexelKind, lanes: string, coverage: string): string {
  const scaled = `__image_storage(image) > ${bits} ? ${lanes} : __scale_lanes(${lanes}, __image_type(image))`;
  return `__to_color_${kind.name}(${kind.name === 'f' ? scaled : lanes}, __image_order(image), ${coverage})`;
}

export function sharedStorageHelpers(): BuiltinTable {
  return {
    ...helper(
      'int __level_size',
      ['int size', 'int level'],
      () => 'return __is_constant(level) && level == 0 ? size : __max(size >> level, 1);',
    ),
    // A narrow integer texture may saturate a value that does not fit, so the lanes that the order lacks must go.
    ...helper(
      'uint4 __own_bits',
      ['uint4 bits', 'int size'],
      () => 'if (size < 4) bits.x &= (1u << 8 * size) - 1u; return bits;',
    ),
    ...helper(
      'uint4 __load_bits',
      ['const uchar *p', 'int size'],
      () => `
        switch (size) {
          ${WORDS.map(({ size, type, rest }) => `case ${size}: return (uint4)(*(const ${type} *)p${rest});`).join('\n')}
        }
        return (uint4)((uint)p[0] | (uint)p[1] << 8 | (uint)p[2] << 16, 0u, 0u, 0u);`,
    ),
    ...helper(
      'void __store_bits',
      ['uchar *p', 'int size', 'uint4 bits'],
      () => `
        switch (size) {
          ${WORDS.map(({ size, type, lanes }) => `case ${size}: *(${type} *)p = bits.${lanes}; return;`).join('\n')}
        }
        p[0] = bits.x;
        p[1] = bits.x >> 8;
        p[2] = bits.x >> 16;`,
    ),
  };
}

export function storageHelpers(image: KernelImage): BuiltinTable[] {
  const self = `${image.type} image`;
  const texel = [self, 'int3 at', `int ${image.multisample ? 'sample' : 'level'}`, 'int3 layout'];
  return [
    helper(`int3 __layout_${image.suffix}`, [self, 'int level'], () => layout(image)),
    ...TEXEL_KINDS.flatMap((kind) => [
      helper(`${kind.lane}4 __fetch_${kind.name}_${image.suffix}`, texel, () => fetch(image, kind)),
      helper(`void __store_${kind.name}_${image.suffix}`, [...texel, `${kind.lane}4 color`], () => store(image, kind)),
    ]),
  ];
}

/** Only the base level can have pitches of its own. */
function layout(image: KernelImage): string {
  const [width, height = '1', slices = '__image_array_size(image)'] = image.axes.map(sizeAtLevel);
  return `
    if (__image_storage(image) != ${buffer}) return (int3)(0);
    int3 layout = (int3)(0, __image_row_pitch(image), __image_slice_pitch(image));
    if (level == 0) return layout;
    int wanted = level;
    for (level = 0; level < wanted;) {
      layout.x += layout.z * ${slices};
      level++;
      layout.y = ${width} * __element_size(__image_order(image), __image_type(image));
      layout.z = layout.y * ${height};
    }
    return layout;`;
}

/** Where the row of `at` starts. `unit` is empty for bytes, or divides each pitch. */
function rowOffset(image: KernelImage, unit = ''): string {
  const row = image.axes.length > 1 ? ` + (uint)at.y * ((uint)layout.y${unit})` : '';
  const slice = image.array || image.axes.length > 2 ? ` + (uint)at.z * ((uint)layout.z${unit})` : '';
  return `(uint)layout.x${unit}${slice}${row}`;
}

/** The arguments that tell `__load_raw` and `__store_raw` the pixel. */
function rawPixel(image: KernelImage): string {
  return `(uchar *)__image_data(image), ${rowOffset(image)}, (uint)at.x, __pixels_per_group(type)`;
}

/** The statements that find `size` and `offset`, in bytes. */
function locate(image: KernelImage): string {
  const x = image.multisample ? '(at.x * __image_samples(image) + sample)' : 'at.x';
  const sum = (unit: string, step: string): string => `${rowOffset(image, unit)} + (uint)${x}${step}`;
  // WGSL indexes by element, so there the multiplication by the size comes last, where it cancels.
  return `
    uint size = __element_size(order, type);
    uint offset = __setting_gpu() && __is_constant(size) ? (${sum(' / size', '')}) * size : ${sum('', ' * size')};`;
}

/** Where the format is left open, a texture of values is of the built-in's own kind. */
function suits(kind: TexelKind): string {
  return `(__is_constant(type) ? __texel_kind(type) : own) == ${TEXEL_KINDS.indexOf(kind)}`;
}

function fetch(image: KernelImage, kind: TexelKind): string {
  const load = (texture: string): string =>
    `__texture_load_${texture}(image, at, ${image.multisample ? 'sample' : 'level'})`;
  const fromCodes = (codes: string): string =>
    kind.name === 'f' ? `__decode_codes(${codes}, order, type)` : `as_${kind.lane}4(${codes})`;
  const fromTexture = TEXEL_KINDS.map((stored) => {
    const codes = stored.name === 'f' ? '__encode_whole(__quantize_lanes(lanes, order, type), type)' : 'as_int4(lanes)';
    return `
      if (${suits(stored)}) {
        ${stored.lane}4 lanes = ${load(stored.texture)};
        if (storage == ${color}) lanes = __to_lanes_${stored.name}(lanes, order);
        return ${stored === kind ? 'lanes' : fromCodes(codes)};
      }`;
  });
  return `
    ${FORMAT}
    int storage = __image_storage(image), own = ${TEXEL_KINDS.indexOf(kind)};
    uint4 bits = (uint4)(0u);
    if (${IS_RAW}) {
      bits.x = __load_raw(${rawPixel(image)});
    } else if (storage == ${buffer}) {
      ${locate(image)}
      bits = __load_bits((const uchar *)__image_data(image) + offset, size);
    } else if (storage == ${bits}) {
      bits = ${load('u')};
    } else {
      ${fromTexture.join('')}
    }
    return ${fromCodes('__unpack_codes(bits, type)')};`;
}

function store(image: KernelImage, kind: TexelKind): string {
  const isFloat = kind.name === 'f';
  const codes = isFloat
    ? 'float4 whole = __quantize_lanes(lanes, order, type); int4 codes = __encode_whole(whole, type);'
    : `int4 codes = __saturate_${kind.name}(lanes, type);`;
  // The hardware's conversion promises nothing for ties, NaN or overflow, so it is given values that convert exactly.
  const toTexture = TEXEL_KINDS.map((stored) => {
    const whole = isFloat ? 'whole' : '__decode_codes(codes, order, type)';
    return `
      if (${suits(stored)}) {
        ${stored.lane}4 texel = ${stored.name === 'f' ? `__scale_lanes(${whole}, type)` : `as_${stored.lane}4(codes)`};
        __texture_store(image, at, level, storage == ${color} ? __to_color_${stored.name}(texel, order, 1) : texel);
      }`;
  });
  return `
    ${FORMAT}
    int storage = __image_storage(image), own = ${TEXEL_KINDS.indexOf(kind)};
    ${kind.lane}4 lanes = __to_lanes_${kind.name}(color, order);
    ${codes}
    if (${IS_RAW}) {
      __store_raw(${rawPixel(image)}, codes.x);
    } else if (storage == ${buffer}) {
      ${locate(image)}
      __store_bits((uchar *)__image_data(image) + offset, size, __pack_codes(codes, type));
    } else if (storage == ${bits}) {
      __texture_store(image, at, level, __own_bits(__pack_codes(codes, type), __element_size(order, type)));
    } else {
      ${toTexture.join('')}
    }`;
}
