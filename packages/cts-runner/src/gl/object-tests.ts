/** The tests of buffers, queries, fences and errors. */
import type { ErrorCode } from '@texelcl/formats';
import type { Buffer, Image } from '@texelcl/runtime';
import type { CaseContext } from '../case-context';
import { params } from '../params';
import { defineTest, type Test } from '../suite';
import type { GlAccess, TextureShape } from './gl-access';
import { atLevel, GlBench, type Subject, type Target } from './gl-bench';
import { glFormatRow } from './gl-format-table';

const SPEC = 'OpenCL API, "Sharing Memory Objects with OpenGL"';
const OBJECT_TYPES = {
  renderbuffer: 'renderbuffer',
  '2d': 'texture2d',
  cube: 'texture2d',
  '2d_array': 'texture2d_array',
  '3d': 'texture3d',
} as const;

function make(bench: GlBench, target: Target = '2d', name = 'RGBA8', samples = 0): Subject {
  return bench.create(target, glFormatRow(name), [8, 8, target === '2d_array' || target === '3d' ? 2 : 1], {
    levels: 2,
    samples,
  });
}

function glBuffer(t: CaseContext, { gl }: GlBench, target: GLenum, data?: Uint8Array): WebGLBuffer {
  const buffer = gl.createBuffer();
  t.own({ dispose: () => gl.deleteBuffer(buffer) });
  gl.bindBuffer(target, buffer);
  if (data) gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

function misdescribed(bench: GlBench, change: Partial<TextureShape>): Image {
  const { object, shape } = make(bench);
  return bench.sharing.imageFromTexture(object, { ...shape, ...change });
}

/** Calls `misuse` on an acquired image. */
async function whileAcquired(bench: GlBench, subject: Subject, misuse: (image: Image) => unknown): Promise<void> {
  const image = bench.share(subject, 'read_only');
  await bench.sharing.acquire([image]).done;
  await misuse(image);
}

const MISUSES: Readonly<Record<string, readonly [ErrorCode, (t: CaseContext, bench: GlBench) => unknown]>> = {
  bad_access: ['CL_INVALID_VALUE', (_, bench) => bench.share(make(bench), 'none' as 'read_only')],
  bad_target: ['CL_INVALID_VALUE', (_, bench) => misdescribed(bench, { target: bench.gl.TEXTURE_CUBE_MAP })],
  other_target: ['CL_INVALID_GL_OBJECT', (_, bench) => misdescribed(bench, { target: bench.gl.TEXTURE_3D })],
  other_size: ['CL_INVALID_GL_OBJECT', (_, bench) => misdescribed(bench, { height: 7 })],
  other_format: ['CL_INVALID_GL_OBJECT', (_, bench) => misdescribed(bench, { internalFormat: bench.gl.RGBA8UI })],
  unmapped_format: [
    'CL_INVALID_IMAGE_FORMAT_DESCRIPTOR',
    (_, bench) => misdescribed(bench, { internalFormat: bench.gl.RGB9_E5 }),
  ],
  level_above_last: ['CL_INVALID_MIP_LEVEL', (_, bench) => misdescribed(bench, { level: 2 })],
  level_below_base: [
    'CL_INVALID_MIP_LEVEL',
    (_, bench) => {
      const subject = make(bench);
      bench.gl.texParameteri(bench.gl.TEXTURE_2D, bench.gl.TEXTURE_BASE_LEVEL, 1);
      return bench.share(subject, 'read_only');
    },
  ],
  undefined_level: [
    'CL_INVALID_GL_OBJECT',
    (t, { gl, sharing }) => {
      const texture = gl.createTexture();
      t.own({ dispose: () => gl.deleteTexture(texture) });
      gl.bindTexture(gl.TEXTURE_2D, texture);
      return sharing.imageFromTexture(texture, {
        target: gl.TEXTURE_2D,
        internalFormat: gl.RGBA8,
        width: 1,
        height: 1,
      });
    },
  ],
  texture_as_renderbuffer: [
    'CL_INVALID_GL_OBJECT',
    (_, bench) => bench.sharing.imageFromRenderbuffer(make(bench).object),
  ],
  empty_renderbuffer: [
    'CL_INVALID_GL_OBJECT',
    (_, bench) => bench.share(bench.create('renderbuffer', glFormatRow('RGBA8'), [0, 0]), 'read_only'),
  ],
  multisampled_renderbuffer: [
    'CL_INVALID_OPERATION',
    (_, bench) => bench.share(make(bench, 'renderbuffer', 'RGBA8', 4), 'read_only'),
  ],
  empty_buffer: [
    'CL_INVALID_GL_OBJECT',
    (t, bench) => bench.sharing.bufferFromBuffer(glBuffer(t, bench, bench.gl.ARRAY_BUFFER)),
  ],
  acquire_unshared: [
    'CL_INVALID_GL_OBJECT',
    (t, { sharing }) => sharing.acquire([t.own(t.context.createBuffer({ size: 4 }))]),
  ],
  acquire_null: ['CL_INVALID_MEM_OBJECT', (_, { sharing }) => sharing.acquire([null as unknown as Buffer])],
  acquire_twice: [
    'CL_INVALID_OPERATION',
    (_, bench) => whileAcquired(bench, make(bench), (image) => bench.sharing.acquire([image])),
  ],
  acquire_deleted: [
    'CL_INVALID_GL_OBJECT',
    (_, bench) => {
      const subject = make(bench);
      const image = bench.share(subject, 'read_only');
      bench.gl.deleteTexture(subject.object);
      return bench.sharing.acquire([image]);
    },
  ],
  release_unacquired: [
    'CL_INVALID_OPERATION',
    (_, bench) => bench.sharing.release([bench.share(make(bench), 'read_write')]),
  ],
  use_before_acquire: [
    'CL_INVALID_OPERATION',
    (t, bench) => t.context.queue.readImage(bench.share(make(bench), 'read_write')),
  ],
  use_after_release: [
    'CL_INVALID_OPERATION',
    (t, bench) =>
      whileAcquired(bench, make(bench), (image) =>
        bench.sharing.release([image]).done.then(() => t.context.queue.readImage(image)),
      ),
  ],
  host_read_of_depth_stencil: [
    'CL_INVALID_OPERATION',
    (t, bench) =>
      whileAcquired(bench, make(bench, '2d', 'DEPTH24_STENCIL8'), (image) => t.context.queue.readImage(image)),
  ],
  texture_info_of_renderbuffer: [
    'CL_INVALID_GL_OBJECT',
    (_, bench) => bench.sharing.textureInfo(bench.share(make(bench, 'renderbuffer'), 'read_only')),
  ],
};

export function objectTests(access: () => GlAccess): Test[] {
  return [
    defineTest({
      name: 'buffers',
      spec: 'OpenCL API, "Creating Buffer Objects From OpenGL Buffer Objects"',
      cases: params()
        .combine('target', ['ARRAY_BUFFER', 'ELEMENT_ARRAY_BUFFER'])
        .combine('access', ['read_write', 'read_only', 'write_only']),
      run: (t, { target, access: flags }) =>
        GlBench.run(t, access(), (bench) => checkBuffer(t, bench, bench.gl[target], flags)),
    }),
    defineTest({
      name: 'queries',
      spec: 'OpenCL API, "Querying OpenGL Object Information From an OpenCL Memory Object"',
      cases: params().combine('target', ['renderbuffer', '2d', 'cube', '2d_array', '3d']),
      run: (t, { target }) =>
        GlBench.run(t, access(), (bench) => {
          const subject = atLevel(make(bench, target), target === 'renderbuffer' ? 0 : 1);
          const image = bench.share(subject, 'read_only');
          const { type, object } = bench.sharing.objectInfo(image);
          if (type !== OBJECT_TYPES[target] || object !== subject.object)
            t.fail(`the object is said to be a ${type}, ${String(object)}`);
          if (target === 'renderbuffer') return;
          const info = bench.sharing.textureInfo(image);
          if (info.target !== subject.shape.target || info.level !== 1 || info.numSamples !== 1)
            t.fail(`the texture is said to be ${JSON.stringify(info)}`);
        }),
    }),
    defineTest({
      name: 'fence_sync',
      spec: 'OpenCL API, "Creating Event Objects From OpenGL Sync Objects" (cl_khr_gl_event)',
      cases: params(),
      run: (t) =>
        GlBench.run(t, access(), async ({ gl, sharing }) => {
          const sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) as WebGLSync;
          t.own({ dispose: () => gl.deleteSync(sync) });
          const event = sharing.eventFromSync(sync);
          await sharing.acquire([]).done;
          if (event.status !== 'complete') t.fail('a later command ended before the fence’s event');
          if (gl.getSyncParameter(sync, gl.SYNC_STATUS) !== gl.SIGNALED)
            t.fail('the event ended before the fence was reached');
        }),
    }),
    defineTest({
      name: 'errors',
      spec: SPEC,
      cases: params().combine('misuse', Object.keys(MISUSES)),
      run: (t, { misuse }) =>
        GlBench.run(t, access(), async (bench) => {
          const [expected, commit] = MISUSES[misuse];
          const got = await (async () => commit(t, bench))().then(
            () => 'success',
            (error: { code?: string }) => error.code ?? Promise.reject(error),
          );
          if (got !== expected) t.fail(`expected ${expected}, got ${got}`);
        }),
    }),
  ];
}

/** Two rounds are queued with no wait between them, so the second has to start from the result of the first. */
async function checkBuffer(t: CaseContext, bench: GlBench, target: GLenum, access: Buffer['access']): Promise<void> {
  const { gl, sharing } = bench;
  const data = Uint8Array.from({ length: t.int(1, 5000) }, () => t.int(0, 255));
  const object = glBuffer(t, bench, target, data);
  const shared = t.own(sharing.bufferFromBuffer(object, { access }));
  const plain = t.own(t.context.createBuffer({ data }));
  const info = sharing.objectInfo(shared);
  if (info.type !== 'buffer' || info.object !== object || shared.size !== data.length)
    t.fail(`the object is said to be a ${info.type} of ${shared.size} bytes`);
  const kernel = await t.kernel(
    'kernel void next(global uchar *from, global uchar *to) { to[get_global_id(0)] = from[get_global_id(0)] + 1; }',
  );
  for (let round = 0; round < 2; round++) {
    sharing.acquire([shared]);
    t.context.queue.run(kernel, [access === 'write_only' ? plain : shared, access === 'read_only' ? plain : shared], {
      global: data.length,
      signal: t.signal,
    });
    sharing.release([shared]);
  }
  const got = await t.context.queue.readBuffer(plain);
  if (access !== 'read_only') gl.getBufferSubData(target, 0, got);
  const added = access === 'read_write' ? 2 : 1;
  const at = data.findIndex((byte, index) => got[index] !== ((byte + added) & 0xff));
  if (at >= 0) t.fail(`byte ${at} is ${got[at]}, and should be ${data[at]} + ${added}`);
}
