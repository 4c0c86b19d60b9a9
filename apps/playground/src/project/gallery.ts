/** The gallery: the repository's examples, with titles and the ends of their sliders. */
import type { ImageSpec, Job as JobFile } from '@texelcl/jobs';
import { basename } from 'pathe';
import { FAR, NEAR } from '../../../../examples/webgl-scene/scene';
import { flattenJob, type Job, type Step } from './flat-job';
import { CLOCK } from './inputs';
import { argumentsOf, mapValues, PROJECT_VERSION, type Project, programOf } from './project';
import { includesOf } from './sources';

export interface Example {
  readonly id: string;
  readonly summary: string;
  readonly tags: readonly string[];
  readonly project: Project;
}

const byName = <Value>(modules: Record<string, Value>): Map<string, Value> =>
  new Map(Object.entries(modules).map(([path, value]) => [basename(path), value]));

const SOURCES = byName(
  import.meta.glob<string>(['../../../../examples/*.cl', '../../../../examples/{gallery,webgl-scene}/*.{cl,h}'], {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
);
const JOBS = byName(
  import.meta.glob<JobFile>(['../../../../examples/*.json', '../../../../examples/gallery/*.json'], {
    eager: true,
    import: 'default',
  }),
);

interface Entry extends Partial<Pick<Project, 'ranges' | 'job'>> {
  readonly tags: readonly string[];
  /** Smaller images than the job file's, so that a slider keeps up on the CPU. */
  readonly images?: Readonly<Record<string, ImageSpec>>;
}

const RGBA8 = 'RGBA/UNORM_INT8';

export const GALLERY: readonly Example[] = [
  example('glass', 'Glass ball', {
    tags: ['sampler', 'linear filter'],
    ranges: { centre: [0, 1], radius: [0.05, 0.6], bend: [-1, 1], dispersion: [0, 0.3] },
  }),
  example('plane', 'Receding plane', {
    tags: ['live', 'mipmaps', 'gradients'],
    ranges: { time: [0, 10], split: [0, 1], bias: [-4, 4] },
  }),
  example('volume', 'Volume render', {
    tags: ['3D image', 'trilinear'],
    images: { volume: { type: '3d', size: [96, 96, 96] }, dst: { size: [560, 350] } },
    ranges: { angle: [0, 6.28], steps: [8, 256], opacity: [0, 80] },
  }),
  example('scene', 'WebGL scene', {
    tags: ['live', 'GL sharing', 'depth image'],
    ranges: { focus: [4, 40], aperture: [0, 0.15], split: [0, 1] },
    job: {
      version: 1,
      description: 'Occlusion and depth of field for a live scene, from its GL textures.',
      program: { sources: ['lens.cl'], options: `-D NEAR=${NEAR}.0f -D FAR=${FAR}.0f` },
      images: { color: { file: 'scene.color' }, depth: { file: 'scene.depth' }, result: { format: RGBA8 } },
      steps: [{ args: { focus: 14, aperture: 0.06, split: 0.3 } }],
    },
  }),
  example('video', 'Comic-book video', {
    tags: ['live', 'camera', 'NV12 planes'],
    ranges: { tones: [2, 12], ink: [0, 20], saturation: [0, 3] },
    job: {
      version: 1,
      description: 'A filter on the Y and UV planes of each frame, from your camera or without one.',
      program: 'video.cl',
      images: { luma: { file: 'video.y' }, chroma: { file: 'video.uv' }, dst: { format: RGBA8 } },
      steps: [{ args: { tones: 7, ink: 8, saturation: 1.7 } }],
    },
  }),
  example('demosaic', 'Demosaic', { tags: ['integer image', '#include'], ranges: { centre: [0, 1], zoom: [2, 40] } }),
  example('julia', 'Julia set', {
    tags: ['no input', 'loops'],
    ranges: { c: [-0.99, 0.99], zoom: [0.5, 20], limit: [10, 1000] },
  }),
  example('pipeline', 'Photo pipeline', {
    tags: ['multi-pass', 'float images'],
    ranges: { radius: [0, 8], along: [0, 1], vignette: [0, 1] },
  }),
  example('kaleidoscope', 'Kaleidoscope', {
    tags: ['live', 'addressing'],
    ranges: { mirrors: [2, 20], zoom: [0.2, 3], time: [0, 100] },
  }),
  example('facets', 'Stained glass', {
    tags: ['integer hash', 'vectors'],
    ranges: { cell: [8, 100], jitter: [0, 1], lead: [0, 6] },
  }),
  example('edges', 'Glowing edges', { tags: ['stencil', 'macros'] }),
  example('halftone', 'Halftone print', { tags: ['constant buffer'], ranges: { pitch: [3, 40], gain: [0.5, 1.5] } }),
  example('histogram', 'Histogram equalisation', { tags: ['atomics', 'local memory'], ranges: { strength: [0, 1] } }),
  example('grade', 'Colour grade', {
    tags: ['struct'],
    ranges: { slope: [0, 2], offset: [-0.3, 0.3], power: [0.3, 3], vignette: [0, 1] },
  }),
  example('landscape', 'Painted landscape', {
    tags: ['no input', 'noise'],
    job: {
      version: 1,
      description: 'Paints the picture that the other examples work on.',
      program: 'landscape.cl',
      images: { dst: { size: [960, 600] } },
      steps: [{}],
    },
  }),
  example('bugs', 'Find the bugs', { tags: ['checker', 'printf', 'NaN'], ranges: { radius: [0.2, 1] } }),
];

export const FIRST_EXAMPLE = GALLERY[0];
export const BLANK_EXAMPLE = example('starter', 'Untitled', { tags: [], ranges: { gain: [0, 3] } });

export function findExample(id: string): Example {
  const found = [...GALLERY, BLANK_EXAMPLE].find((each) => each.id === id);
  if (!found) throw new Error(`the gallery has no example '${id.slice(0, 60)}'`);
  return found;
}

/** Whether a stored project has an example's title and source. */
export function isExample(stored: unknown): boolean {
  const { title, files } = (stored ?? {}) as Partial<Project>;
  return [...GALLERY, BLANK_EXAMPLE].some(
    ({ project }) => project.title === title && JSON.stringify(project.files) === JSON.stringify(files),
  );
}

function example(id: string, title: string, { tags, ranges = {}, ...entry }: Entry): Example {
  const {
    description = '',
    program,
    constants,
    images,
    buffers,
    steps,
  } = entry.job ?? flattenJob(JOBS.get(`${id}.json`) as JobFile);
  const withClock = (step: Step): Step => ({
    ...step,
    args: mapValues(argumentsOf(step), (value, name) => (name === CLOCK ? CLOCK : value)),
  });
  const job: Job = {
    version: 1,
    program,
    constants,
    images: mapValues(images, ({ file, output: _, ...spec }, name) => ({
      ...spec,
      file: file && basename(file),
      ...entry.images?.[name],
    })),
    buffers,
    steps: steps.map(withClock),
  };
  const sources = job.steps.flatMap((step) => programOf(job, step).sources);
  const names = new Set([...sources, ...sources.flatMap((name) => includesOf(SOURCES.get(name) ?? ''))]);
  const files = [...names].map((name) => ({ name, text: SOURCES.get(name) ?? '' }));
  return { id, tags, summary: description, project: { version: PROJECT_VERSION, title, files, job, ranges } };
}
