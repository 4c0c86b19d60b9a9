// What the passes make of common ways of writing. tooling/fuzz runs such kernels, and their near misses, against a driver.
import { compileProgram } from '@texelcl/compiler';
import { analyzeKernel, FORCE_OPTIMIZATIONS } from '@texelcl/compiler/internal';
import { describeOnDevices, seededRandom } from '@texelcl/test-support';
import { describe, expect, it } from 'vitest';
import { lower } from './lower';

const kernel = (type, body) => `kernel void k(global const ${type} *in, global ${type} *out, int w, int shift) {
  const int x = get_global_id(0), y = get_global_id(1); ${body} }`;

describe('windows', () => {
  const MOVING = kernel('int', 'int c = in[x], s = 0; for (int i = c - 1; i <= c + 1; i++) s += in[i]; out[x] = s;');
  const CLAMPED = kernel(
    'int',
    'int s = 0; for (int j = max(y - 2, 0); j <= min(y + 2, w - 1); j++) s += in[j * w + x]; out[y * w + x] = s;',
  );

  it('of a fixed length are unrolled with no test left, wherever they lie', () => {
    const { count } = lower(MOVING);
    expect([count('loop'), count('if'), count('select'), count('read', 'in')]).toEqual([0, 0, 0, 3 + 1]);
  });

  it('that are clamped share their reads between rows', () => {
    const merged = lower(CLAMPED, { shape: 'wide' }, 'wgsl');
    expect([merged.itemsPerInvocation, merged.count('read', 'in')]).toEqual([[1, 4, 1], 5 + 3]);
  });

  it('of one trip at most are no loops', () => {
    expect(lower(kernel('int', 'for (int j = y; j < min(w, y + 1); j++) out[j] = x;')).count('loop')).toBe(0);
  });

  it('stay loops with the switch off', () => {
    for (const source of [MOVING, CLAMPED])
      expect(lower(source, { disabled: ['unroll-windows'] }).count('loop')).toBe(1);
  });

  it('keep their tests where unsigned arithmetic may have wrapped', () => {
    const body = 'uint c = in[x]; int s = 0; for (int i = (int)(c - 1); i <= (int)(c + 1); i++) s++; out[x] = s;';
    expect(lower(kernel('int', body)).count('gt')).toBeGreaterThan(0);
  });
});

describe('a private array', () => {
  const sorting = (sort) =>
    kernel('float', `float v[9]; for (int i = 0; i < 9; i++) v[i] = in[x + i]; ${sort} out[x] = v[4];`);
  const SORTS = [
    'for (int i = 1; i < 9; i++) for (int j = i; j > 0 && v[j] < v[j - 1]; j--) { float t = v[j]; v[j] = v[j - 1]; v[j - 1] = t; }',
    'for (int i = 1; i < 9; i++) { float key = v[i]; int j = i; for (; j > 0 && v[j - 1] > key; j--) v[j] = v[j - 1]; v[j] = key; }',
  ];

  it.each(SORTS)('becomes variables, without a branch, in `%s`', (sort) => {
    const { rootKinds, count } = lower(sorting(sort));
    expect([rootKinds.includes('private'), count('loop'), count('if')]).toEqual([false, 0, 0]);
    expect(lower(sorting(sort), { disabled: ['unroll-for-arrays'] }).rootKinds).toContain('private');
  });

  it('that has to stay in memory leaves its loops as they were', () => {
    const source = sorting(
      'for (int i = 0; i < 8 && v[i] > 0; i++) v[(int)v[i] & 7] = i; for (int i = 0; i < w; i++) v[i & 7]++;',
    );
    expect(lower(source).text).toBe(lower(source, { disabled: ['unroll-for-arrays'] }).text);
  });
});

it('takes one lane of a long chain of vector arithmetic without splitting all of it', () => {
  const rounds = 'v = v * v + (v >> 3); s += v.x;'.repeat(40);
  const { count } = lower(kernel('uint', `uint2 v = (uint2)(x, y); uint s = 0; ${rounds} out[x] = s;`));
  expect(count('mul')).toBeLessThan(2 * 40);
});

const TILED = kernel(
  'float',
  `local float tile[16][16]; int u = get_local_id(0), v = get_local_id(1); float s = 0;
  for (int k = 0; k < w; k += 16) {
    tile[v][u] = in[(k + v) * w + x]; barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < 16; i++) s += tile[i][u];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[y * w + x] = s;`,
);
const BYTE_TILE = kernel(
  'uchar',
  `local uchar tile[400]; int me = get_local_id(1) * 16 + get_local_id(0);
  for (int i = me; i < 400; i += 256) tile[i] = in[i + x];
  barrier(CLK_LOCAL_MEM_FENCE); out[y * w + x] = tile[me + 20] ^ tile[399 - me];`,
);
const IN_GROUPS = { shape: 'wide', localSize: [16, 16, 1] };

describe('on the GPU', () => {
  const gpu = (source, variant) => lower(source, variant, 'wgsl');
  const aligned = { kind: 'value', aligned: true };

  it('rows that read the same elements of a tile share an invocation, in a smaller group', () => {
    const { itemsPerInvocation, variant } = gpu(TILED, IN_GROUPS);
    expect([itemsPerInvocation, variant.localSize]).toEqual([
      [1, 4, 1],
      [16, 4, 1],
    ]);
    expect(gpu(TILED, { ...IN_GROUPS, disabled: ['merge-within-groups'] }).variant.localSize).toEqual([16, 16, 1]);
  });

  it('a tile of bytes is filled with no loop and no atomic', () => {
    const { count } = gpu(BYTE_TILE, IN_GROUPS);
    expect([count('loop'), count('update', 'tile')]).toEqual([0, 0]);
  });

  it('a stencil in a launch of one dimension shares its reads between rows', () => {
    const source = kernel(
      'int',
      'int u = x % w, v = x / w, s = 0; for (int j = 0; j < 5; j++) s += in[(v + j) * w + u]; out[x] = s;',
    );
    const { itemsPerInvocation, count } = gpu(source, { shape: 'long', dimensions: 1 });
    // The last five are those of the copy that does the rows left over.
    expect([itemsPerInvocation, count('read', 'in')]).toEqual([[4, 1, 1], 8 + 5]);
  });

  it('bytes at an aligned pitch and offset are stored with no atomic', () => {
    const source = kernel('uchar', 'if (x < w) out[y * w + x + shift] = in[y * w + x] + 1;');
    expect(gpu(source, { shape: 'wide', args: { 2: aligned, 3: aligned }, alignedWidth: true }).count('update')).toBe(
      0,
    );
    expect(gpu(source, { shape: 'wide' }).count('update')).toBeGreaterThan(0);
  });

  it('an offset that walks down aligned rows stays aligned', () => {
    const source = kernel('uchar', 'for (int j = 0, at = x; j < shift; j++, at += w) out[at] = in[at] + j;');
    const variant = { shape: 'wide', args: { 2: aligned }, alignedWidth: true };
    expect(gpu(source, variant).count('update')).toBe(0);
    expect(gpu(source, { ...variant, disabled: ['align-variables'] }).count('update')).toBeGreaterThan(0);
  });

  it('the rows of one work-item are all read before the first is stored', () => {
    const row = (j) => `if (2 * y + ${j} < shift) out[(2 * y + ${j}) * w + x] = in[(2 * y + ${j}) * w + x];`;
    const accesses = (disabled) =>
      gpu(kernel('int', row(0) + row(1)), { shape: 'wide', disabled: ['merge-work-items', ...disabled] }).text.match(
        /read in|write out/g,
      );
    expect(accesses([])).toEqual(['read in', 'read in', 'write out', 'write out']);
    for (const pass of ['lift-edge-tests', 'group-stores'])
      expect(accesses([pass])).toEqual(['read in', 'write out', 'read in', 'write out']);
  });

  it.each([
    ['v.y', 64 * 4],
    ['v.x + v.w', 64 * 8],
    ['v.z + tile[me ^ 1].z', 64 * 4],
    ['(v * v.wzyx).x', 64 * 8],
    ['v.x + v.y + v.z', 64 * 16],
    ['length(v)', 64 * 16],
  ])('a tile of float4 from which `%s` is used takes %i bytes', (result, bytes) => {
    const body = `local float4 tile[64]; int me = get_local_id(0); tile[me] = vload4(x, in); barrier(CLK_LOCAL_MEM_FENCE);
      float4 v = tile[63 - me]; out[x] = ${result};`;
    const { roots } = gpu(kernel('float', body), { localSize: [64, 1, 1] });
    const locals = [...roots.keys()].filter(({ kind }) => kind === 'local');
    expect(locals.reduce((sum, root) => sum + root.bytes, 0)).toBe(bytes);
  });

  it('a global id is known to be small along an axis that has a single group', () => {
    const body = 'local int row[64]; row[x] = in[y]; barrier(CLK_LOCAL_MEM_FENCE); if (x < 64) out[y] = row[63 - x];';
    const tests = (singleGroupAxes) => gpu(kernel('int', body), { localSize: [64, 1, 1], singleGroupAxes }).count('lt');
    expect([tests([]), tests([0])]).toEqual([1, 0]);
  });

  it('a ring of a few elements stays in variables', () => {
    const source = kernel(
      'int',
      'int r[4] = {0}, s = 0; for (int i = 0; i < w; i++) { s += r[i & 3]; r[i & 3] = in[i]; } out[x] = s;',
    );
    expect(gpu(source, {}).rootKinds).not.toContain('private');
  });
});

it("a window's radius is worth compiling in, though its bounds follow the work-item", () => {
  const program = compileProgram(
    kernel('int', 'for (int i = x - shift; i <= x + shift; i++) out[x] += in[y * w + i];'),
  );
  expect(analyzeKernel(program.kernel('k')).steeringScalars).toEqual([3]);
});

const RGB = kernel(
  'uchar',
  'int at = 3 * (y * w + x) + shift; out[at] = in[at + 2]; out[at + 1] = 7; if (in[at] > 40) out[at + 2] = in[at];',
);

it.each([
  ['four columns where stores are narrow', RGB, { shape: 'wide' }, [4, 1, 1]],
  ['four rows where that is switched off', RGB, { shape: 'wide', disabled: ['whole-words'] }, [1, 4, 1]],
  [
    'four rows where each work-item stores a whole word',
    kernel('uchar', 'vstore4(vload4(x, in), y * w + x, out);'),
    { shape: 'wide' },
    [1, 4, 1],
  ],
  ['four work-items of a long line', kernel('int', 'out[x] = in[x];'), { shape: 'long' }, [4, 1, 1]],
  [
    'one where that is switched off',
    kernel('int', 'out[x] = in[x];'),
    { shape: 'long', disabled: ['merge-lines'] },
    [1, 1, 1],
  ],
])('an invocation does %s', (_, source, variant, items) => {
  expect(lower(source, variant, 'wgsl').itemsPerInvocation).toEqual(items);
});

describeOnDevices('bytes stored as whole words', (device) => {
  it('leave their neighbours alone, at every alignment and at the ends of rows', async () => {
    const { context } = device;
    const height = 3;
    const [input, before] = [1, 2].map((seed) => seededRandom(seed).bytes(3 * 16 * height + 4));
    const [source, target] = [input, before].map((data) => context.createBuffer({ data }));
    const options = { disableOptimizations: [...FORCE_OPTIMIZATIONS.disableOptimizations, 'specialize-scalars'] };
    const program = await context.buildProgram(RGB, options);
    // The first launch is aligned throughout. The others repeat its objects, and take away one alignment after another.
    for (const [width, pitch, shift] of [
      [12, 16, 0],
      [12, 16, 1],
      [12, 15, 0],
      [13, 15, 2],
      [13, 15, 3],
    ]) {
      const expected = before.slice();
      for (let pixel = 0; pixel < pitch * height; pixel++) {
        const at = 3 * pixel + shift;
        if (pixel % pitch < width) expected.set([input[at + 2], 7, input[at] > 40 ? input[at] : before[at + 2]], at);
      }
      context.queue.writeBuffer(target, before);
      context.queue.run(program.kernel('k'), [source, target, pitch, shift], { global: [width, height] });
      expect(await context.queue.readBuffer(target)).toEqual(expected);
    }
  });

  it('are stored under every pattern of four neighbours’ conditions', async () => {
    const { context } = device;
    const body = `const int i = y * w + x;
      if (in[i] & 1) out[2 * i + shift] = 100;
      if (in[i] & 2) out[2 * i + shift] = 101;`;
    // Each four work-items read the next of the 256 ways to choose four numbers below 4.
    const input = Uint8Array.from({ length: 1024 }, (_, i) => ((i >> 2) >> (2 * (i & 3))) & 3);
    const program = await context.buildProgram(kernel('uchar', body), FORCE_OPTIMIZATIONS);
    for (const shift of [0, 3]) {
      const expected = new Uint8Array(2052).fill(7);
      const [source, target] = [input, expected.slice()].map((data) => context.createBuffer({ data }));
      for (const [i, choice] of input.entries()) expected[2 * i + shift] = [7, 100, 101, 101][choice];
      context.queue.run(program.kernel('k'), [source, target, 64, shift], { global: [64, 16] });
      expect(await context.queue.readBuffer(target)).toEqual(expected);
    }
  });
});
