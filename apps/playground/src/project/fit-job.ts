/**
 * Fits the visitor's settings to the kernels as they now stand: what still applies is kept, and whatever is missing gets
 * a default that runs. The settings themselves are left alone, so a half-typed name loses nothing.
 */
import type { KernelReflection, ParameterReflection, TypeLayout } from '@texelcl/compiler';
import type { ImageType } from '@texelcl/formats';
import type { BufferSpec, ImageSpec, Job, Step } from '@texelcl/jobs';
import { CLOCK, PATTERN, SAMPLE_PICTURE } from './inputs';
import { argumentsOf, own } from './project';

export type ImageParameter = Extract<ParameterReflection, { kind: 'image' }>;

export interface FittedJob {
  readonly job: Job;
  /** For each step: its kernel, and all the kernels of its program. */
  readonly steps: readonly { readonly kernel: KernelReflection; readonly choices: readonly KernelReflection[] }[];
}

export const DEFAULT_SIZES: Readonly<Record<ImageType, number[]>> = {
  '1d': [256],
  '1d_buffer': [256],
  '1d_array': [256, 16],
  '2d': [512, 512],
  '2d_array': [256, 256, 4],
  '3d': [64, 64, 64],
};

/** `kernelsOf` gives the kernels of a step's program. Gives nothing if there is no kernel to run. */
export function fitJob(settings: Job, kernelsOf: (step: Step) => readonly KernelReflection[]): FittedJob | undefined {
  const all = settings.steps.map((step) => {
    const choices = kernelsOf(step);
    const named = choices.find(({ name }) => name === step.kernel);
    return { step, choices, kernel: named ?? (step.kernel === undefined ? choices[0] : undefined) };
  });
  let kept = all.flatMap(({ kernel, ...rest }) => (kernel ? [{ ...rest, kernel }] : []));
  if (kept.length === 0) {
    const last = all.findLast(({ choices }) => choices.length > 0);
    if (!last) return undefined;
    kept = [{ ...last, kernel: last.choices[0] }];
  }
  const objects = new Objects(settings);
  const steps = kept.map(({ step, kernel }) => objects.fitStep(step, kernel));
  return { job: { ...settings, ...objects.finish(), steps }, steps: kept };
}

/** The images and buffers that the fitted steps use. */
class Objects {
  private readonly images = new Map<string, { spec: ImageSpec; type: ImageType }>();
  private readonly buffers = new Map<string, BufferSpec>();

  constructor(private readonly settings: Job) {}

  fitStep(step: Step, { name, parameters }: KernelReflection): Step {
    const given = argumentsOf(step);
    const args = new Map<string, unknown>();
    for (const parameter of parameters) {
      const value = own(given, parameter.name);
      if (parameter.kind === 'image') args.set(parameter.name, this.image(parameter, value));
      if (parameter.kind === 'buffer') args.set(parameter.name, this.buffer(parameter, value));
    }
    const picture = parameters.find(({ kind }) => kind === 'image');
    for (const parameter of parameters) {
      const value = own(given, parameter.name);
      if (parameter.kind === 'local') args.set(parameter.name, typeof value === 'number' ? value : 4096);
      if (parameter.kind === 'sampler') {
        const isSampler = typeof value === 'string' && /nearest|linear/i.test(value);
        args.set(parameter.name, isSampler ? value : 'unnormalized,clamp_to_edge,nearest');
      }
      if (parameter.kind === 'value') {
        const image = picture && String(args.get(picture.name));
        args.set(parameter.name, fitValue(parameter.type, parameter.name, value, { image, images: this.images }));
      }
    }
    return { ...step, kernel: name, args: Object.fromEntries(parameters.map(({ name }) => [name, args.get(name)])) };
  }

  /** Gives every image that starts blank a size, of its own or from an input of its type. */
  finish(): Pick<Job, 'images' | 'buffers'> {
    const inputs = [...this.images].filter(([, { spec }]) => spec.file !== undefined);
    const images = [...this.images].map(([name, { spec, type }]): [string, ImageSpec] => {
      if (spec.file !== undefined || spec.size !== undefined) return [name, spec];
      if (spec.like !== name && this.images.get(spec.like ?? '')?.type === type) return [name, spec];
      const like = inputs.find(([, input]) => input.type === type)?.[0];
      return [name, like ? { ...spec, like } : { ...spec, like: undefined, size: DEFAULT_SIZES[type] }];
    });
    return { images: Object.fromEntries(images), buffers: Object.fromEntries(this.buffers) };
  }

  private image(parameter: ImageParameter, value: unknown): string {
    const { imageType: type, access } = parameter;
    const wanted = typeof value === 'string' ? value : parameter.name;
    if (typeof value === 'string' && this.images.get(wanted)?.type === type) return wanted;
    const name = this.freeName(wanted);
    const known = name === wanted ? own(this.settings.images, name) : undefined;
    const suits =
      known &&
      (known.type ?? '2d') === type &&
      (access === 'read_write' || (known.file !== undefined) === (access === 'read_only'));
    const spec = suits ? known : this.defaultImage(parameter);
    this.images.set(name, { spec: type === '2d' ? spec : { ...spec, type }, type });
    return name;
  }

  private defaultImage({ imageType, access, channels, depth }: ImageParameter): ImageSpec {
    if (access === 'write_only') return {};
    if (imageType === '2d') {
      // A picture that the visitor has dropped follows a kernel whose parameters have other names.
      const picture = Object.values(this.settings.images ?? {}).find(({ file }) =>
        /\.(png|jpe?g|exr|tiff?)$/i.test(file ?? ''),
      );
      return { file: picture?.file ?? SAMPLE_PICTURE };
    }
    const type = { float: 'UNORM_INT8', int: 'SIGNED_INT16', uint: 'UNSIGNED_INT8' }[channels[0] ?? 'float'];
    return { file: PATTERN, size: DEFAULT_SIZES[imageType], format: depth ? 'DEPTH/FLOAT' : `RGBA/${type}` };
  }

  private buffer(parameter: Extract<ParameterReflection, { kind: 'buffer' }>, value: unknown): string {
    const wanted = typeof value === 'string' ? value : parameter.name;
    if (this.buffers.has(wanted)) return wanted;
    const name = this.freeName(wanted);
    const { readOnly, element } = parameter;
    const ones = readOnly && element.kind === 'number' && { values: Array<number>(16 * element.lanes).fill(1) };
    this.buffers.set(name, own(this.settings.buffers, name) ?? (ones || { size: 256 }));
    return name;
  }

  private freeName(wanted: string): string {
    let name = wanted;
    for (let copy = 2; this.images.has(name) || this.buffers.has(name); copy++) name = `${wanted}${copy}`;
    return name;
  }
}

interface Surroundings {
  /** The step's first image, whose sides an `int width` and an `int height` default to. */
  readonly image: string | undefined;
  readonly images: ReadonlyMap<string, unknown>;
}

export function isFloat(type: TypeLayout): boolean {
  return type.kind === 'number' && ['half', 'float', 'double'].includes(type.scalar);
}

function fitValue(type: TypeLayout, name: string, value: unknown, around: Surroundings): unknown {
  switch (type.kind) {
    case 'number': {
      const lanes = [value].flat();
      const fitted = Array.from({ length: type.lanes }, (_, lane) => fitNumber(type, name, lanes[lane], around));
      return type.lanes === 1 ? fitted[0] : fitted;
    }
    case 'array':
      return Array.from({ length: type.length }, (_, index) =>
        fitValue(type.element, name, Array.isArray(value) ? value[index] : undefined, around),
      );
    case 'struct':
    case 'union': {
      const given = typeof value === 'object' && value ? (value as Record<string, unknown>) : {};
      const fields = type.kind === 'union' ? type.fields.slice(0, 1) : type.fields;
      return Object.fromEntries(fields.map((f) => [f.name, fitValue(f.type, f.name, own(given, f.name), around)]));
    }
    case 'opaque':
      return 0;
  }
}

function fitNumber(
  type: Extract<TypeLayout, { kind: 'number' }>,
  name: string,
  value: unknown,
  { image, images }: Surroundings,
): number | string {
  if (typeof value === 'number') return isFloat(type) ? value : Math.round(value);
  if (typeof value === 'string') {
    const sideOf = /^([a-z_]\w*)\.(?:width|height|depth|layers)$/i.exec(value)?.[1];
    if (value === CLOCK ? isFloat(type) : !sideOf || images.has(sideOf)) return value;
  }
  if (type.enumerators) return Object.values(type.enumerators)[0] ?? 0;
  if (name === CLOCK && isFloat(type)) return CLOCK;
  const side = { w: 'width', h: 'height' }[/^(w|h)(?:idth|eight)?$/i.exec(name)?.[1].toLowerCase() ?? ''];
  return side && image ? `${image}.${side}` : 1;
}
