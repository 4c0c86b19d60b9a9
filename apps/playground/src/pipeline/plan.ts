/** What a project runs: its job without the settings that are not in use. */
import type { KernelReflection, TypeLayout } from '@texelcl/compiler';
import type { BufferSpec } from '@texelcl/jobs';
import type { Job, Step } from '../project/flat-job';
import { argumentsOf, filterValues, mapValues, own, type Project, type SourceFile } from '../project/project';
import { withoutComments } from '../project/sources';
import { hasSides, sidesOf } from './fit-job';
import { type KernelsOf, kernelOf, type Port, pixelFormatOf, portsOf, reads, writes } from './ports';
import { objectsInUse } from './references';

export interface Plan {
  readonly job: Job;
  /** The images and buffers that the last step writes. */
  readonly lastOutputs: readonly string[];
  /** The format of each buffer that can hold a picture. */
  readonly pixelFormats: Readonly<Record<string, string>>;
}

/** Beyond this a count is not met by adding zeros to a list, and the job says that the two differ. */
const MAX_PADDED_NUMBERS = 2 ** 20;

export function planOf({ job, files }: Pick<Project, 'job' | 'files'>, kernelsOf: KernelsOf): Plan {
  const ports = portsOf(job, kernelsOf);
  const outputs = job.steps.map((_, index) => ports.filter((port) => port.step === index && writes(port)));
  const steps = job.steps.map((step, index): Step => {
    const kernel = kernelOf(step, kernelsOf);
    if (!kernel) return step;
    const given = argumentsOf(step);
    const args = Object.fromEntries(kernel.parameters.map(({ name }) => [name, own(given, name)]));
    const global =
      step.global ?? bufferRange(job, outputs[index], () => usesSecondAxis(kernel, kernelsOf(step), files));
    return { ...step, args, global };
  });
  const used = objectsInUse({ ...job, steps });
  const inUse = <Spec>(table: Record<string, Spec> | undefined): Record<string, Spec> =>
    filterValues(table, (_, name) => used.has(name));
  const elements = bufferElements(ports);
  const buffers = mapValues(inUse(job.buffers), (spec, name) => withCount(spec, elements.get(name)));
  const pixelFormats = new Map<string, string>();
  for (const [name, element] of elements) {
    const format = pixelFormatOf(element);
    if (format) pixelFormats.set(name, format);
  }
  return {
    job: { ...job, images: inUse(job.images), buffers, steps },
    lastOutputs: outputs[steps.length - 1].flatMap(({ object }) => object ?? []),
    pixelFormats: Object.fromEntries(pixelFormats),
  };
}

/** The elements of a buffer are those of the first parameter that it is given to. */
function bufferElements(ports: readonly Port[]): Map<string, TypeLayout> {
  const elements = new Map<string, TypeLayout>();
  for (const { object, parameter } of ports) {
    if (parameter.kind === 'buffer' && object !== undefined && !elements.has(object))
      elements.set(object, parameter.element);
  }
  return elements;
}

/** A job runs a kernel once for each element of a buffer. One that takes the buffer as a picture wants two axes. */
function bufferRange(job: Job, outputs: readonly Port[], isTwoDimensional: () => boolean): Step['global'] {
  if (outputs.some(({ parameter }) => parameter.kind === 'image')) return undefined;
  const picture = [...outputs.filter((port) => !reads(port)), ...outputs].find(({ object }) =>
    hasSides(job, object),
  )?.object;
  return picture !== undefined && isTwoDimensional() ? sidesOf(picture) : undefined;
}

/** By the kernel's own text or, if that asks for no id, by the whole of the source. */
function usesSecondAxis(
  kernel: KernelReflection,
  all: readonly KernelReflection[],
  files: readonly SourceFile[],
): boolean {
  const { file, line } = kernel.place;
  const nextLine = Math.min(
    ...all.flatMap(({ place }) => (place.file === file && place.line > line ? [place.line] : [])),
  );
  const lines = files.find(({ name }) => name === file)?.text.split('\n') ?? [];
  const axesIn = (text: string): string[] =>
    [...withoutComments(text).matchAll(/get_(?:global|group)_id\s*\(\s*(\d)/g)].map(([, axis]) => axis);
  const ownAxes = axesIn(lines.slice(line - 1, nextLine - 1).join('\n'));
  return (ownAxes.length > 0 ? ownAxes : files.flatMap(({ text }) => axesIn(text))).includes('1');
}

/** A buffer with both values and a count has that many elements: the values, then zeros. */
function withCount(spec: BufferSpec, element: TypeLayout | undefined): BufferSpec {
  if (!spec.values || spec.size === undefined || element?.kind !== 'number') return spec;
  const length = [spec.size].flat().reduce<number>((product, side) => product * Number(side), element.lanes);
  if (!(length > 0 && length <= MAX_PADDED_NUMBERS)) return spec;
  const numbers = spec.values.flat(8);
  return { ...spec, values: Array.from({ length }, (_, index) => numbers[index] ?? 0) };
}
