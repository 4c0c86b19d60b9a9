/** The job file. `job.schema.json` is generated from this. */

import { IMAGE_TYPES } from '@texelcl/formats';
import * as v from 'valibot';

export const JOB_VERSION = 1;

const about = <T extends v.GenericSchema>(schema: T, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

const path = v.pipe(v.string(), v.nonEmpty('a path cannot be empty'));
const amount = v.union([v.number(), v.string()]);
const size = v.union([v.number(), v.string(), v.pipe(v.array(amount), v.minLength(1), v.maxLength(3))]);
const SIZE = 'as [640, 480] or "640x480"; a side may be arithmetic, such as "ceil(src.width / 2)"';
const word = v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/, 'a name for arithmetic has only letters, digits and _'));

const unit = {
  sources: v.pipe(v.array(path), v.minLength(1), v.description('The files of one program, in order.')),
  options: about(
    v.union([v.string(), v.array(v.string())]),
    'OpenCL build options, such as "-D RADIUS=2 -I include", or a list of their words.',
  ),
  headers: about(v.record(v.string(), path), 'From a path that #include tries to the file that stands in for it.'),
};

const program = v.union([
  path,
  v.strictObject({
    ...unit,
    link: about(v.array(v.strictObject(unit)), 'More units, each compiled alone and then linked with this one.'),
    profile: about(
      v.strictObject({ extensions: v.array(v.string()), features: v.array(v.string()) }),
      'Builds as the driver of an OpenCL 3.0 device that reports exactly these.',
    ),
  }),
]);

const anyObject = {
  file: about(path, 'The file that it starts with. Without one it starts as zeros.'),
  output: about(path, 'The file that it is saved to after the last step.'),
  offset: about(amount, 'In bytes: where it starts in a raw file, or in the buffer that it lies over.'),
  over: about(v.string(), 'The buffer, or the image, whose storage it shares.'),
  count: about(amount, 'Makes it a list: NAME[0], NAME[1] and so on. Its size may use "index", and its files {index}.'),
  persist: about(v.boolean(), 'Whether it keeps its contents from one frame or file to the next.'),
  part: about(amount, "Which of its file's layers, by name, or of its pages, volumes or series, by number from 0."),
  stack: about(
    v.boolean(),
    'Whether the files that its pattern matches are the slices of one volume, and not a batch.',
  ),
  spacing: about(
    v.pipe(v.array(amount), v.minLength(1), v.maxLength(3)),
    "The size of a pixel in its output. Default: the first input's.",
  ),
  plane: about(
    v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(3)),
    'Which plane of a video it reads or writes. Default: each in turn.',
  ),
  pixelFormat: about(v.string(), 'The layout of a raw video, as FFmpeg names it: yuv420p, rgb24 and so on.'),
};

export const imageSchema = v.strictObject({
  ...anyObject,
  format: about(v.string(), "ORDER/TYPE, such as RGBA/FLOAT. A file is converted to it. Default: the first input's."),
  size: about(size, `Layers come last; ${SIZE}. Default: the first input's.`),
  like: about(v.string(), 'The image that gives the default size and format.'),
  scale: about(v.pipe(v.number(), v.gtValue(0)), 'A factor on the default size, rounded up.'),
  type: about(v.picklist(IMAGE_TYPES), 'Default: that of the kernel parameter.'),
  mipmaps: about(
    v.boolean(),
    'Whether it has a full chain of mip levels, which are generated for a file that has none.',
  ),
  levels: about(amount, 'Its count of mip levels. A raw file holds them all, one after another.'),
  alpha: about(
    v.picklist(['straight', 'premultiplied']),
    "Whether kernels have its colours multiplied by alpha. Default: as in the first input's file.",
  ),
  rowPitch: about(amount, 'The bytes from one row to the next, in the buffer that it lies over.'),
});

export const bufferSchema = v.strictObject({
  ...anyObject,
  values: about(v.array(v.unknown()), 'The elements that it starts with: numbers, or objects for structs.'),
  size: about(size, `The count of elements, or the sides whose product it is, ${SIZE}.`),
  bytes: about(amount, 'Its length in bytes, in place of a size.'),
});

const pair = v.pipe(v.array(v.string()), v.length(2, 'a swap has two names'));

const step: v.GenericSchema = v.strictObject({
  kernel: about(v.string(), 'Needed where the program has several.'),
  program: about(program, "Default: the job's."),
  args: about(v.union([v.array(v.unknown()), v.record(v.string(), v.unknown())]), 'By name or by position.'),
  global: about(size, `The range of work-items, ${SIZE}. Default: the size of the step's first output.`),
  local: about(size, 'The size of a work-group.'),
  offset: about(size, 'The first global id.'),
  roundUp: about(v.boolean(), 'Whether the global size is rounded up to whole work-groups.'),
  steps: about(
    v.pipe(v.array(v.lazy(() => step)), v.minLength(1, 'it needs at least one step')),
    'Steps that are repeated together, in place of a kernel.',
  ),
  repeat: about(amount, 'How many times it runs. Default: 1.'),
  counter: about(word, 'A name for the number of each repeat, from 0.'),
  swap: about(
    v.union([pair, v.array(pair)]),
    'Two objects, or several pairs, that exchange their names after each repeat.',
  ),
});

export const jobSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: v.literal(JOB_VERSION),
  description: v.optional(v.string()),
  program: about(program, 'An OpenCL C file, or several with options. Paths are relative to the job file.'),
  constants: about(v.record(word, amount), 'Numbers by name, for sizes and arguments. --arg replaces one.'),
  images: about(v.record(v.string(), imageSchema), 'Images by name. They stay on the device between steps.'),
  buffers: about(
    v.record(v.string(), bufferSchema),
    'Buffers by name. Their elements are those of the kernel parameter.',
  ),
  steps: v.pipe(
    v.array(step),
    v.minLength(1, 'a job needs at least one step'),
    v.description('Kernels, run in order.'),
  ),
});
