/** The variant that exported WGSL is: nothing is fixed but what the options pin. */

import {
  didYouMean,
  formatInfo,
  formatName,
  formatOfTexture,
  type ImageFormat,
  isArrayType,
  OpenClError,
  sameFormat,
  samplerState,
} from '@texelcl/formats';
import type { KernelReflection, ParameterReflection } from '../../reflection';
import type { Variant, VariantArgument } from '../../variant';
import type { ExportOptions } from './exported';

type ImageParameter = ParameterReflection & { kind: 'image' };

const PINS = { formats: 'image', textures: 'image', samplers: 'sampler', localBytes: 'local' } as const;

export function openVariant(kernel: KernelReflection, options: ExportOptions): Variant {
  checkNames(kernel, options);
  const { dimensions, filtering } = options;
  const localSize = options.localSize ?? kernel.requiredLocalSize;
  if (dimensions !== undefined && ![1, 2, 3].includes(dimensions)) {
    throw new OpenClError('CL_INVALID_WORK_DIMENSION', `dimensions is ${dimensions}, and must be 1, 2 or 3`);
  }
  const fits = (size: number, axis: number): boolean =>
    isCount(size) && size === (kernel.requiredLocalSize?.[axis] ?? size) && (axis < (dimensions ?? 3) || size === 1);
  if (localSize && (localSize.length !== 3 || !localSize.every(fits))) {
    const needed = kernel.requiredLocalSize?.join('x') ?? 'three positive integers, with 1 for each unused dimension';
    throw new OpenClError(
      'CL_INVALID_WORK_GROUP_SIZE',
      `the local size is ${localSize.join('x')}, and must be ${needed}`,
    );
  }
  const args = kernel.parameters.map((parameter, index) => argumentFor(parameter, index, options));
  const shape = (dimensions ?? 1) > 1 && !kernel.observesGroup ? 'wide' : undefined;
  // A host takes the shader's workgroup size for the kernel's local size.
  return { args, localSize, dimensions, shape, filtering, disabled: ['merge-within-groups'] };
}

const isCount = (value: number): boolean => Number.isInteger(value) && value > 0;

function checkNames(kernel: KernelReflection, options: ExportOptions): void {
  for (const [option, kind] of Object.entries(PINS)) {
    const names = kernel.parameters.filter((parameter) => parameter.kind === kind).map(({ name }) => name);
    const unknown = Object.keys(options[option as keyof typeof PINS] ?? {}).find((name) => !names.includes(name));
    if (unknown === undefined) continue;
    const detail = `kernel '${kernel.name}' has no ${kind} parameter '${unknown}'${didYouMean(unknown, names)}`;
    throw new OpenClError('CL_INVALID_ARG_INDEX', detail);
  }
}

function argumentFor(parameter: ParameterReflection, allocation: number, options: ExportOptions): VariantArgument {
  const { name, kind } = parameter;
  const pinned = <Pin>(pins?: Readonly<Record<string, Pin>>): Pin | undefined =>
    pins && Object.hasOwn(pins, name) ? pins[name] : undefined;
  switch (kind) {
    case 'value':
      return { kind };
    case 'buffer':
      return { kind, allocation };
    case 'sampler': {
      const state = pinned(options.samplers);
      return { kind, state: state && samplerState(state) };
    }
    case 'local': {
      const bytes = pinned(options.localBytes);
      if (bytes === undefined || isCount(bytes)) return { kind, bytes };
      throw new OpenClError('CL_INVALID_ARG_SIZE', `local argument '${name}' cannot have ${bytes} bytes`);
    }
    case 'image': {
      const [format, texture] = [pinned(options.formats), pinned(options.textures)];
      const argument = texture ? textureArgument(parameter, texture, format) : undefined;
      checkChannels(parameter, argument?.format ?? format);
      return argument ?? { kind, storage: { kind: 'buffer', allocation }, format };
    }
  }
}

function checkChannels({ name, channels }: ImageParameter, format: ImageFormat | undefined): void {
  if (!format) return;
  const held = ({ f: 'float', i: 'int', ui: 'uint' } as const)[formatInfo(format).kind];
  if (channels.length === 0 || channels.includes(held)) return;
  const detail = `image '${name}' is used as ${channels.join(' and ')}, and ${formatName(format)} holds ${held}`;
  throw new OpenClError('CL_INVALID_IMAGE_FORMAT_DESCRIPTOR', detail);
}

function textureArgument(
  { name, imageType, access, multisample }: ImageParameter,
  texture: string,
  asked: ImageFormat | undefined,
): VariantArgument & { kind: 'image' } {
  const refuse = (reason: string): never => {
    throw new OpenClError(
      'CL_IMAGE_FORMAT_NOT_SUPPORTED',
      `image '${name}' cannot be a '${texture}' texture: ${reason}`,
    );
  };
  const format = formatOfTexture(texture) ?? refuse('no OpenCL format matches it');
  if (asked && !sameFormat(asked, format)) refuse(`that is ${formatName(format)}, not ${formatName(asked)}`);
  if (access !== 'read_only' && /srgb|depth/.test(texture)) refuse('shaders cannot write to that format');
  if (access === 'read_write' && (format.order === 'RG' || /bgra|snorm|16unorm/.test(texture))) {
    refuse('shaders cannot both read and write that format');
  }
  if (multisample && isArrayType(imageType)) refuse('WebGPU has no multisampled arrays');

  const dimension = imageType === '3d' ? '3d' : isArrayType(imageType) ? '2d-array' : '2d';
  // Only what every adapter filters, so that the shader needs no optional feature to be read.
  const filterable = access === 'read_only' && /8[us]norm|16float/.test(texture);
  const storage = {
    kind: 'texture',
    format: texture,
    dimension,
    texels: 'color',
    filterable,
    multisampled: multisample,
  } as const;
  return { kind: 'image', storage, format, ...(access !== 'read_only' && { numMipLevels: 1 }) };
}
