import { compileProgram, exportKernel } from '@texelcl/compiler';
import { formatName } from '@texelcl/formats';
import type { PreparedStep } from '@texelcl/jobs';
import type { Image, Sampler } from '@texelcl/runtime';

/** The formats that every WebGPU device can both filter and store to. Images of others are shown as buffers. */
const TEXTURE_FORMATS = new Map([
  ['RGBA/UNORM_INT8', 'rgba8unorm'],
  ['RGBA/SNORM_INT8', 'rgba8snorm'],
  ['RGBA/HALF_FLOAT', 'rgba16float'],
]);

/** The step's kernel as `texelcl compile` exports it, specialised for the step's formats, samplers and sizes. */
export function wgslOf({ kernel, program: { sources, ...options }, args, range }: PreparedStep): string {
  const pins = <Value>(
    kind: string,
    pin: (argument: unknown, index: number) => Value | undefined,
  ): Record<string, Value> =>
    Object.fromEntries(
      kernel.reflection.parameters.flatMap((parameter, index) => {
        const value = parameter.kind === kind ? pin(args[index], index) : undefined;
        return value === undefined ? [] : [[parameter.name, value]];
      }),
    );
  const textureOf = (argument: unknown, index: number): string | undefined => {
    const { type, format } = argument as Image;
    const parameter = kernel.reflection.parameters[index];
    const plain = parameter.kind === 'image' && parameter.access !== 'read_write' && !type.startsWith('1d');
    return plain ? TEXTURE_FORMATS.get(formatName(format)) : undefined;
  };
  const [x = 1, y = 1, z = 1] = range.local ?? [];
  return exportKernel(compileProgram(sources, options).kernel(kernel.name), {
    localSize: range.local && [x, y, z],
    formats: pins('image', (image) => (image as Image).format),
    textures: pins('image', textureOf),
    samplers: pins('sampler', (sampler) => (sampler as Sampler).state),
    localBytes: pins('local', Number),
  }).wgsl;
}
