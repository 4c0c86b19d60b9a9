/** The checker's reports for image accesses whose result OpenCL C leaves undefined. Each is a statement. */
import { CL_ENUMS } from '@texelcl/formats';
import { coordinate, type KernelImage, sizeAtLevel, TEXEL_KINDS, type TexelKind } from './image-types';
import { addresses, LINEAR, NORMALIZED } from './sampling';

const REPEATS = `(${addresses('repeat')} || ${addresses('mirrored_repeat')})`;

const INTEGER_SAMPLER_FAULTS: readonly (readonly [test: string, words: string])[] = [
  [NORMALIZED, 'CLK_NORMALIZED_COORDS_TRUE'],
  [LINEAR, 'CLK_FILTER_LINEAR'],
  [REPEATS, 'an addressing mode that repeats'],
];

function report(condition: string, finding: string, message: string, values: readonly string[] = []): string {
  return `if (${condition}) __report(${[`"${finding}"`, `"${message}"`, ...values].join(', ')});`;
}

const holes = (values: readonly string[], separator: string): string => values.map(() => '{}').join(separator);

/** The lanes of `coord` that count, and the size that bounds each at `level`. */
function extent(image: KernelImage, withLayer: boolean): { lanes: string[]; sizes: string[] } {
  const sizes = [...image.axes.map(sizeAtLevel), ...(image.array && withLayer ? ['__image_array_size(image)'] : [])];
  return { lanes: sizes.map((_, i) => coordinate(image, i)), sizes };
}

function reportPlace(condition: string, finding: string, what: string, lanes: string[], sizes: string[]): string {
  const message = `${what} (${holes(lanes, ', ')}), outside an image of ${holes(sizes, 'x')}`;
  return report(condition, finding, message, [...lanes, ...sizes]);
}

/** Whether integer coordinates are inside `level`. */
export function isInside(image: KernelImage, withLayer = true): string {
  const { lanes, sizes } = extent(image, withLayer);
  return lanes.map((lane, i) => `(uint)${lane} < (uint)${sizes[i]}`).join(' && ');
}

export function checkFormat(builtin: string, kind: TexelKind): string {
  const wants = { f: 'a normalised or floating-point', i: 'a SIGNED_INT', ui: 'an UNSIGNED_INT' }[kind.name];
  const mismatch = `__texel_kind(__image_type(image)) != ${TEXEL_KINDS.indexOf(kind)}`;
  const float32 = `__image_type(image) == ${CL_ENUMS.channelType.value('FLOAT')}`;
  return `
    ${report(mismatch, 'image-format-mismatch', `${builtin} needs an image of ${wants} channel type`)}
    ${builtin.endsWith('h') ? report(float32, 'image-format-mismatch', `${builtin} is undefined for a FLOAT image`) : ''}`;
}

/** For a write, or a read without a sampler. */
export function checkInside(builtin: string, image: KernelImage): string {
  const { lanes, sizes } = extent(image, true);
  const finding = builtin.startsWith('write') ? 'image-write-outside' : 'image-read-outside';
  const index = (name: string, count: string): string =>
    report(`(uint)${name} >= (uint)${count}`, finding, `${builtin} of ${name} {}, in an image with {}`, [name, count]);
  return `
    ${image.multisample ? index('sample', '__image_samples(image)') : ''}
    ${index('level', '__image_levels(image)')}
    else ${reportPlace(`!(${isInside(image)})`, finding, `${builtin} at`, lanes, sizes)}`;
}

export function checkIntegerSampling(builtin: string, image: KernelImage): string {
  const { lanes, sizes } = extent(image, false);
  // One report for each combination, of which a known sampler leaves at most one.
  const reports = Array.from({ length: 2 ** INTEGER_SAMPLER_FAULTS.length - 1 }, (_, index) => {
    const has = (fault: number): boolean => ((index + 1) & (1 << fault)) !== 0;
    const condition = INTEGER_SAMPLER_FAULTS.map(([test], fault) => `${has(fault) ? '' : '!'}(${test})`).join(' && ');
    const faults = INTEGER_SAMPLER_FAULTS.filter((_, fault) => has(fault)).map(([, words]) => words);
    const message = `${builtin} with integer coordinates is undefined for a sampler with ${faults.join(' and ')}`;
    return report(condition, 'integer-coordinate-sampler', message);
  });
  const outside = `${addresses('none')} && !(${isInside(image, false)})`;
  return `
    if (${NORMALIZED} || ${LINEAR} || ${REPEATS}) { ${reports.join(' ')} }
    ${reportPlace(outside, 'address-none-outside', `${builtin} with CLK_ADDRESS_NONE at`, lanes, sizes)}`;
}

export function checkFloatSampling(builtin: string, image: KernelImage, kind: TexelKind): string {
  const { lanes, sizes } = extent(image, false);
  const all = extent(image, true).lanes;
  const special = all.map((lane) => `(as_uint(${lane}) & 0x7fffffffu) >= 0x7f800000u`).join(' || ');
  const outside = lanes.map((lane, i) => {
    const u = `__texel_position(${lane}, ${sizes[i]}, bits)`;
    return `${u} < reach || ${u} > (float)${sizes[i]} - reach || ${u} == (float)${sizes[i]}`;
  });
  return `
    float reach = ${kind.name === 'f' ? `${LINEAR} ? 0.5f : 0.0f` : '0.0f'};
    ${report(`!(${NORMALIZED}) && ${REPEATS}`, 'unnormalized-repeat', 'a sampler that repeats needs CLK_NORMALIZED_COORDS_TRUE')}
    ${report(special, 'non-finite-coordinate', `${builtin} at (${holes(all, ', ')}), which is not finite`, all)}
    else ${reportPlace(`${addresses('none')} && (${outside.join(' || ')})`, 'address-none-outside', `${builtin} with CLK_ADDRESS_NONE reaches from`, lanes, sizes)}`;
}

export function checkFilter(builtin: string, kind: TexelKind): string {
  return kind.name === 'f'
    ? ''
    : report(LINEAR, 'linear-integer-read', `${builtin} is undefined with CLK_FILTER_LINEAR`);
}

export function checkMipSampling(builtin: string): string {
  const message = `${builtin} by level of detail needs CLK_NORMALIZED_COORDS_TRUE`;
  return report(`!(${NORMALIZED}) && __image_levels(image) > 1`, 'unnormalized-mipmap', message);
}
