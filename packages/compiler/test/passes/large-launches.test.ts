// Merging and reading ahead apply only to launches of some size, which other suites seldom make.
import { compileProgram, launchShape } from '@texelcl/compiler';
import { describeOnDevices, seededRandom } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { lower } from './lower';

const [W, H] = [264, 254];
const HEAD = `#define W ${W}\n#define H ${H}\nkernel void k(global const int *a, global int *o, int n)`;
const XY = 'int x = get_global_id(0), y = get_global_id(1), i = y * W + x;';
const everyPixel = (value) => (a, o) => {
  for (let y = 0; y < H; y++) for (let x = 0; x < W; x++) o[y * W + x] = value(a, x, y, y * W + x, o[y * W + x]);
};
const everyColumn = (walk) => (a, o) => {
  for (let x = 0; x < W; x++) walk(a, o, x);
};
const column = (a, x, y) => a[Math.min(Math.max(y, 0), H - 1) * W + x];
const COLUMN = (y) => `a[clamp(${y}, 0, H - 1) * W + x]`;

const CASES = [
  {
    name: 'a stencil whose rows take different branches and leave early',
    body: `${XY} if (y % 7 == 3 || x < 2) return;
      int s = ${COLUMN('y - 1')} + ${COLUMN('y')} + ${COLUMN('y + 1')} + ${COLUMN('y + 2')};
      if (s & 1) { s = s * 3 + n; if (y & 2) o[i] = 5; } else if (y > 100) { s -= x; }
      o[i] += s;`,
    range: { global: [W, H] },
    expected: everyPixel((a, x, y, _, old) => {
      if (y % 7 === 3 || x < 2) return old;
      const s = [-1, 0, 1, 2].reduce((sum, dy) => sum + column(a, x, y + dy), 0);
      return s & 1 ? (y & 2 ? 5 : old) + s * 3 + 1000 : old + (y > 100 ? s - x : s);
    }),
  },
  {
    name: 'a loop that is alike for all rows, under a branch that is not',
    body: `${XY} int s = 7, last;
      if (y & 1) for (int t = 0; t < n / 300; t++) {
        if (t > 0) s += last;
        if ((y + t) & 2) last = ${COLUMN('y - 1')} + ${COLUMN('y')} + ${COLUMN('y + 1')} + t; else if (t == 0) last = 1;
      }
      o[i] = s;`,
    range: { global: [W, H] },
    expected: everyPixel((a, x, y) => {
      let [s, last] = [7, 1];
      for (let t = 0; t < 3 && y & 1; t++) {
        if (t > 0) s += last;
        if ((y + t) & 2) last = column(a, x, y - 1) + column(a, x, y) + column(a, x, y + 1) + t;
      }
      return s;
    }),
  },
  {
    name: 'branches that differ only in what they read',
    body: `${XY} int s = a[i], t = 3;
      if (s & 1) { s = s * a[x] + (a[x + 1] ^ s) - a[x + 2]; } else if (s & 2) { t = s; s = y * a[y + 5] + (a[y + 6] ^ x) - a[y + 7]; }
      else { s = t * a[9 + x] + (a[8 + x] ^ s) - a[y]; }
      o[i] = s + t + ${COLUMN('y - 1')} + ${COLUMN('y + 1')} + ${COLUMN('y + 2')};`,
    range: { global: [W, H] },
    expected: everyPixel((a, x, y, i) => {
      const [s, near] = [a[i], column(a, x, y - 1) + column(a, x, y + 1) + column(a, x, y + 2)];
      if (s & 1) return s * a[x] + (a[x + 1] ^ s) - a[x + 2] + 3 + near;
      return near + (s & 2 ? y * a[y + 5] + (a[y + 6] ^ x) - a[y + 7] + s : 3 * a[9 + x] + (a[8 + x] ^ s) - a[y] + 3);
    }),
  },
  {
    name: 'a light kernel with a global offset',
    body: `${XY} o[i] = a[i] ^ y;`,
    range: { global: [W - 1, H - 3], offset: [1, 2] },
    expected: everyPixel((a, x, y, i, old) => (x < 1 || y < 2 || y === H - 1 ? old : a[i] ^ y)),
  },
  {
    name: 'groups with local bytes and a barrier, in a count that four does not divide',
    body: `${XY} local uchar t[2][8]; int u = get_local_id(0), v = get_local_id(1);
      t[v][u] = a[i];
      barrier(CLK_LOCAL_MEM_FENCE);
      o[i] = t[1 - v][7 - u] + 256 * get_group_id(1) + get_num_groups(1);`,
    range: { global: [W, H], local: [8, 2] },
    expected: everyPixel((a, x, y) => (a[(y ^ 1) * W + (x ^ 7)] & 255) + 256 * (y >> 1) + H / 2),
  },
  {
    name: 'a recursive filter that adds to its output',
    body: 'int x = get_global_id(0), s = 0; for (int y = n - 747; y >= 0; y--) { s = s / 2 + a[y * W + x]; o[y * W + x] += s; }',
    range: { global: [W] },
    expected: everyColumn((a, o, x) => {
      for (let y = H - 1, s = 0; y >= 0; y--) {
        s = Math.trunc(s / 2) + a[y * W + x];
        o[y * W + x] += s;
      }
    }),
  },
  {
    name: 'a loop that reads what an earlier trip wrote',
    body: 'int x = get_global_id(0), back = 1 + x % 20; for (int y = back; y < n - 746; y++) o[y * W + x] = o[(y - back) * W + x] + a[y * W + x];',
    range: { global: [W] },
    expected: everyColumn((a, o, x) => {
      for (let back = 1 + (x % 20), y = back; y < H; y++) o[y * W + x] = o[(y - back) * W + x] + a[y * W + x];
    }),
  },
];

it.each(CASES)('transforms $name', ({ body, range: { global, local } }) => {
  const source = `${HEAD} { ${body} }`;
  const { observesGroup } = compileProgram(source).reflection.kernels[0];
  const variant = { dimensions: global.length, localSize: observesGroup ? [...local, 1] : undefined };
  const shaped = lower(source, { ...variant, shape: launchShape([global[0], global[1] ?? 1, 1]) }, 'wgsl');
  expect(shaped.count('write', 'o')).toBeGreaterThan(lower(source, variant, 'wgsl').count('write', 'o'));
});

describeOnDevices('large launches', (device) => {
  it.each(CASES)('$name', async ({ body, range, expected }) => {
    const { context } = device;
    const random = seededRandom(1);
    const [a, o] = [0, 1].map(() => Int32Array.from(random.bytes(W * H), (byte) => byte * 5));
    const [input, output] = [a, o].map((data) => context.createBuffer({ data }));
    const program = await context.buildProgram(`${HEAD} { ${body} }`);
    context.queue.run(program.kernel('k'), [input, output, 1000], range);
    const actual = await context.queue.readBuffer(output, { into: new Int32Array(W * H) });
    expected(a, o);
    expect(actual.findIndex((value, index) => value !== o[index])).toBe(-1);
  });
});
