import { analyzeKernel, compileProgram, ScalarPinner } from '@texelcl/compiler';
import { describe, expect, it } from 'vitest';
import { constant } from '../../src/ir/constants';
import { OPERATORS } from '../../src/ir/operators';
import { BOOL, F32, I32 } from '../../src/ir/types';
import { foldOperator } from '../../src/passes/simplify/fold';
import { lower } from './lower';

const EDGE = 'constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;';
const BLUR = `${EDGE} kernel void k(read_only image2d_t src, write_only image2d_t dst, int radius, float gain, int width) {
  int2 p = (int2)(get_global_id(0), get_global_id(1));
  if (p.x >= width) return;
  float4 sum = 0;
  for (int y = -radius; y <= radius; y++) for (int x = -radius; x <= radius; x++) sum += read_imagef(src, edge, p + (int2)(x, y));
  write_imagef(dst, p, sum * gain);
}`;
const int = (value) => ({ kind: 'value', bytes: new Uint8Array(Int32Array.of(value).buffer) });

describe('evaluation', () => {
  it('computes through calls, loops and structs what is known', () => {
    const { text } = lower(`
      typedef struct { int a[3]; } S;
      int total(const S *s) { int t = 0; for (int i = 0; i < 3; i++) t += s->a[i] * (i + 1); return t; }
      kernel void k(global int *o) { S s = {{ 1, 10, 100 }}; o[2] = total(&s); }`);
    expect(text).toBe('write o u32(8) i32(321)');
  });

  it('leaves no branch on a format or a sampler', () => {
    const kernel = lower(BLUR, { args: { 2: int(1) } });
    expect([kernel.count('read', 'src'), kernel.count('loop'), kernel.count('switch'), kernel.count('if')]).toEqual([
      9, 0, 0, 2,
    ]);
  });

  it('keeps a loop whose bound is unknown, or when unrolling is off', () => {
    expect(lower(BLUR).count('loop')).toBe(2);
    expect(lower(BLUR, { args: { 2: int(1) }, disabled: ['unroll'] }).count('loop')).toBe(2);
  });

  it('unrolls nothing for the checker', () => {
    expect(lower(BLUR, { args: { 2: int(1) }, checked: true }).count('loop')).toBe(2);
  });

  it('shares a read only if nothing can write between', () => {
    const source = 'kernel void k(global int *a, global int *b) { b[0] = a[7]; b[1] = a[7]; }';
    expect(lower(source).count('read')).toBe(1);
    expect(lower(source, { args: { 1: { kind: 'buffer', allocation: 0 } } }).count('read')).toBe(2);
  });

  it('keeps the addition of +0, which changes -0, and a loop that never ends', () => {
    expect(lower('kernel void k(global float *o, float x) { *o = x + 0.0f; }').count('add')).toBe(1);
    expect(lower('kernel void k(global int *o) { for (;;) {} }').count('loop')).toBe(1);
  });

  it('keeps a large pure function as a call, and refuses calls that inline without bound', () => {
    expect(
      lower('kernel void k(global float *o) { o[0] = pow(o[1], o[2]) + pow(o[3], o[4]); }').functions.length,
    ).toBeGreaterThan(0);
    const doubling = Array.from({ length: 30 }, (_, n) => `void f${n + 1}(global int *p) { f${n}(p); f${n}(p); }`).join(
      '\n',
    );
    const source = `void f0(global int *p) { *p += 1; } ${doubling} kernel void k(global int *o) { f30(o); }`;
    expect(() => lower(source)).toThrow(/CL_OUT_OF_RESOURCES.*more than 1000000 operations/);
  });
});

describe('memory', () => {
  it('keeps a private array only where it is indexed at run time and holds run-time values', () => {
    const kinds = (table, index) =>
      lower(`kernel void k(global int *o, int i) { int t[3] = { ${table} }; *o = t[${index}]; }`).rootKinds;
    expect(kinds('i, 2, 3', '0')).not.toContain('private');
    expect(kinds('1, 2, 3', 'i')).toEqual(expect.arrayContaining(['data']));
    expect(kinds('i, 2, 3', 'i')).toContain('private');
  });

  it('refuses to keep the addresses of more than 64 MiB of variables', () => {
    const arrays = Array.from({ length: 80 }, (_, n) => `local char a${n}[1 << 20]; o[${n}] = (size_t)a${n};`);
    expect(() => lower(`kernel void k(global uint *o) { ${arrays.join(' ')} }`)).toThrow(
      /CL_OUT_OF_RESOURCES.*'k' keeps the addresses of more than 64 MiB/,
    );
  });

  it('branches on a root only where the kernel chooses it at run time', () => {
    const switches = (start) =>
      lower(
        `kernel void k(global int *a, global int *b, int n) { for (global int *p = ${start}; n > 0; n--) *p++ = n; }`,
      ).count('switch');
    expect([switches('a'), switches('n > 9 ? a : b')]).toEqual([0, 1]);
  });
});

it('reads one element where the arms of a branch read one each', () => {
  const source = `kernel void k(global const float *t, global float *o, int i, int j) {
    float x = *o;
    if (x > 1) x = (x - 1) * t[i] + x * t[i + 1] + x * x * t[i + 2]; else x = (x - 2) * t[j + 4] + x * t[j + 5] + x * x * t[j + 6];
    *o = x;
  }`;
  expect([{}, { disabled: ['fuse-branches'] }].map((variant) => lower(source, variant).count('read', 't'))).toEqual([
    3, 6,
  ]);
});

describe('on the GPU', () => {
  const gpu = (source, variant) => lower(source, variant, 'wgsl');

  it('reads each texel once for four rows of a stencil', () => {
    const merged = gpu(BLUR, { args: { 2: int(2) }, shape: 'wide' });
    expect([merged.itemsPerInvocation, merged.count('read', 'src')]).toEqual([[1, 4, 1], 5 * 8]);
  });

  it.each([
    ['a small launch', BLUR, { args: { 2: int(2) } }],
    ['the optimisation is off', BLUR, { args: { 2: int(2) }, shape: 'wide', disabled: ['merge-work-items'] }],
    [
      'one row may be waiting for another',
      'kernel void k(global int *a, global int *o) { while (atomic_xchg(o, 1)); o[1] += a[0] + a[1] + a[2]; atomic_xchg(o, 0); }',
      { shape: 'wide' },
    ],
  ])('does not merge where %s', (_, source, variant) => {
    expect(gpu(source, variant).itemsPerInvocation).toEqual([1, 1, 1]);
  });

  it('does not read ahead where a trip is costly once 64-bit arithmetic is spelled out', () => {
    const source = `kernel void k(global uint *a, global ulong *o, int h) {
      ulong s = 1;
      for (int y = 0; y < h; y++) for (int i = 0; i < 8; i++) s = s * 6364136223846793005UL + (s >> 29) + a[y];
      o[get_global_id(0)] = s;
    }`;
    expect(gpu(source, { dimensions: 1, shape: 'narrow' }).count('read', 'a')).toBe(1);
  });

  it('reads ahead only in a narrow launch', () => {
    const source = `kernel void k(global float *a, global float *o, int w, int h) {
      float s = 0;
      for (int y = 0; y < h; y++) o[y * w + get_global_id(0)] = s = s * 0.5f + a[y * w + get_global_id(0)];
    }`;
    expect(gpu(source, { dimensions: 1 }).count('read', 'a')).toBe(1);
    expect(gpu(source, { dimensions: 1, shape: 'narrow' }).count('read', 'a')).toBe(32 + 8 + 1);
  });
});

describe('arguments', () => {
  const kernel = compileProgram(BLUR).kernel('k');

  it('finds how images are used, and the scalars that steer all work-items alike', () => {
    const { images, steeringScalars } = analyzeKernel(kernel);
    expect(images[0]).toMatchObject({ written: false, floatCoordinates: false, literalSamplers: [0x12] });
    expect(images[1]).toMatchObject({ written: true, reads: 0 });
    expect(steeringScalars).toEqual([2]);
  });

  it('stops compiling in a scalar that keeps changing', () => {
    const pinner = new ScalarPinner(kernel);
    const choose = (radius, workItems = 1 << 20) => pinner.choose([{}, {}, int(radius), {}, int(9)], workItems);
    expect([choose(1, 64), choose(1000)]).toEqual([[], []]);
    expect([1, 2, 1, 3, 4, 5, 1].map((radius) => choose(radius))).toEqual([[2], [2], [2], [2], [2], [], []]);
  });
});

it.each(Object.entries(OPERATORS))(
  '%s has a value on constants of each type that it takes',
  (op, { on, arity, compares }) => {
    const types = { float: [F32], integer: [I32], bits: [I32], number: [F32, I32], any: [F32, I32] }[on];
    for (const type of types) {
      const operands = [4, 2, 1].slice(0, arity).map((lane) => constant(type, lane));
      expect(foldOperator(op, compares ? BOOL : type, operands).lanes[0]).toSatisfy(Number.isFinite);
    }
  },
);
