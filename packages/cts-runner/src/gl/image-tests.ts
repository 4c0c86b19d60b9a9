/** The tests that move pixels. */
import { formatInfo, maxMipLevels } from '@texelcl/formats';
import type { CaseContext } from '../case-context';
import { params } from '../params';
import { defineTest, type Test } from '../suite';
import type { GlAccess } from './gl-access';
import { atLevel, GlBench, type Subject, type Target } from './gl-bench';
import { GL_FORMAT_ROWS, glFormatRow } from './gl-format-table';
import { checkRead, checkWrite, expectSameBytes, pixelsOf, readByKernel } from './pixel-checks';
import { randomColors, toBytes } from './pixel-data';

const SPEC = 'OpenCL API, "Creating Image Objects From OpenGL Textures and Renderbuffers"';
const NAMES = GL_FORMAT_ROWS.map((row) => row.name);
const TEXTURE_TARGETS = ['2d', 'cube', '2d_array', '3d'] as const;
const RENDERBUFFER_SIZES = 6;

const isDepth = (name: string): boolean => formatInfo(glFormatRow(name).image).depth;
const writers = ({ internal }: { internal: string }): string[] =>
  internal.endsWith('16F') ? ['plain', 'half'] : ['plain'];

// WebGL2 has no 3D depth textures.
const textureCases = params()
  .combine('target', TEXTURE_TARGETS)
  .combine('internal', NAMES)
  .filter(({ target, internal }) => target !== '3d' || !isDepth(internal));

function* renderbuffers(t: CaseContext, bench: GlBench, name: string): Generator<Subject> {
  for (let count = 0; count < RENDERBUFFER_SIZES; count++)
    yield bench.create('renderbuffer', glFormatRow(name), [t.int(16, 512), t.int(16, 512)]);
}

function mipmapped(t: CaseContext, bench: GlBench, target: Target, name: string): Subject[] {
  const width = t.int(4, 64);
  const [height, depth] = [
    target === 'cube' ? width : t.int(2, 32),
    target === '2d' || target === 'cube' ? 1 : t.int(2, 5),
  ];
  const levels = maxMipLevels({ width, height, depth: target === '3d' ? depth : 1 });
  const texture = bench.create(target, glFormatRow(name), [width, height, depth], { levels });
  return Array.from({ length: levels }, (_, level) => atLevel(texture, level));
}

/** Level 0 of a mipmapped texture, and one other. */
function twoLevels(t: CaseContext, bench: GlBench, target: Target, name: string): Subject[] {
  const [base, ...rest] = mipmapped(t, bench, target, name);
  return [base, t.pick(rest)];
}

export function imageTests(access: () => GlAccess): Test[] {
  return [
    defineTest({
      name: 'renderbuffer_read',
      spec: SPEC,
      cases: params().combine('internal', NAMES),
      run: (t, { internal }) =>
        GlBench.run(t, access(), async (bench) => {
          for (const subject of renderbuffers(t, bench, internal)) await checkRead(t, bench, subject);
        }),
    }),
    defineTest({
      name: 'renderbuffer_write',
      spec: SPEC,
      cases: params().combine('internal', NAMES).combine('by', writers),
      run: (t, { internal, by }) =>
        GlBench.run(t, access(), async (bench) => {
          for (const subject of renderbuffers(t, bench, internal)) await checkWrite(t, bench, subject, by === 'half');
        }),
    }),
    defineTest({
      name: 'texture_read',
      spec: SPEC,
      cases: textureCases,
      run: (t, { target, internal }) =>
        GlBench.run(t, access(), async (bench) => {
          for (const subject of twoLevels(t, bench, target, internal)) await checkRead(t, bench, subject);
        }),
    }),
    defineTest({
      name: 'texture_write',
      spec: SPEC,
      cases: textureCases.combine('by', writers),
      run: (t, { target, internal, by }) =>
        GlBench.run(t, access(), async (bench) => {
          for (const subject of twoLevels(t, bench, target, internal))
            await checkWrite(t, bench, subject, by === 'half');
        }),
    }),
    defineTest({
      name: 'mip_chain',
      spec: 'OpenCL API, "Mipmap Images" (cl_khr_mipmap_image)',
      cases: params().combine('target', TEXTURE_TARGETS).combine('internal', ['RGBA8', 'RG16F', 'R8UI', 'RGB10_A2']),
      run: (t, { target, internal }) =>
        GlBench.run(t, access(), (bench) => checkChain(t, bench, mipmapped(t, bench, target, internal))),
    }),
    defineTest({
      name: 'multisample',
      spec: `${SPEC} (cl_khr_gl_msaa_sharing)`,
      cases: params().combine('internal', ['RGBA8', 'R16F', 'DEPTH_COMPONENT16', 'DEPTH24_STENCIL8']),
      run: (t, { internal }) => GlBench.run(t, access(), (bench) => checkResolved(t, bench, internal)),
    }),
    defineTest({
      name: 'stencil_kept',
      spec: 'OpenCL API, "Depth-Stencil Images" (cl_khr_gl_depth_images)',
      cases: params()
        .combine('target', ['renderbuffer', '2d'])
        .combine('internal', ['DEPTH24_STENCIL8', 'DEPTH32F_STENCIL8']),
      run: (t, { target, internal }) =>
        GlBench.run(t, access(), (bench) =>
          checkStencilKept(t, bench, bench.create(target, glFormatRow(internal), [9, 5])),
        ),
    }),
  ];
}

/** Every level arrives, and every level goes back. */
async function checkChain(t: CaseContext, bench: GlBench, levels: readonly Subject[]): Promise<void> {
  const { queue } = t.context;
  const random = (subject: Subject): Uint8Array =>
    toBytes(subject.row.image, randomColors(t, subject.row.image, pixelsOf(subject)));
  const [before, after] = [levels.map(random), levels.map(random)];
  for (const [level, subject] of levels.entries()) await bench.fill(subject, before[level]);
  const image = bench.share(levels[0], 'read_write', -1);
  if (image.numMipLevels !== levels.length)
    t.fail(`the image has ${image.numMipLevels} levels, and the texture ${levels.length}`);
  bench.sharing.acquire([image]);
  const arrived = await Promise.all(levels.map((_, level) => queue.readImage(image, { level })));
  for (const [level, bytes] of after.entries()) queue.writeImage(image, bytes, { level });
  await bench.sharing.release([image]).done;
  for (const [level, subject] of levels.entries()) {
    expectSameBytes(t, subject, arrived[level], before[level]);
    expectSameBytes(t, subject, await bench.observe(subject), after[level]);
  }
}

/** A triangle's edge gives pixels whose samples differ. The image must hold GL's own resolve, and claim one sample. */
async function checkResolved(t: CaseContext, bench: GlBench, name: string): Promise<void> {
  const { gl, sharing } = bench;
  const row = glFormatRow(name);
  const subject = bench.create('renderbuffer', row, [23, 17], { samples: 4 });
  const program = await bench.program('out vec4 color; void main() { color = vec4(1); }', 2);
  bench.attach(gl.DRAW_FRAMEBUFFER, subject);
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.ALWAYS);
  bench.paint(program, subject);
  gl.disable(gl.DEPTH_TEST);
  const resolved = await bench.observe(subject);
  const image = t.own(sharing.imageFromRenderbuffer(subject.object, { resolve: true }));
  if (image.numSamples !== 1 || image.access !== 'read_only')
    t.fail(`a resolved image claims ${image.numSamples} samples and ${image.access} access`);
  sharing.acquire([image]);
  const colors = await readByKernel(t, image);
  await sharing.release([image]).done;
  if (new Set(colors).size < 2) t.fail('the triangle is not in the image');
  expectSameBytes(t, subject, toBytes(row.image, colors), resolved);
}

async function checkStencilKept(t: CaseContext, bench: GlBench, subject: Subject): Promise<void> {
  const { gl } = bench;
  const mark = 0x5a;
  bench.attach(gl.DRAW_FRAMEBUFFER, subject);
  gl.clearBufferfi(gl.DEPTH_STENCIL, 0, 1, mark);
  await checkWrite(t, bench, subject);
  // The stencil shows only in what it lets through: here, a depth of 0.
  const program = await bench.program('void main() { gl_FragDepth = 0.0; }');
  bench.attach(gl.DRAW_FRAMEBUFFER, subject);
  gl.stencilFunc(gl.EQUAL, mark, 0xff);
  for (const test of [gl.STENCIL_TEST, gl.DEPTH_TEST]) gl.enable(test);
  bench.paint(program, subject);
  for (const test of [gl.STENCIL_TEST, gl.DEPTH_TEST]) gl.disable(test);
  if ((await bench.observe(subject)).some((byte) => byte !== 0)) t.fail('writing depth changed the stencil');
}
