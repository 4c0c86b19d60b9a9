/** The job file. `job.schema.json` is generated from this. */

import { IMAGE_TYPES } from '@texelcl/formats';
import * as v from 'valibot';

export const JOB_VERSION = 1;

const about = <T extends v.GenericSchema>(schema: T, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

const path = v.pipe(v.string(), v.nonEmpty('a path cannot be empty'));
const side = v.union([v.number(), v.string()]);
const size = v.union([v.number(), v.string(), v.pipe(v.array(side), v.minLength(1), v.maxLength(3))]);
const SIZE = 'as [640, 480] or "640x480"; "src.width" and the like stand for the sides of an image';

const program = v.union([
  path,
  v.strictObject({
    sources: v.pipe(v.array(path), v.minLength(1), v.description('The files of one program, in order.')),
    options: about(v.string(), 'OpenCL build options, such as "-D RADIUS=2 -I include".'),
  }),
]);

const file = about(path, 'The file that it starts with. Without one it starts as zeros.');
const output = about(path, 'The file that it is saved to after the last step.');

export const imageSchema = v.strictObject({
  file,
  output,
  format: about(v.string(), "ORDER/TYPE, such as RGBA/FLOAT. A file is converted to it. Default: the first input's."),
  size: about(size, `Layers come last; ${SIZE}. Default: the first input's.`),
  like: about(v.string(), 'The image that gives the default size and format.'),
  scale: about(v.pipe(v.number(), v.gtValue(0)), 'A factor on the default size, rounded up.'),
  type: about(v.picklist(IMAGE_TYPES), 'Default: that of the kernel parameter.'),
  mipmaps: about(
    v.boolean(),
    'Whether it has a full chain of mip levels, which are generated for a file that has none.',
  ),
});

export const bufferSchema = v.strictObject({
  file,
  output,
  values: about(v.array(v.unknown()), 'The elements that it starts with: numbers, or objects for structs.'),
  size: about(size, `The count of elements, or the sides whose product it is, ${SIZE}.`),
});

const step = v.strictObject({
  kernel: about(v.string(), 'Needed where the program has several.'),
  program: about(program, "Default: the job's."),
  args: about(v.union([v.array(v.unknown()), v.record(v.string(), v.unknown())]), 'By name or by position.'),
  global: about(size, `The range of work-items, ${SIZE}. Default: the size of the step's first output.`),
  local: about(size, 'The size of a work-group.'),
  offset: about(size, 'The first global id.'),
});

export const jobSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: v.literal(JOB_VERSION),
  description: v.optional(v.string()),
  program: about(program, 'An OpenCL C file, or several with options. Paths are relative to the job file.'),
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
