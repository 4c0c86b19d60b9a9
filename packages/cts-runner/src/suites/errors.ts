/** Invalid calls, each with one thing wrong, and the codes that the specification gives for them. */
import { type ErrorCode, OpenClError } from '@texelcl/formats';
import type {
  Buffer,
  BufferOptions,
  Image,
  ImageOptions,
  KernelArguments,
  LaunchOptions,
  Queue,
} from '@texelcl/runtime';
import type { CaseContext } from '../case-context';
import { type Fault, functionNamedIn } from '../fault';
import { params } from '../params';
import { defineTest, type Suite, type Test } from '../suite';

/** Valid objects, from which a call departs in one way. An image is 8 x 8 RGBA8 unless told otherwise. */
interface Tools {
  readonly t: CaseContext;
  readonly queue: Queue;
  image(options?: Partial<ImageOptions>): Image;
  buffer(options?: BufferOptions): Buffer;
  /** Of a kernel that takes a `read_only` image, a `write_only` one and local memory. */
  launch(
    args: Partial<Record<'source' | 'target' | 'scratch', Image | number>>,
    range?: Partial<LaunchOptions>,
    attribute?: string,
  ): Promise<void>;
}

interface InvalidCall {
  /** Any of these is right. */
  readonly codes: readonly ErrorCode[];
  /** Why another answer is only a warning. */
  readonly unclear?: string;
  /** Part of the C call that should fail, where it is not the last. */
  readonly blame?: string;
  call(tools: Tools): unknown;
}

const RGBA8 = { order: 'RGBA', type: 'UNORM_INT8' } as const;
const BLACK = [0, 0, 0, 0];
const VALUE = ['CL_INVALID_VALUE'] as const;
const OPERATION = ['CL_INVALID_OPERATION'] as const;
const GROUP = ['CL_INVALID_WORK_GROUP_SIZE'] as const;
/** The text has changed between versions on which of these a bad size or pitch is. */
const DESCRIPTOR = ['CL_INVALID_IMAGE_DESCRIPTOR', 'CL_INVALID_IMAGE_SIZE'] as const;
const UNNAMED = 'the specification forbids it and names no code';

const bytes = (count = 1024): Uint8Array => new Uint8Array(count);

function mipmapped({ t, image }: Tools, options: Partial<ImageOptions> = {}): Image {
  t.requireExtension('cl_khr_mipmap_image');
  return image({ numMipLevels: 2, ...options });
}

const CREATE: Record<string, InvalidCall> = {
  zero_width: { codes: DESCRIPTOR, call: ({ image }) => image({ width: 0 }) },
  zero_layers: { codes: DESCRIPTOR, call: ({ image }) => image({ type: '2d_array', arraySize: 0 }) },
  too_wide: {
    codes: ['CL_INVALID_IMAGE_SIZE'],
    call: ({ t, image }) => image({ width: t.context.limits.image2dMaxWidth + 1, height: 1 }),
  },
  too_deep: {
    codes: ['CL_INVALID_IMAGE_SIZE'],
    call: ({ t, image }) => image({ depth: t.context.limits.image3dMaxDepth + 1 }),
  },
  too_many_layers: {
    codes: ['CL_INVALID_IMAGE_SIZE'],
    call: ({ t, image }) => image({ arraySize: t.context.limits.imageMaxArraySize + 1 }),
  },
  illegal_format: {
    codes: ['CL_INVALID_IMAGE_FORMAT_DESCRIPTOR'],
    call: ({ image }) => image({ format: { order: 'RGBA', type: 'UNORM_SHORT_565' } }),
  },
  pitch_without_data: { codes: DESCRIPTOR, call: ({ image }) => image({ rowPitch: 64 }) },
  short_row_pitch: { codes: DESCRIPTOR, call: ({ image }) => image({ data: bytes(), rowPitch: 16 }) },
  ragged_row_pitch: { codes: DESCRIPTOR, call: ({ image }) => image({ data: bytes(), rowPitch: 34 }) },
  short_slice_pitch: { codes: DESCRIPTOR, call: ({ image }) => image({ data: bytes(), depth: 2, slicePitch: 64 }) },
  no_buffer: { codes: DESCRIPTOR, call: ({ image }) => image({ type: '1d_buffer' }) },
  short_buffer: {
    codes: DESCRIPTOR,
    unclear: UNNAMED,
    call: ({ image, buffer }) => image({ type: '1d_buffer', buffer: buffer({ size: 16 }) }),
  },
  wider_than_buffer: {
    codes: VALUE,
    call: ({ image, buffer }) =>
      image({ type: '1d_buffer', access: 'read_write', buffer: buffer({ access: 'read_only' }) }),
  },
  too_many_levels: { codes: DESCRIPTOR, unclear: UNNAMED, call: (tools) => mipmapped(tools, { numMipLevels: 5 }) },
  mipmapped_depth: {
    codes: DESCRIPTOR,
    unclear: UNNAMED,
    call: (tools) => mipmapped(tools, { format: { order: 'DEPTH', type: 'FLOAT' } }),
  },
  empty_buffer: { codes: ['CL_INVALID_BUFFER_SIZE'], call: ({ buffer }) => buffer({ size: 0 }) },
  sub_buffer_outside: { codes: VALUE, call: ({ t, buffer }) => t.own(buffer().subBuffer({ offset: 0, size: 1025 })) },
  sub_buffer_misaligned: {
    codes: ['CL_MISALIGNED_SUB_BUFFER_OFFSET'],
    call: ({ t, buffer }) => t.own(buffer().subBuffer({ offset: 1, size: 4 })),
  },
  unnormalized_repeat: {
    codes: VALUE,
    unclear: 'the specification does not list the invalid combinations',
    call: ({ t }) => t.context.createSampler({ normalized: false, addressing: 'repeat' }),
  },
};

const COMMANDS: Record<string, InvalidCall> = {
  read_outside: {
    codes: VALUE,
    call: ({ queue, image }) => queue.readImage(image(), { origin: [1, 0], region: [8, 8] }),
  },
  read_empty: { codes: VALUE, call: ({ queue, image }) => queue.readImage(image(), { region: [0, 8], into: bytes() }) },
  read_2d_in_depth: { codes: VALUE, call: ({ queue, image }) => queue.readImage(image(), { region: [2, 2, 2] }) },
  read_2d_slice_pitch: {
    codes: VALUE,
    unclear: 'older texts name no code for it',
    call: ({ queue, image }) => queue.readImage(image(), { slicePitch: 256 }),
  },
  read_short_pitch: {
    codes: VALUE,
    unclear: UNNAMED,
    call: ({ queue, image }) => queue.readImage(image(), { rowPitch: 16 }),
  },
  read_forbidden: {
    codes: OPERATION,
    call: ({ queue, image }) => queue.readImage(image({ hostAccess: 'write_only' })),
  },
  read_no_level: {
    codes: ['CL_INVALID_MIP_LEVEL'],
    call: (tools) => tools.queue.readImage(mipmapped(tools), { level: 2, region: [1, 1] }),
  },
  read_outside_level: {
    codes: VALUE,
    call: (tools) => tools.queue.readImage(mipmapped(tools), { level: 1, region: [8, 8] }),
  },
  read_buffer_outside: {
    codes: VALUE,
    call: ({ queue, buffer }) => queue.readBuffer(buffer(), { offset: 1000, size: 25 }),
  },
  write_outside: {
    codes: VALUE,
    call: ({ queue, image }) => queue.writeImage(image(), bytes(), { origin: [1, 0], region: [8, 2] }),
  },
  write_forbidden: {
    codes: OPERATION,
    call: ({ queue, image }) => queue.writeImage(image({ hostAccess: 'read_only' }), bytes()),
  },
  fill_outside: {
    codes: VALUE,
    call: ({ queue, image }) => queue.fillImage(image(), BLACK, { origin: [1, 0], region: [8, 2] }),
  },
  fill_ragged_pattern: { codes: VALUE, call: ({ queue, buffer }) => queue.fillBuffer(buffer(), bytes(3), { size: 6 }) },
  copy_outside: {
    codes: VALUE,
    call: ({ queue, image }) => queue.copyImage(image(), image(), { targetOrigin: [1, 0], region: [8, 2] }),
  },
  copy_formats_differ: {
    codes: ['CL_IMAGE_FORMAT_MISMATCH'],
    call: ({ queue, image }) => queue.copyImage(image(), image({ format: { order: 'RGBA', type: 'UNSIGNED_INT8' } })),
  },
  copy_overlap: {
    codes: ['CL_MEM_COPY_OVERLAP'],
    call({ queue, image }) {
      const both = image();
      queue.copyImage(both, both, { targetOrigin: [2, 2], region: [4, 4] });
    },
  },
  copy_past_buffer: {
    codes: VALUE,
    call: ({ queue, image, buffer }) => queue.copyImageToBuffer(image(), buffer(), { offset: 1024 - 252 }),
  },
  copy_from_past_buffer: {
    codes: VALUE,
    call: ({ queue, image, buffer }) => queue.copyBufferToImage(buffer(), image(), { offset: 1024 - 252 }),
  },
  copy_to_own_buffer: {
    codes: ['CL_INVALID_MEM_OBJECT'],
    call({ queue, image, buffer }) {
      const storage = buffer();
      queue.copyImageToBuffer(image({ type: '1d_buffer', buffer: storage }), storage, { offset: 512 });
    },
  },
  map_outside: {
    codes: VALUE,
    call: async ({ queue, image }) =>
      (await queue.mapImage(image(), 'read', { origin: [1, 0], region: [8, 2] })).unmap(),
  },
  map_forbidden: {
    codes: OPERATION,
    call: async ({ queue, image }) => (await queue.mapImage(image({ hostAccess: 'none' }), 'read')).unmap(),
  },
};

const LAUNCHES: Record<string, InvalidCall> = {
  read_of_write_only: {
    codes: ['CL_INVALID_ARG_VALUE'],
    blame: 'clSetKernelArg(kernel1, 0',
    call: ({ launch, image }) => launch({ source: image({ access: 'write_only' }) }),
  },
  write_of_read_only: {
    codes: ['CL_INVALID_ARG_VALUE'],
    blame: 'clSetKernelArg(kernel1, 1',
    call: ({ launch, image }) => launch({ target: image({ access: 'read_only' }) }),
  },
  wrong_image_type: {
    codes: ['CL_INVALID_MEM_OBJECT', 'CL_INVALID_ARG_VALUE'],
    unclear: 'older texts ask only for "a valid memory object"',
    blame: 'clSetKernelArg(kernel1, 0',
    call: ({ launch, image }) => launch({ source: image({ depth: 2 }) }),
  },
  no_local_memory: {
    codes: ['CL_INVALID_ARG_SIZE'],
    unclear: 'OpenCL 3.1 allows it',
    blame: 'clSetKernelArg(kernel1, 2',
    call: ({ launch }) => launch({ scratch: 0 }),
  },
  group_does_not_divide: { codes: GROUP, call: ({ launch }) => launch({}, { local: [3, 3] }) },
  group_too_large: {
    codes: [...GROUP, 'CL_INVALID_WORK_ITEM_SIZE'],
    call({ t, launch }) {
      const size = [t.context.limits.maxWorkGroupSize, 2];
      return launch({}, { global: size, local: size });
    },
  },
  group_not_required: {
    codes: GROUP,
    call: ({ launch }) => launch({}, { local: [2, 2] }, '__attribute__((reqd_work_group_size(4, 4, 1)))'),
  },
  bad_source: {
    codes: ['CL_BUILD_PROGRAM_FAILURE'],
    call: ({ t }) => t.context.buildProgram('kernel void f(write_only image2d_t a) { read_imagef(a, (int2)(0)); }'),
  },
};

function toolsFor(t: CaseContext): Tools {
  const { context } = t;
  const image: Tools['image'] = (options) =>
    t.own(context.createImage({ format: RGBA8, width: 8, height: 8, ...options }));
  return {
    t,
    queue: context.queue,
    image,
    buffer: (options) => t.own(context.createBuffer({ size: 1024, ...options })),
    async launch(args, range, attribute = '') {
      // Built as OpenCL C 1.2, in which every work-group must be whole.
      const source = `kernel ${attribute} void idle(read_only image2d_t source, write_only image2d_t target, local int *scratch) {}`;
      const program = t.own(await context.buildProgram(source));
      const all: KernelArguments = { source: image(), target: image(), scratch: 16, ...args };
      context.queue.run(program.kernel(), all, { global: [8, 8], signal: t.signal, ...range });
    },
  };
}

function errorTest(name: string, spec: string, calls: Record<string, InvalidCall>): Test {
  return defineTest({
    name,
    spec,
    cases: params().combine('call', Object.keys(calls)),
    rightErrors: (p) => calls[p.call].codes,
    async run(t, p) {
      const { codes, unclear, blame, call } = calls[p.call];
      let answer = 'CL_SUCCESS';
      let refuser: string | undefined;
      try {
        await call(toolsFor(t));
        await t.context.queue.finish();
      } catch (error) {
        if (!(error instanceof OpenClError) || error.code === 'CL_DEVICE_NOT_AVAILABLE') throw error;
        if (codes.includes(error.code)) return;
        answer = error.code;
        refuser = functionNamedIn(error.message);
      }
      const message = `the answer is ${answer} and should be ${codes.join(' or ')}`;
      const fault: Fault = { message, expected: [{ kind: 'error', codes }], blame: refuser ?? blame };
      if (unclear) t.warnWith({ ...fault, message: `${message}, though ${unclear}` });
      else t.failWith(fault);
    },
  });
}

export const errors: Suite = {
  name: 'errors',
  tests: [
    errorTest('create', 'OpenCL API, "Creating Image Objects"', CREATE),
    errorTest('command', 'OpenCL API, "Reading, Writing and Copying Image Objects"', COMMANDS),
    errorTest('launch', 'OpenCL API, "Setting Kernel Arguments" and "Executing Kernels"', LAUNCHES),
  ],
};
