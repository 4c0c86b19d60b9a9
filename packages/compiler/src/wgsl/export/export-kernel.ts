import { samplerFromBits } from '@texelcl/formats';
import type { SourceKernel } from '../../ir/kernel';
import { IMAGE_RECORD, LAUNCH_HEADER, launchLayout, MEMORY_RECORD, SAMPLER_RECORD } from '../../launch-block';
import { analyzeKernel } from '../../passes/usage';
import { emitWgsl } from '../emit';
import type { ExportedKernel, ExportedParameter, ExportedReflection, ExportOptions, LaunchField } from './exported';
import { openVariant } from './open-variant';

/**
 * WGSL that runs on plain WebGPU with any sizes, formats and samplers, and the reflection that says how to call it.
 * Throws an `OpenClError` for options that do not fit the kernel, and a `CompileError` for what WebGPU cannot run.
 */
export function exportKernel(source: SourceKernel, options: ExportOptions = {}): ExportedKernel {
  const kernel = source.reflection;
  const variant = openVariant(kernel, options);
  const shader = emitWgsl(source, variant);
  const layout = launchLayout(kernel);
  const { images } = analyzeKernel(source);
  const nameOf = (index: number): string => kernel.parameters[index].name;

  const parameters = kernel.parameters.map((parameter, index): ExportedParameter => {
    const offset = layout.offsets[index];
    const argument = variant.args[index];
    const placed = { ...parameter, offset };
    const memory = fields({ size: MEMORY_RECORD.size, address: MEMORY_RECORD.address }, offset, () => 'u32');
    switch (argument.kind) {
      case 'value':
        return placed;
      case 'buffer':
        return { ...placed, fields: memory };
      case 'local': {
        const override = shader.localOverrides.find((each) => each.parameter === index)?.name;
        return { ...placed, fields: memory, pinned: argument.bytes, override };
      }
      case 'sampler':
        return {
          ...placed,
          fields: fields(SAMPLER_RECORD, offset, (name) => (name === 'bits' ? 'i32' : 'f32')),
          images: images.flatMap((usage, image) => (usage?.samplerParameters.includes(index) ? nameOf(image) : [])),
          pinned: argument.state,
        };
      default:
        return {
          ...placed,
          fields: fields(IMAGE_RECORD, offset, () => 'i32'),
          samplers: images[index]?.samplerParameters.map(nameOf),
          literalSamplers: images[index]?.literalSamplers.map(samplerFromBits),
          pinned: argument.format,
        };
    }
  });

  const header = fields(LAUNCH_HEADER, 0, (name) => (name === 'workDim' ? 'u32' : 'vec3u'));
  const reflection: ExportedReflection = {
    version: 1,
    kernel: kernel.name,
    entryPoint: shader.entryPoint,
    workgroupSize: shader.workgroupSize,
    workgroupSizeOverrides: variant.localSize ? undefined : ['group_size_x', 'group_size_y', 'group_size_z'],
    observesGroup: kernel.observesGroup,
    dimensions: variant.dimensions,
    itemsPerInvocation: shader.itemsPerInvocation,
    bindings: shader.bindings,
    launchBlock: { bytes: layout.bytes, fields: header },
    parameters,
  };
  // Through JSON, so that what a caller gets is exactly what a file would hold.
  return { wgsl: shader.code, reflection: JSON.parse(JSON.stringify(reflection)) };
}

function fields(
  record: Readonly<Record<string, number>>,
  start: number,
  typeOf: (name: string) => LaunchField['type'],
): Record<string, LaunchField> {
  const camelCase = (name: string): string => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(
    Object.entries(record).map(([name, offset]) => [camelCase(name), { offset: start + offset, type: typeOf(name) }]),
  );
}
