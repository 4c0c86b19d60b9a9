/**
 * Programs that once gave a wrong result, hung or were refused, whichever stage was at fault. Each must leave the same
 * words in `o` on every device. `o` starts as zeros, so `o[63]` is a zero that no compiler can see.
 */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BuildOptions, Context } from '@texelcl/runtime';

export interface Fault {
  readonly source: string;
  /** The kernel's arguments after `o`. */
  readonly scalars?: readonly number[];
  readonly range?: { readonly global: number; readonly local?: number };
  readonly build?: BuildOptions;
  /** Files by path, in a new folder for which `FOLDER` stands in the build options. */
  readonly files?: Readonly<Record<string, string>>;
  /** The first words of `o`. */
  readonly expected: readonly number[];
}

const MINUS_ZERO = -0x80000000;
const list = <Item>(count: number, item: (index: number) => Item) => Array.from({ length: count }, (_, k) => item(k));

/** `exit` leaves the loop or skips to its end. */
const storesAfter = (exit: string): Fault => ({
  source: `kernel void k(global int *o) {
    int i = get_global_id(0), t[2];
    for (int once = 0; once < 1; once++) { t[0] = 1; t[1] = 2; if (i < 2) ${exit}; t[0] = 10; t[1] = 20; }
    done: o[i] = t[i & 1]; }`,
  range: { global: 4 },
  expected: [1, 2, 10, 20],
});

const WRONG_RESULTS: Record<string, Fault> = {
  'constant stores after a return': {
    source: `void weights(int *t, int strong) { t[0] = 1; t[1] = 2; if (!strong) return; t[0] = 10; t[1] = 20; }
      kernel void k(global int *o) { int i = get_global_id(0), t[81]; weights(t, i >= 2); o[i] = t[i & 1]; }`,
    range: { global: 4 },
    expected: [1, 2, 10, 20],
  },
  'constant stores after a break': storesAfter('break'),
  'constant stores after a continue': storesAfter('continue'),
  'constant stores after a goto': storesAfter('goto done'),

  "a call that must not run ahead of its loop's test": {
    source: `int steps(int n) {
        int c = 0; while (n != 1) { n = n & 1 ? 3 * n + 1 : n / 2; c++; } return (int)(pow((float)c, 0.9f) + 0.5f) & 31; }
      kernel void k(global int *hist, int n) { for (int j = n; j > 0; j--) hist[32 * get_global_id(0) + steps(j)] += 1; }`,
    scalars: [5],
    range: { global: 256 },
    // 1 to 5 take 0, 1, 7, 2 and 5 steps, whose powers round to 0, 1, 6, 2 and 4.
    expected: list(32 * 256, (index) => Number([0, 1, 6, 2, 4].includes(index % 32))),
  },

  'float identities that hold only for real numbers': {
    source: `kernel void k(global int *o) {
      float a = 1e8f + o[63], b = 1 + o[63], inf = as_float(0x7f800000 + o[63]);
      o[0] = b - ((a + b) - a);
      volatile float s = a + b; o[1] = b - (s - a);
      o[2] = isnan(inf * 0.0f); }`,
    expected: [1, 1, 1],
  },
  'NaNs and signs of zero that algebra loses': {
    source: `kernel void k(global int *o) {
      float zero = o[63], minus_zero = as_float(INT_MIN + o[63]), inf = as_float(0x7f800000 + o[63]), whole;
      o[0] = isnan(inf - inf); o[1] = isnan(0.0f / zero);
      o[2] = as_int(minus_zero + 0.0f); o[3] = as_int(-0.0f + 0.0f);
      o[4] = as_int(fract(minus_zero, &whole)); o[5] = as_int(fract(-0.0f, &whole)); }`,
    expected: [1, 1, 0, 0, MINUS_ZERO, MINUS_ZERO],
  },

  'a conversion out of range': {
    source: `kernel void k(global int *o, float x) {
      o[0] = convert_uchar(x); o[1] = convert_uchar(-20.0f); o[2] = convert_uchar(-15 * x); o[3] = convert_int(x * 1e9f); }`,
    scalars: [-20],
    expected: [0, 0, 255, -0x80000000],
  },

  'an async copy of a 3-vector': {
    source: `kernel void k(global int *o) {
      local uchar4 from; from = (uchar4)(1, 2, 3, 4); barrier(CLK_LOCAL_MEM_FENCE);
      event_t copied = async_work_group_copy((global uchar3 *)o, (local uchar3 *)&from, 1, 0);
      wait_group_events(1, &copied); }`,
    expected: [0x04030201],
  },
};

/** Only their results are held here. How long they take to compile is for the benchmarks. */
const SLOW_TO_COMPILE: Record<string, Fault> = {
  '40 conditional barriers': {
    source: `kernel void k(global uint *o, int a) {
      local uint t[2]; uint l = get_local_id(0), s = 0; t[l] = l + 1;
      ${list(40, (K) => `if (a > ${K}) { s += t[l]; t[l] = s; barrier(CLK_LOCAL_MEM_FENCE); }`).join('\n')}
      o[l] = s; }`,
    scalars: [21],
    range: { global: 2, local: 2 },
    // The first sets `s` to l + 1, and each later one doubles it.
    expected: [2 ** 20, 2 ** 21],
  },
  'a loop round an inner loop of 64-bit arithmetic': {
    source: `kernel void k(global int *o, int n) {
      ulong sum = 0;
      for (int j = 0; j < n + o[63]; j++) { ulong x = o[32 + j] + 1; for (int r = 0; r < 21; r++) x = 3 * x + j; sum += x; }
      *(global ulong *)o = sum; }`,
    scalars: [20],
    expected: [...new Int32Array(BigUint64Array.of(20n * 3n ** 21n + (190n * (3n ** 21n - 1n)) / 2n).buffer)],
  },
  'three 5 x 5 sums of 3 x 3 sums': {
    source: `int inner(global int *p) {
        int s = 0; for (int y = 0; y < 3; y++) for (int x = 0; x < 3; x++) s += p[8 * y + x] + x; return s; }
      int outer(global int *p) {
        int s = 0; for (int y = 0; y < 5; y++) for (int x = 0; x < 5; x++) s += inner(p + 8 * y + x); return s; }
      kernel void k(global int *o) { o[0] = outer(o + 64) + outer(o + 128) + outer(o + 192); }`,
    expected: [3 * 25 * 9],
  },
};

const COMPUTED_INCLUDE = `#define S_(x) #x
  #define S(x) S_(x)
  #include S(NAME.h)
  kernel void k(global int *o) { o[0] = FIVE; }`;

const REFUSED: Record<string, Fault> = {
  'a computed include beside the source': {
    source: COMPUTED_INCLUDE,
    files: { 'five.h': '#define FIVE 5' },
    build: { options: '-D NAME=five' },
    expected: [5],
  },
  'a computed include in a folder whose name has a space': {
    source: COMPUTED_INCLUDE,
    files: { 'a b/five.h': '#define FIVE 5' },
    build: { options: '-D NAME=five -IFOLDER/a\\ b' },
    expected: [5],
  },
  'what every clang-based driver takes': {
    source: `struct S { char c; int i; };
      kernel void k(global int *o) {
        o[0] = __builtin_offsetof(struct S, i); o[1] = __builtin_astype(1.0f, int);
        o[2] = _Generic(1.0f, float: 7, default: 8); o[3] = o[63] ?: 9;
        switch (o[63] + 3) { case 1 ... 5: o[4] = 1; } }`,
    expected: [4, 0x3f800000, 7, 9, 1],
  },
  'a function of doubles that nothing calls': {
    source: 'double spare(double d) { return d * d; } kernel void k(global int *o) { o[0] = 1.5f * (2 + o[63]); }',
    expected: [3],
  },
};

export const FAULTS = { ...WRONG_RESULTS, ...SLOW_TO_COMPILE, ...REFUSED };

/** The words of `o` that the fault has results for. `build` adds to its build options. */
export async function runFault(context: Context, fault: Fault, build: BuildOptions = {}): Promise<number[]> {
  const folder = mkdtempSync(join(tmpdir(), 'texelcl-faults-'));
  try {
    for (const [path, text] of Object.entries(fault.files ?? {})) {
      mkdirSync(join(folder, path, '..'), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const options = `-w ${fault.build?.options?.replace('FOLDER', folder.replaceAll('\\', '/')) ?? ''}`;
    const source = { name: join(folder, 'k.cl'), text: fault.source };
    const program = await context.buildProgram(source, { ...fault.build, options, ...build });
    const words = new Int32Array(Math.max(256, fault.expected.length));
    const o = context.createBuffer({ data: words });
    context.queue.run(program.kernel(), [o, ...(fault.scalars ?? [])], fault.range ?? { global: 1 });
    return [...(await context.queue.readBuffer(o, { into: words }))].slice(0, fault.expected.length);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
