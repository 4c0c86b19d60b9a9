import { describeOnDevices, seededRandom } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { PATHS } from './run-fast';

const ITEMS = 24;
const INTEGERS = ['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'long', 'ulong'];
const FLOATS = ['half', 'float', 'double'];
const WIDTHS = ['', '2', '3', '4', '8', '16'];

// `T` is the type, `S` its scalar and `N` its width; `a` and `b` differ between work-items, and `u` does not.
const ANY = [
  'a + b * u',
  'max(a, b) - min(a, u)',
  'a < b ? a : u',
  'convert_T(convert_floatN(b) * 0.25f)',
  '(T)(s) * b',
];
const INTEGER = [
  'a / (b | (S)1) + a % (S)7',
  '(a >> b) ^ (u << a)',
  'add_sat(a, b)',
  'mul_hi(a, b)',
  'clz(a)',
  'convert_T_sat(convert_longN(a) * 3)',
];
const FLOAT = [
  'fmin(a, b) / u',
  'floor(a) + sqrt(fabs(b))',
  'sin(a * b * b)',
  'pow(fabs(a), b / 8)',
  'fmod(a, b)',
  'convert_T(convert_intN_sat_rte(a))',
];

function kernelFor(scalar: string, width: string): string {
  const type = scalar + width;
  const expressions = [...ANY, ...(FLOATS.includes(scalar) ? FLOAT : INTEGER)];
  const text = `kernel void k(global const int *in, global T *out) {
    int i = get_global_id(0);
    T a = convert_T(${width ? 'vloadN(i, in)' : 'in[i]'}) / (S)3, u = (T)((S)in[0]), b = u;
    S s = in[i + 1];
    for (int n = 0; n < (in[i] & 3); n++) b += a;
    ${expressions.map((text, index) => `if (in[i + ${index}] % 5) out[${index * ITEMS} + i] = ${text};`).join('\n')}
  }`;
  const named = text.replaceAll(/(\b|(?<=_))T(\b|(?=_))/g, type).replaceAll(/\bS\b/g, scalar);
  return `#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n${named.replaceAll(/(?<=[a-z])N/g, width)}`;
}

const everyType = [...INTEGERS, ...FLOATS].flatMap((scalar) => WIDTHS.map((width) => [scalar, width]));
// 5 and 6 have no common factor, so every scalar and every width comes up.
const sample = everyType.filter((_, index) => index % 5 === 0);

// The general path is judged by piglit, the math sweeps and the fuzzer. This holds the fast path to it.
describeOnDevices(
  'the fast path',
  (device) => {
    it.each(sample)('gives the bits of the general path for %s%s', async (scalar, width) => {
      const { context } = device;
      const random = seededRandom(5);
      const data = Int32Array.from({ length: 17 * ITEMS }, () => random.int(FLOATS.includes(scalar) ? 1 : 0, 120));
      const results: Uint8Array[] = [];
      for (const [, run] of PATHS) {
        const program = await context.buildProgram(kernelFor(scalar, width));
        const out = context.createBuffer({ size: 11 * ITEMS * 128 });
        await run(context, program.kernel(), [context.createBuffer({ data }), out], { global: ITEMS });
        results.push(await context.queue.readBuffer(out));
      }
      expect(results[0].some(Boolean)).toBe(true);
      expect(results[1].findIndex((byte, at) => byte !== results[0][at])).toBe(-1);
    });
  },
  ['cpu'],
);
