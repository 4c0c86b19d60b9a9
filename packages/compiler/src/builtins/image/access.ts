/** Every overload of `read_image*` and `write_image*`. */
import { SAMPLER_BITS } from '@texelcl/formats';
import { typeName } from '../gentype';
import type { BuiltinOverload } from '../overload';
import {
  checkFilter,
  checkFloatSampling,
  checkFormat,
  checkInside,
  checkIntegerSampling,
  checkMipSampling,
  isInside,
} from './checks';
import { coordinate, KERNEL_IMAGES, type KernelImage, laneOf, position, type TexelKind } from './image-types';
import { layoutStatement } from './storage';

/** One built-in on one image type. `lane` is `half` for the built-ins that convert to and from the float ones. */
interface Access {
  readonly builtin: string;
  readonly image: KernelImage;
  readonly kind: TexelKind;
  readonly lane: string;
}

export function readOverloads(builtin: string, kind: TexelKind, lane: string): BuiltinOverload[] {
  return imagesFor(lane, 'write_only').flatMap((image) => reads({ builtin, image, kind, lane }));
}

export function writeOverloads(builtin: string, kind: TexelKind, lane: string): BuiltinOverload[] {
  return imagesFor(lane, 'read_only')
    .filter((image) => !image.multisample)
    .flatMap((image) => writes({ builtin, image, kind, lane }));
}

function imagesFor(lane: string, forbidden: KernelImage['access']): KernelImage[] {
  return KERNEL_IMAGES.filter(({ access, depth }) => access !== forbidden && (!depth || lane === 'float'));
}

function reads({ builtin, image, kind, lane }: Access): BuiltinOverload[] {
  const overload = (parameters: string[], statements: () => string): BuiltinOverload => ({
    result: image.depth ? 'float' : `${lane}4`,
    parameters: [`${image.type} image`, ...parameters],
    body: () => `
      int level = 0;
      if (__setting_checked()) { ${checkFormat(builtin, kind)} }
      ${statements()}
      return ${image.depth ? 'color.x' : `(${lane}4)color`};`,
  });
  const call = (helper: string, bits: string, level: string): string =>
    `__${helper}_${kind.name}_${image.suffix}(image, ${bits}, coord, ${level})`;
  const color = `${kind.lane}4 color`;
  const integers = `${typeName('int', image.coordinateLanes)} coord`;
  const floats = `${typeName('float', image.coordinateLanes)} coord`;
  const sampler = (checks: string): string => `
    int bits = __sampler_bits(sampler);
    if (__setting_checked()) { ${checkFilter(builtin, kind)} ${checks} }`;

  const direct = overload(
    image.multisample ? [integers, 'int sample'] : [integers],
    () => `
      if (__setting_checked()) { ${checkInside(builtin, image)} }
      ${color} = ${call('pick', '0', image.multisample ? 'sample' : '0')};`,
  );
  if (!image.sampled) return image.multisample && lane === 'half' ? [] : [direct];
  const baseLevel = [
    direct,
    overload(
      ['sampler_t sampler', integers],
      () => `${sampler(checkIntegerSampling(builtin, image))} ${color} = ${call('pick', 'bits', '0')};`,
    ),
    overload(
      ['sampler_t sampler', floats],
      () => `${sampler(checkFloatSampling(builtin, image, kind))} ${color} = ${call('sample', 'bits', '0')};`,
    ),
  ];
  if (lane === 'half') return baseLevel;

  // OpenCL leaves the choice of level open. This is OpenGL's, with a tie going to the finer level.
  const byLod = (): string => `
    lod = __fmin(__fmax(lod, __sampler_lod_min(sampler)), __sampler_lod_max(sampler));
    lod = __min(__max(lod, 0.0f), (float)(__image_levels(image) - 1));
    bool blends = ${kind.name === 'f' ? `(__sampler_bits(sampler) & ${SAMPLER_BITS.mipLinear}) != 0` : 'false'};
    level = __to_index(blends ? lod : __ceil(lod - 0.5f), __image_levels(image));
    ${sampler(`${checkMipSampling(builtin)} ${checkFloatSampling(builtin, image, kind)}`)}
    ${color} = ${call('sample', 'bits', 'level')};
    ${kind.name === 'f' ? `if (blends && lod > (float)level) color = __blend(color, ${call('sample', 'bits', 'level + 1')}, lod - (float)level);` : ''}`;
  const gradient = typeName('float', image.gradientLanes);
  return [
    ...baseLevel,
    overload(['sampler_t sampler', floats, 'float lod'], byLod),
    overload(
      ['sampler_t sampler', floats, `${gradient} gradient_x`, `${gradient} gradient_y`],
      () => lodFromGradients(image) + byLod(),
    ),
  ];
}

function lodFromGradients(image: KernelImage): string {
  const squaredLength = (gradient: string): string =>
    image.axes
      .map(({ size }, i) => `(${laneOf(gradient, image.gradientLanes, i)} * (float)__image_${size}(image))`)
      .map((texels) => `${texels} * ${texels}`)
      .join(' + ');
  // The limits keep zero and infinity from the logarithm, for which WGSL promises nothing.
  return `
    float squared = __max(${squaredLength('gradient_x')}, ${squaredLength('gradient_y')});
    float lod = 0.5f * log2(__fmin(__fmax(squared, 0x1p-100f), 0x1p100f));`;
}

function writes({ builtin, image, kind, lane }: Access): BuiltinOverload[] {
  const overload = (level: string[], statement: string): BuiltinOverload => ({
    result: 'void',
    parameters: [
      `${image.type} image`,
      `${typeName('int', image.coordinateLanes)} coord`,
      ...level,
      image.depth ? 'float color' : `${lane}4 color`,
    ],
    body: () => {
      const axes = image.axes.map((_, i) => coordinate(image, i));
      const at = position('int', axes, image.array ? coordinate(image, axes.length) : undefined);
      const levelExists = level.length > 0 ? '(uint)level < (uint)__image_levels(image) && ' : '';
      return `
        ${statement}
        if (__setting_checked()) { ${checkFormat(builtin, kind)} ${checkInside(builtin, image)} }
        if (${levelExists}${isInside(image)}) {
          ${layoutStatement(image)}
          __store_${kind.name}_${image.suffix}(image, ${at}, level, layout, (${kind.lane}4)color);
        }`;
    },
  });
  const base = overload([], 'int level = 0;');
  const byLevel = image.mipmapped && image.access === 'write_only' && lane !== 'half';
  return byLevel ? [base, overload(['int lod'], 'int level = lod;')] : [base];
}
