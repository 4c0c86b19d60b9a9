import { fileURLToPath } from 'node:url';
import {
  type BrowserPage,
  chromium,
  describeWith,
  type FirefoxPage,
  firefox,
  longRun,
  openFirefoxPage,
  openPage,
  xvfb,
} from '@texelcl/test-support';
import { afterAll, beforeAll, expect, it } from 'vitest';

interface Result {
  query: string;
  status: string;
  message?: string;
}

function expectAllPass(results: Result[], atLeast: number) {
  const excused = ({ status, message = '' }: Result) =>
    status === 'skip' && /needs EXT_\w+, which this WebGL context lacks/.test(message);
  expect(results.filter((result) => result.status !== 'pass' && !excused(result))).toEqual([]);
  expect(results.filter(({ status }) => status === 'pass').length).toBeGreaterThanOrEqual(atLeast);
}

const both = (cases: string) => [`gl:texture_read:${cases}`, `gl:texture_write:${cases}`];

const ENTRY = fileURLToPath(new URL('page.ts', import.meta.url));

function itKeepsTheApplicationsState(call: (name: string) => Promise<unknown>) {
  it('keeps a deleted program current while it can, and never leaves its own', async () => {
    expect(await call('withDeletedProgram')).toEqual([
      ['the deleted one', 0],
      [null, 0],
    ]);
  });

  it('leaves the application’s GL errors pending, and none of its own', async () => {
    expect(await call('pendingErrors')).toEqual({
      none: [0, 0],
      INVALID_ENUM: [0x500, 0],
      INVALID_VALUE: [0x501, 0],
      INVALID_OPERATION: [0x502, 0],
      INVALID_FRAMEBUFFER_OPERATION: [0x506, 0],
    });
  });
}

describeWith([firefox, xvfb, longRun], 'GL sharing in Firefox', () => {
  let tab: FirefoxPage;
  beforeAll(async () => {
    tab = await openFirefoxPage({ entry: ENTRY, isolated: true, webgl: true });
  });
  afterAll(() => tab?.close());

  it('passes the GL suite on the CPU, with depth and a few colour formats', { timeout: 600_000 }, async () => {
    const formats = ['DEPTH*', 'RGBA8', 'RG8_SNORM', 'RGB10_A2', 'R32F'].map((name) => `gl:*:internal=${name}`);
    expectAllPass(await tab.call('runSuite', 'cpu', [...formats, 'gl:buffers', 'gl:errors', 'gl:queries']), 80);
  });

  itKeepsTheApplicationsState((name) => tab.call(name));
});

describeWith(chromium, 'GL sharing', () => {
  let tab: BrowserPage;
  beforeAll(async () => {
    tab = await openPage({ entry: ENTRY, isolated: true });
  });
  afterAll(() => tab?.close());

  itKeepsTheApplicationsState((name) => tab.call(name));

  it.each(['cpu', 'webgpu'])('passes the GL suite on %s', { timeout: 600_000 }, async (device) => {
    expectAllPass(await tab.call('runSuite', device, ['gl:*']), 400);
  });

  it.each(['rows flipped', 'channels swapped', 'alpha premultiplied'])(
    'is caught by the suite with %s',
    async (fault) => {
      const results = await tab.call<Result[]>('runWithFault', fault, [
        ...both('target=2d,internal=RGBA8'),
        'gl:renderbuffer_*:internal=RGBA8',
      ]);
      expect(results.map(({ status, message }) => `${status}: ${message}`)).toEqual(
        Array(4).fill(expect.stringMatching(/^fail: pixel .* but GL holds/)),
      );
    },
  );

  it('neither depends on GL’s state nor changes it', async () => {
    const queries = [
      ...['RGBA8', 'RG8_SNORM', 'DEPTH24_STENCIL8'].flatMap((name) => both(`internal=${name}`)),
      ...['RGBA8', 'RGB10_A2', 'DEPTH_COMPONENT24'].map((name) => `gl:renderbuffer_*:internal=${name}`),
      ...['gl:multisample', 'gl:buffers', 'gl:queries', 'gl:mip_chain:target=3d'],
    ];
    const { results, changes, checks } = await tab.call<{ results: Result[]; changes: string[]; checks: number }>(
      'runInUnusualState',
      'hardware',
      queries,
    );
    expectAllPass(results, 40);
    expect(changes).toEqual([]);
    expect(checks).toBeGreaterThan(300);
  });

  it.each([
    ['cpu', 'RGBA8', 'read_only', ['writeImage']],
    ['cpu', 'RGBA8', 'write_only', ['readImage']],
    ['hardware', 'RGBA32F', 'read_write', ['writeImage', 'readImage']],
    ['hardware', 'RGBA8', 'write_only', []],
  ])('on %s passes %s, %s, through the page by %j', async (device, format, access, commands) => {
    expect(await tab.call('copiesMade', device, format, access)).toEqual(commands);
  });

  it.each([
    ['lost', /CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR: .*the WebGL context is lost/],
    ['deleted', /CL_INVALID_GL_OBJECT: .*GL RGBA32F texture has been deleted/],
  ])('says so, in flight and afterwards, when GL’s side is %s', async (mishap, message) => {
    expect(await tab.call('errorsWhen', mishap)).toEqual([
      expect.stringMatching(message),
      expect.stringMatching(message),
    ]);
  });

  it('fails the release that follows a failed launch, and can acquire again', async () => {
    expect(await tab.call('errorsWhen', 'aborted')).toEqual([expect.stringContaining('called off'), 'no error']);
  });

  it('names what it refuses, and what would work', async () => {
    const { norm16, ...messages } = await tab.call<Record<string, string>>('refusals');
    expect(messages).toEqual({
      multisampled: expect.stringMatching(/CL_INVALID_OPERATION: .*4 samples.*\{ resolve: true \}/),
      size: expect.stringContaining('is said to be 5x4, but is 4x4'),
      format: expect.stringContaining('is said to be RGBA16F, but has channels of 8, 8, 8, 8 bits'),
      unmapped: expect.stringContaining('RGB9_E5 has no OpenCL image format'),
    });
    if (norm16) expect(norm16).toContain('RGBA16 needs EXT_texture_norm16');
  });

  it('runs the scene example alike on both back ends', async () => {
    const draw = (device: string, splits: number[]) => tab.call<Uint8Array[]>('drawScene', device, 160, 90, splits);
    const [[drawn, onCpu], [onGpu]] = [await draw('cpu', [2, 0]), await draw('webgpu', [0])];
    const meanDifference = (a: Uint8Array, b: Uint8Array) =>
      a.reduce((sum, byte, at) => sum + Math.abs(byte - b[at]), 0) / a.length;
    expect(new Set(drawn).size).toBeGreaterThan(100);
    expect(meanDifference(drawn, onCpu)).toBeGreaterThan(10);
    // The kernel places its taps with native_ functions, so a few fall on the next pixel.
    expect(meanDifference(onGpu, onCpu)).toBeLessThan(0.1);
  });
});
