/** `double` in the places where a program can hold one. The results are IEEE 754's. */
import type { Case } from './case';

/** The words of these doubles, for a kernel that stores them with `PUT`. */
const words = (...values: number[]) => [...new Int32Array(Float64Array.from(values).buffer)];

const DECLARATIONS = `#pragma OPENCL EXTENSION cl_khr_fp64 : enable
  #define PUT(x) (((global double *)o)[put++] = (x))
  #define START int put = 0; double one = n[1];
`;

const doubleCase = (each: Case): Case => ({
  ...each,
  declarations: DECLARATIONS + (each.declarations ?? ''),
  body: `START ${each.body}`,
});

const horner = (x: number) => 0.1 + x * (0.2 + x * (0.3 + x * (0.4 + x * 0.5)));

const down = (x: number, y: number) => 1 / (1 + 2 / (1 + 3 / (1 + x / y)));
const up = (x: number) => 5 / (6 / (7 / (8 / (9 / x))));

/** What one work-item of `SHARED_SITES` computes. */
function stepped(id: number): number {
  let x = 100 + id;
  for (let trip = 0; trip < 3; trip++) {
    const a = down(x, 7);
    const b = up(a);
    const c = down(a, b) + (id === 0 ? 1 : 0);
    if (trip === 1 && id === 1) break;
    x = down(down(up(c), down(x, b)), up(down(c, a)));
  }
  return x;
}

/** The integer statements only make the two functions long enough to stay calls. */
export const SHARED_SITES = doubleCase({
  declarations: `#define PADDED(x) long bits = as_long(x); ${'bits ^= bits >> 63; '.repeat(80)} x = as_double(bits);
    double down(double x, double y) { PADDED(x) return 1 / (1 + 2 / (1 + 3 / (1 + x / y))); }
    double up(double x) { PADDED(x) return 5 / (6 / (7 / (8 / (9 / x)))); }`,
  body: `double x = 100 * one + lid, seven = n[7];
    for (int trip = 0; trip < n[3]; trip++) {
      double a = down(x, seven), b = up(a), c = down(a, b);
      if (lid == 0) { c += 1; atomic_inc(o + 4); }
      if (trip == 1 && lid == 1) break;
      x = down(down(up(c), down(x, b)), up(down(c, a)));
    }
    local double seen[2]; seen[lid] = x; barrier(CLK_LOCAL_MEM_FENCE);
    put = lid; PUT(seen[1 - lid]);`,
  global: 2,
  expected: [...words(stepped(1), stepped(0)), 3],
});

export const DOUBLE_CASES: Record<string, Case> = {
  'doubles lie in structs, arrays, tables and local memory': doubleCase({
    declarations: `typedef struct __attribute__((packed)) { char c; double d; } Packed;
      constant double table[] = {0.1, -0.0, 1e-320, INFINITY};`,
    body: `Packed p[2]; p[n[1]].d = one / 3; PUT(p[n[1]].d);
      for (int k = 0; k < n[4]; k++) PUT(table[k]);
      local double3 shared[2]; shared[n[1]] = one / (double3)(7, 9, 11); barrier(CLK_LOCAL_MEM_FENCE); PUT(shared[1].z);`,
    expected: words(1 / 3, 0.1, -0, 1e-320, Infinity, 1 / 11),
  }),
  'vectors of doubles compute, compare and select by lane': doubleCase({
    body: `double8 v = convert_double8(vload8(0, n)) / 7, w = v > 0.5 ? -v : v * v;
      PUT(w.s3); PUT(w.s4); PUT(dot(v.lo, (double4)(0, 1, 0, 0))); PUT(((double16)(v, w) + 0.1).sf);
      PUT(convert_long8(v * 1e18).s5); PUT(as_double2(as_int4(v.s12).zwxy).x); PUT((v == w).s0);`,
    expected: words((3 / 7) * (3 / 7), -4 / 7, 1 / 7, -0.9, (5 / 7) * 1e18, 2 / 7, -1),
  }),
  'a long function of a vector of doubles gives each lane its own results': doubleCase({
    body: `int3 quotient; double3 rest = remquo(convert_double3(vload3(3, n)), (double3)(4, -3, 2) * one, &quotient);
      PUT(rest.x); PUT(rest.y); PUT(rest.z); PUT(quotient.x); PUT(quotient.y); PUT(quotient.z);
      double16 squares = pow(convert_double16(vload16(0, n)), 2.0); PUT(squares.s3); PUT(squares.sf);`,
    expected: words(1, 1, -1, 2, -3, 6, 9, 225),
    oursOnly: 'a driver may give a few ulp less than 9',
  }),
  'functions that stay calls take and return doubles': doubleCase({
    declarations: `#define GROW(T) T grow_##T(T x, int count) { for (int k = 0; k < count; k++) x += x / 3; \\
        long wide = count; ${'wide ^= wide >> 60; '.repeat(80)} return x + (T)wide; }
      GROW(double) GROW(double2) GROW(double4)`,
    body: 'PUT(grow_double(one, n[1])); PUT(grow_double2((double2)(0, one), n[1]).y); PUT(grow_double4(one, n[1]).w);',
    expected: words(...Array(3).fill(1 + 1 / 3 + 1)),
  }),
  'calls that share a site keep their order and their values, round a branch and an exit': SHARED_SITES,
  "a polynomial is computed in the source's order, also where a part is used again": doubleCase({
    declarations: '#pragma OPENCL FP_CONTRACT OFF',
    body: `double x = one / 7, part = 0.3 + x * (0.4 + x * 0.5); PUT(0.1 + x * (0.2 + x * part)); PUT(part);
      double y = one / 9; PUT(0.1 + y * (0.2 + y * (0.3 + y * (0.4 + y * 0.5))));
      double z = one / 11; PUT(mad(one, one, (((z * x + 0.4) * z + 0.3) * y + 0.2) * z + 0.1));`,
    expected: words(
      horner(1 / 7),
      0.3 + (1 / 7) * (0.4 + (1 / 7) * 0.5),
      horner(1 / 9),
      1 + (((((1 / 11) * (1 / 7) + 0.4) * (1 / 11) + 0.3) * (1 / 9) + 0.2) * (1 / 11) + 0.1),
    ),
  }),
  'a double is rounded once to a half': doubleCase({
    declarations: '#pragma OPENCL EXTENSION cl_khr_fp16 : enable',
    body: `o[0] = as_ushort((half)(one + 0x1p-11 + 0x1p-40)); o[1] = as_ushort((half)(one + 0x1p-11));
      o[2] = as_ushort((half)(one * 0x1.0000000001p-25)); o[3] = 4 * (double)as_half((ushort)(0x3d00 + n[0]));`,
    expected: [0x3c01, 0x3c00, 1, 5],
    oursOnly: 'PoCL 3.1 has no cl_khr_fp16',
  }),
  'fma of constants is rounded once': doubleCase({
    body: 'PUT(fma(0.1, 10.0, -1.0)); PUT(fma(4097.0f, 4099.0f, -16793604.0f));',
    expected: words(2 ** -54, -1),
  }),
};
