/**
 * Addressing and filtering of one mip level (OpenCL C, "Addressing and Filter Modes").
 *
 * The border is zero in every stored channel, so a read with `CLK_ADDRESS_CLAMP` is the read with
 * `CLK_ADDRESS_CLAMP_TO_EDGE` times its coverage: the share of the filter that lies inside the image. That leaves one
 * form of index for all the modes that do not repeat, and lets a GPU's sampler, which has no border, do the filtering.
 */
import { ADDRESSING_MODES, type AddressingMode, SAMPLER_BITS, samplerBits, samplerState } from '@texelcl/formats';
import { STORAGE_CODES } from '../../variant';
import { typeName } from '../gentype';
import type { BuiltinTable } from '../overload';
import { helper } from './helper';
import { coordinate, type KernelImage, position, sizeAtLevel, TEXEL_KINDS, type TexelKind } from './image-types';
import { fetchLanes, finishLanes, layoutStatement } from './storage';

export const NORMALIZED = `(bits & ${SAMPLER_BITS.normalized}) != 0`;
export const LINEAR = `(bits & ${SAMPLER_BITS.linear}) != 0`;

export function addresses(mode: AddressingMode): string {
  return `(bits & ${SAMPLER_BITS.addressing}) == ${ADDRESSING_MODES.indexOf(mode) << 1}`;
}

const hardwareBits = (addressing: AddressingMode): number =>
  samplerBits(samplerState({ normalized: true, addressing, filter: 'linear' }));

export function sharedSamplingHelpers(): BuiltinTable {
  return {
    ...helper('int __edge_index', ['int i', 'int size'], () => 'return __min(__max(i, 0), size - 1);'),
    // A NaN converts to any integer. A GPU confines the access by itself; the CPU back end relies on this.
    ...helper(
      'int __to_index',
      ['float inside', 'int size'],
      () => 'return __setting_gpu() ? (int)inside : (int)__min((uint)(int)inside, (uint)size - 1u);',
    ),
    ...helper('float __to_edge', ['float u', 'int size'], () => 'return __min(__max(u, 0.0f), (float)(size - 1));'),
    // Without normalised coordinates the repeating modes are undefined, and clamp to the edge.
    ...helper(
      'float __texel_position',
      ['float s', 'int size', 'int bits'],
      () => `
        if (!(${NORMALIZED})) return s;
        if (${addresses('repeat')}) s -= __floor(s);
        if (${addresses('mirrored_repeat')}) s = __abs(s - 2.0f * __rint(0.5f * s));
        return s * (float)size;`,
    ),
    ...helper(
      'float __coverage',
      ['float u', 'int size'],
      () => 'return __min(__max(__min(u, (float)size - u) + 0.5f, 0.0f), 1.0f);',
    ),
    ...helper('float4 __blend', ['float4 a', 'float4 b', 'float t'], () => 'return __mad(b - a, (float4)(t), a);'),
  };
}

export function samplingHelpers(image: KernelImage): BuiltinTable[] {
  const parameters = (lane: string): string[] => [
    `${image.type} image`,
    'int bits',
    `${typeName(lane, image.coordinateLanes)} coord`,
    `int ${image.multisample ? 'sample' : 'level'}`,
  ];
  return TEXEL_KINDS.flatMap((kind) => [
    helper(`${kind.lane}4 __pick_${kind.name}_${image.suffix}`, parameters('int'), () => pick(image, kind)),
    helper(`${kind.lane}4 __sample_${kind.name}_${image.suffix}`, parameters('float'), () => sample(image, kind)),
  ]);
}

function sizes(image: KernelImage): string {
  return image.axes.map((axis) => `int ${axis.name}_size = ${sizeAtLevel(axis)};`).join('\n');
}

/** A read with integer coordinates. Of the sampler, only the border counts. */
function pick(image: KernelImage, kind: TexelKind): string {
  const indices = image.axes.map(({ name }, i) => `__edge_index(${coordinate(image, i)}, ${name}_size)`);
  const layer = `__edge_index(${coordinate(image, image.axes.length)}, __image_array_size(image))`;
  const inside = image.axes.map(({ name }, i) => `(uint)${coordinate(image, i)} < (uint)${name}_size`);
  return `
    ${image.multisample ? 'int level = 0; sample = __edge_index(sample, __image_samples(image));' : ''}
    ${sizes(image)}
    ${layoutStatement(image)}
    ${kind.lane}4 lanes = ${fetchLanes(image, kind, position('int', indices, image.array ? layer : undefined))};
    ${kind.lane} coverage = 1;
    if (${addresses('clamp')}) {
      bool inside = ${inside.join(' && ')};
      coverage = inside ? 1 : 0;
      lanes = inside ? lanes : (${kind.lane}4)(0);
    }
    return ${finishLanes(kind, 'lanes', 'coverage')};`;
}

/** A read with float coordinates. The nearest texel is the filter's first, so a sampler left open adds no texel. */
function sample(image: KernelImage, kind: TexelKind): string {
  const names = image.axes.map(({ name }) => name);
  const each = (text: (name: string, index: number) => string, separator = '\n'): string =>
    names.map(text).join(separator);
  const filters = kind.name === 'f';
  const texel = (corner: readonly number[]): string =>
    fetchLanes(
      image,
      kind,
      position(
        'int',
        names.map((name, i) => `${name}${corner[i] ?? 0}`),
        image.array ? 'layer' : undefined,
      ),
    );
  const blend = (axis: number, higher: readonly number[]): string => {
    if (axis < 0) return higher.includes(1) ? texel(higher) : 'lanes';
    return `__blend(${blend(axis - 1, [0, ...higher])}, ${blend(axis - 1, [1, ...higher])}, ${names[axis]}_weight)`;
  };
  const layer = `__to_edge(__rint(${coordinate(image, names.length)}), __image_array_size(image))`;
  return `
    ${sizes(image)}
    ${each((name, i) => `float ${name} = __texel_position(${coordinate(image, i)}, ${name}_size, bits);`)}
    ${image.array ? `int layer = __to_index(${layer}, __image_array_size(image));` : ''}
    bool linear = ${filters ? LINEAR : 'false'}, repeats = ${NORMALIZED} && ${addresses('repeat')};
    ${kind.lane}4 lanes;
    if (${filters ? 'linear && __image_filterable(image) && __is_constant(bits) && !__setting_exact_filtering()' : 'false'}) {
      ${filters ? hardwareSample(image) : ''}
    } else {
      bool adjacent = !__setting_gpu() && linear && __is_finite_type(__image_type(image));
      ${each(axisTexels)}
      ${layoutStatement(image)}
      lanes = ${texel([])};
      ${filters ? `if (linear) lanes = ${blend(names.length - 1, [])};` : ''}
    }
    ${kind.lane} coverage = 1;
    if (${addresses('clamp')}) {
      bool inside = ${each((name) => `${name} >= 0.0f && ${name} < (float)${name}_size`, ' && ')};
      coverage = inside ? 1 : 0;
      if (linear) {
        coverage = ${each((name) => `__coverage(${name}, ${name}_size)`, ' * ')};
        inside = coverage > 0;
        lanes *= coverage;
      }
      lanes = inside ? lanes : (${kind.lane}4)(0);
    }
    return ${finishLanes(kind, 'lanes', 'coverage')};`;
}

/**
 * The statements that find the two texels of an axis `u`, `u0` and `u1`, and the weight of the second. Where they are
 * always `adjacent`, all the texels of a filter lie at fixed distances from one address, which is faster on a CPU. That
 * can touch a texel with no weight, so it is not for types that hold infinities.
 */
function axisTexels(u: string): string {
  // In f32, s - floor(s) rounds to 1 for a tiny negative s, so a repeated position can equal the size.
  return `
    int ${u}0, ${u}1;
    float ${u}_weight, ${u}_start = linear ? ${u} - 0.5f : ${u};
    if (repeats) {
      float first = __floor(${u}_start);
      ${u}_weight = ${u}_start - first;
      ${u}0 = __to_index(linear ? (first < 0.0f ? (float)(${u}_size - 1) : first) : (first < (float)${u}_size ? first : 0.0f), ${u}_size);
      ${u}1 = ${u}0 + 1 < ${u}_size ? ${u}0 + 1 : 0;
    } else if (adjacent) {
      ${u}_start = __to_edge(${u}_start, ${u}_size);
      ${u}0 = __to_index(${u}_start, __max(${u}_size - 1, 1));
      ${u}_weight = ${u}_start - (float)${u}0;
      ${u}1 = ${u}0 + (${u}_size > 1 ? 1 : 0);
    } else {
      ${u}_start = __to_edge(${u}_start, ${u}_size);
      ${u}0 = __to_index(${u}_start, ${u}_size);
      ${u}_weight = ${u}_start - (float)${u}0;
      ${u}1 = ${u}0 + (${u}_weight > 0.0f ? 1 : 0);
    }`;
}

function hardwareSample(image: KernelImage): string {
  const at = image.axes.map(
    ({ name }, i) => `${NORMALIZED} ? ${coordinate(image, i)} : ${name} * (1.0f / (float)${name}_size)`,
  );
  return `
    int hardware = ${hardwareBits('clamp_to_edge')};
    if (repeats) hardware = ${hardwareBits('repeat')};
    if (${NORMALIZED} && ${addresses('mirrored_repeat')}) hardware = ${hardwareBits('mirrored_repeat')};
    lanes = __texture_sample(image, ${position('float', at, image.array ? '(float)layer' : undefined)}, (float)level, hardware);
    if (__image_storage(image) == ${STORAGE_CODES.color}) lanes = __to_lanes_f(lanes, __image_order(image));`;
}
