/** Kernels that use what WGSL lacks, or what one of its compilers refuses. */
import type { Case } from './case';
import { DOUBLE_CASES } from './double-cases';
import { FLOAT_CASES } from './float-cases';

const list = <Item>(count: number, item: (index: number) => Item) => Array.from({ length: count }, (_, k) => item(k));
const UNDEFINED = 'OpenCL leaves it undefined';
const SYNC = 'barrier(CLK_LOCAL_MEM_FENCE);';

const BARRIERS: Record<string, Case> = {
  'a barrier that is uniform only at run time': {
    body: `local int go, v[2]; if (lid == 0) go = 1; ${SYNC}
      if (go) { v[lid] = 5 + lid; ${SYNC} o[lid] = v[1 - lid]; }`,
    global: 2,
    expected: [6, 5],
  },
  'a barrier in a helper, in a loop bounded by local memory': {
    declarations: `int rotate_left(local int *v, int x) {
      int i = get_local_id(0); v[i] = x; ${SYNC} x = v[(i + 1) % 4]; ${SYNC} return x; }`,
    body: `local int rounds, v[4]; if (lid == 0) rounds = n[get_group_id(0) + 1]; ${SYNC}
      int x = lid; for (int r = 0; r < rounds; r++) x = rotate_left(v, x); o[id] = x;`,
    global: 8,
    local: 4,
    expected: [1, 2, 3, 0, 2, 3, 0, 1],
  },
  'a loop that runs until no work-item changes anything': {
    body: `local int changed, v[8]; v[lid] = lid == 5 ? 9 : 0;
      do { ${SYNC} if (lid == 0) changed = 0; int best = max(v[max(lid - 1, 0)], v[min(lid + 1, 7)]) - 1; ${SYNC}
        if (best > v[lid]) { v[lid] = best; changed = 1; } ${SYNC} } while (changed);
      o[id] = v[lid];`,
    global: 8,
    expected: [4, 5, 6, 7, 8, 9, 8, 7],
  },
  'work-items take different ways through an iteration after its barrier': {
    body: `int sum = 0; for (int r = 0; r < n[3]; r++) { ${SYNC} if (r == lid) continue; sum += 1 << r; } o[id] = sum;`,
    global: 4,
    expected: [6, 5, 3, 7],
  },
  'a barrier that nobody reaches, in a branch that diverges': {
    body: `if (lid & 1) { o[id] = 1; if (n[0]) ${SYNC} o[id] += 2; } else o[id] = 7;`,
    global: 4,
    expected: [7, 3, 7, 3],
  },
  'work-items go round a goto unevenly, before a barrier and between the barriers of a goto loop': {
    declarations: `void meet(void) { ${SYNC} }`,
    body: `local int v[4]; int x = 0, rounds = 0; first: if (++x <= lid) goto first;
      round: v[lid] = x; meet(); x = v[3 - lid]; int k = 0; inner: x += 10; if (k++ < lid) goto inner;
      ${SYNC} if (++rounds < n[2]) goto round; o[id] = x;`,
    global: 4,
    expected: [51, 52, 53, 54],
  },
  'a barrier orders global memory': {
    body: 'o[id] = 10 + id; barrier(CLK_GLOBAL_MEM_FENCE); o[4 + id] = o[3 - id];',
    global: 4,
    expected: [10, 11, 12, 13, 13, 12, 11, 10],
  },
  'work-items that have returned count as present, the first of the group too': {
    body: `local int rounds, v[4]; if (lid == 0 || id >= 7) return; if (lid == 1) rounds = n[2]; v[lid] = id; ${SYNC}
      for (int r = 0; r < rounds; r++) { int x = v[lid - 1]; ${SYNC} v[lid] += x; ${SYNC} } o[id] = v[lid];`,
    global: 8,
    local: 4,
    expected: [0, 1, 4, 8, 0, 5, 16, 0],
    oursOnly: UNDEFINED,
  },
  'a loop ends when all its work-items have returned, one by one': {
    body: `for (int r = 0; ; r++) { if (r == lid) return; ${SYNC} o[id] += 10; }`,
    global: 4,
    expected: [0, 10, 20, 30],
    oursOnly: UNDEFINED,
  },
  'a group that has returned skips a loop that would not end': {
    body: `if (id >= n[2]) return; for (int r = n[get_group_id(0)] & 1; r != 4; r += 2) { ${SYNC} o[id] += 1; }`,
    global: 4,
    local: 2,
    expected: [2, 2, 0, 0],
  },
};

const MEMORY: Record<string, Case> = {
  'atomics mix with plain accesses, signed and unsigned': {
    body: `if (id == 0) { o[1] = 5; o[2] = 5; o[3] = 5; } barrier(CLK_GLOBAL_MEM_FENCE);
      atomic_add(o, id); atomic_min(o + 1, -id); atomic_max((global uint *)o + 2, (uint)-id); atomic_sub(o + 3, 2);
      atomic_xchg((global float *)o + 4, 1.0f); barrier(CLK_GLOBAL_MEM_FENCE); if (id == 0) o[5] = o[0] + o[1];`,
    global: 8,
    expected: [28, -7, -1, -11, 0x3f800000, 21],
  },
  'a float is summed by compare-and-exchange': {
    body: `union { uint u; float f; } seen, next; volatile global float *sum = (global float *)o;
      do { seen.f = *sum; next.f = seen.f + 0.5f; } while (atomic_cmpxchg((volatile global uint *)sum, seen.u, next.u) != seen.u);`,
    global: 64,
    local: 16,
    expected: [0x42000000],
  },
  'neighbouring bytes and shorts all arrive, in global and local memory': {
    body: `local uchar bytes[8]; bytes[lid] = 0xff; bytes[lid] = lid + 1; ${SYNC}
      ((global uchar *)o)[id] = bytes[7 - lid]; ((global short *)o)[4 + id] = -id;`,
    global: 8,
    expected: [0x05060708, 0x01020304, -0x10000, -0x20002, -0x40004, -0x60006],
  },
  'neighbouring lanes of one vector all arrive': {
    body: `global int4 *v = (global int4 *)o; if (id == 0) v[1] = 9;
      if (id == 0) v->x = 1; else if (id == 1) v->y = 2; else if (id == 2) v->zw = (int2)(3, 4);`,
    global: 4,
    expected: [1, 2, 3, 4, 9, 9, 9, 9],
  },
  'one buffer is read as vectors, words, bytes and longs': {
    body: `int4 v = ((global const int4 *)n)[n[1]]; o[0] = v.z; o[1] = n[n[7]]; o[2] = n[4 * n[2] + 1];
      o[3] = vload3(n[1], n).z; o[4] = ((global const uchar *)n)[n[12]]; o[5] = ((global const long *)n)[n[3]] >> 32;`,
    expected: [6, 7, 9, 5, 3, 7],
  },
  'a packed struct is written and read across words': {
    declarations: 'typedef struct __attribute__((packed)) { char c; int i; long l; } P;',
    body: 'global P *p = (global P *)o; p->c = 1; p->i = 0x05040302 * n[1]; p->l = -n[2]; o[4] = p->i; o[5] = p->l;',
    expected: [0x04030201, -0x1fb, -1, 0xff, 0x05040302, -2],
  },
  'a copy keeps the bits of NaNs and subnormals': {
    body: `o[0] = 0x7f800001 * n[1]; o[1] = n[1]; o[2] = -n[1]; o[3] = 0x80000000 * n[1]; barrier(CLK_GLOBAL_MEM_FENCE);
      global float4 *f = (global float4 *)o; f[n[1]] = f[n[0]];`,
    expected: [0x7f800001, 1, -1, -0x80000000, 0x7f800001, 1, -1, -0x80000000],
  },
  'a pointer may stand before its buffer': {
    body: 'global const int *p = n; for (int i = 0; i < n[3]; i++) p -= n[2]; o[0] = p[n[9]]; o[1] = (n - 100)[n[5] + 100];',
    expected: [3, 5],
  },
  'an index may be the difference of two large numbers': {
    body: `uint key = n[3] + 0x3f800000u * n[1]; o[0] = n[key - 0x3f800000u];
      o[1] = n[n[5] + 0x40000000 * n[1] - 0x40000000]; o[2] = n[(0xcccccccdu * n[7]) * 5];`,
    expected: [3, 5, 7],
  },
  'an offset wraps at 32 bits, whatever its terms': {
    body: `global const uchar *bytes = (global const uchar *)n; uint far = 0x40000000u * n[1] + 3;
      o[0] = bytes[4u * far]; o[1] = *(global const int *)(bytes + 4u * far + n[8]); o[2] = bytes[8u * far + n[4]];
      int4 v = ((global const int4 *)n)[n[0]]; o[3] = v.y + n[4u * far + 1]; ((global uchar *)o)[4u * far + 4] = 9;`,
    expected: [3, 5, 7, 14, 9],
  },
  'a store or an atomic outside its array is dropped': {
    body: `int a[2] = {1, 2}; local int c[2]; c[0] = 3; c[1] = 4; a[n[0]] += n[0];
      a[n[2]] = 9; c[n[3]] = 9; c[-n[1]] = 9; o[0] = a[n[1]]; o[1] = c[n[1]] + c[n[0]];
      o[16 * n[1]] = 9; o[-n[1]] = 9; ((global uchar *)o)[64 + n[3]] = 9; o[2] = atomic_add(o + 20 * n[1], 5);
      vstore4((int4)(5, 6, 7, 8), 0, o + n[14]); vstore2((int2)(9, 2), 0, o - n[1]);`,
    expected: [2, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 6],
    oursOnly: UNDEFINED,
  },
  'a vector that straddles either end of its array stores the lanes inside': {
    body: 'vstore4((int4)(1, 2, 3, 4), 0, o - n[2]); vstore3((int3)(5, 6, 7), 0, o + n[15]);',
    expected: [3, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5],
    oursOnly: UNDEFINED,
  },
  'a constant index is outside its array only on a trip that is not taken': {
    body: `int a[4]; for (int k = 0; k < 4; k++) a[k] = n[k]; a[n[4] & 3] = 7;
      for (int k = 0; k < 8; k++) if (k < n[4]) o[k] = a[k];
      for (int k = 0; k < 2; k++) if (k >= n[1]) o[4] = n[6] / k + ((int2)(n[9]) / (int2)(n[3], k)).x;`,
    expected: [7, 1, 2, 3, 9],
  },
  'constant tables of any size, with infinities': {
    declarations: `constant ushort big[3000] = {[2999] = 7, [5] = 6}; constant float other[200] = {[150] = 2};
      constant float odd[] = {INFINITY, 1.5f, -0.0f};`,
    body: 'o[0] = big[2998 + n[1]]; o[1] = big[n[5]]; o[2] = other[n[15] * 10]; o[3] = as_int(odd[n[0]]); o[4] = as_int(odd[n[2]]);',
    expected: [7, 6, 2, 0x7f800000, -0x80000000],
  },
  'a private array beyond the 8 KiB that WGSL promises': {
    body: 'int a[2500]; for (int i = 0; i < 2500 * n[1]; i++) a[i] = i; o[0] = a[2490 + n[9]];',
    expected: [2499],
  },
  'a function that stays a call keeps pointers in an array, beside a variable of the program': {
    options: '-cl-std=CL2.0',
    declarations: `global int calls = 40;
      int pick(int which) {
        int a = 5, b = 7, *both[2] = {&a, &b}; ${'which ^= which >> 20; '.repeat(80)} return *both[which & 1]; }`,
    body: 'o[0] = pick(n[1]) + pick(n[2]) + calls;',
    expected: [52],
    oursOnly: 'PoCL 3.1 has no variables at program scope',
  },
  'an access outside an array reaches no other': {
    body: `int a[2] = {1, 2}, b[2] = {3, 4}; local int c[2], d[2]; d[0] = 5; d[1] = 6; b[n[0]] += n[0];
      a[n[2]] = 9; a[7] = 9; c[n[3]] = 9; c[2] = 9; o[0] = b[n[0]] + b[n[1]]; o[1] = d[n[0]] + d[n[1]]; o[2] = (a[n[0]] + c[5]) * n[0];`,
    expected: [7, 11, 0],
    oursOnly: UNDEFINED,
  },
};

const NUMBERS: Record<string, Case> = {
  '64-bit arithmetic carries, divides and converts': {
    declarations: '#define PUT(x) (((global long *)o)[k++] = (x))',
    body: `int k = 0; long big = 0x123456789abcdefL * n[1]; PUT(0xffffffffUL + n[1]); PUT(big * -n[3]); PUT(-big / 0x100000001L);
      PUT(big % 1000); PUT(-big >> n[9] * 4); PUT(as_uint((float)(0x8000008000000001UL * n[1]))); PUT((long)(-0x1.8p40f * n[1]));`,
    expected: [0, 1, 0x62fc9633, -0x369d037, -0x1234567, -1, 895, 0, -0x123457, -1, 0x5f000001, 0, 0, -0x180],
  },
  'halves round to nearest even, and keep subnormals and infinities': {
    declarations: '#pragma OPENCL EXTENSION cl_khr_fp16 : enable',
    body: `half one = n[1]; o[0] = as_ushort((half)(2049.0f * n[1])); o[1] = as_ushort((half)(2051.0f * n[1]));
      o[2] = as_ushort(one * (half)0x1p-24f); o[3] = as_ushort((half)65504.0f * (one + one)); o[4] = (one + (half)0x1p-11f) == one;
      o[5] = as_int((float)as_half((ushort)n[1])); o[6] = as_ushort(-one); o[7] = as_ushort(((half8)(one) * (half)3.0f).s6);`,
    expected: [0x6800, 0x6802, 1, 0x7c00, 1, 0x33800000, 0xbc00, 0x4200],
    oursOnly: 'PoCL has no cl_khr_fp16',
  },
  'NaN compares unequal, and fmin and fmax drop it': {
    body: `float nan = as_float(0x7fc00000 * n[1]), two = n[2]; o[0] = nan != nan; o[1] = nan == nan; o[2] = nan != two;
      o[3] = fmin(nan, two); o[4] = fmax(two, nan); o[5] = fmax(nan, 3.0f); o[6] = fmin(two, NAN); o[7] = two != two;`,
    expected: [1, 0, 1, 2, 2, 3, 2, 0],
  },
  'constants that WGSL has no literal for': {
    body: `global float *f = (global float *)o; f[0] = INFINITY; f[1] = n[1] ? -INFINITY : 0; f[2] = FLT_MAX; f[3] = -0.0f;
      f[4] = 0x1p-149f; f[5] = as_float(0x7fc00123); f[6] = FLT_MAX * 2; o[7] = INT_MIN; o[8] = n[1] + INT_MIN; f[9] = n[1] / 0.0f;`,
    expected: [
      0x7f800000, -0x800000, 0x7f7fffff, -0x80000000, 1, 0x7fc00123, 0x7f800000, -0x80000000, -0x7fffffff, 0x7f800000,
    ],
  },
  'division by a constant zero, and a shift too far, still compile': {
    body: 'if (n[0]) { o[1] = n[1] / 0; o[2] = ((int2)(n[1]) % (int2)(1, 0)).y; o[3] = INT_MIN / -1; for (;;) o[4] = 1; } o[0] = n[1] << 35;',
    expected: [8],
  },
  'loops count in steps of any size, up to the largest integer': {
    body: `for (int i = INT_MAX - 2; i <= INT_MAX * n[1]; i++) { o[0]++; if (i == INT_MAX) break; }
      for (uint i = 0; i <= n[3]; i++) o[1]++; for (int i = n[2]; i >= -n[2]; i--) o[2]++;
      for (int i = -n[7]; i < n[3]; i += 5) o[3]++; for (int i = n[9]; n[0] <= i; i -= 3) o[4]++; int k = n[5];
      for (; k < n[2]; k++) o[5]++; for (; k > -n[1]; k -= 4) o[6]++; o[7] = k; for (uint i = n[3]; i < n[9]; i -= 2) o[8]++;`,
    expected: [3, 4, 5, 2, 4, 0, 2, -3, 2],
  },
};

const SHAPES: Record<string, Case> = {
  "names that are WGSL's, or the emitter's own": {
    declarations: `constant int array[] = {1, 2}; constant int cl_vote[] = {3, 4}; constant int vec4f[] = {5, 6};`,
    body: `local int workgroup[2], launch[2], bitcast[2], _[2]; int fn = 0, __x = 0, t1 = 0, i32 = 0, local_id = 0, textureLoad = 0;
      for (int loop = 0; loop < n[2]; loop++) { fn += array[loop]; __x += cl_vote[loop]; t1 += vec4f[loop]; i32++; local_id--; textureLoad += 2;
        workgroup[loop] = launch[loop] = bitcast[loop] = _[loop] = loop; }
      o[0] = fn; o[1] = __x; o[2] = t1; o[3] = i32 + local_id + textureLoad; o[4] = workgroup[n[1]] + launch[n[1]] + bitcast[n[1]] + _[n[1]];`,
    expected: [3, 7, 11, 4, 4],
  },
  "names that are naga's": {
    body: `int u64 = 0, i64 = 0, f16 = 0, f64 = 0, mat2x2f = 0, ptr = 0, arrayLength = 0, all = 0, i16 = 0, ray_query = 0;
      for (int k = 0; k < n[2]; k++) { u64++; i64 += u64; f16 += i64; f64 += f16; mat2x2f += f64; ptr += mat2x2f;
        arrayLength += ptr; all += arrayLength; i16 += all; ray_query += i16; }
      o[n[0]] = ray_query;`,
    expected: [11],
  },
  'comparisons among arguments are not read as a template list': {
    body: 'int a = n[1], b = n[2]; bool x = a < b, y = b > a; o[0] = n[3] > a ? (a < b) : (a > b); o[1] = x == y; o[2] = (a << b) > (b >> a);',
    expected: [1, 1, 1],
  },
  'a chain of 200 else ifs': {
    body: `int x = n[15] * id; ${list(200, (k) => `if (x == ${k}) o[id] = n[${k % 16}] + ${k}; else `).join('')} o[id] = -1;`,
    global: 16,
    expected: list(16, (id) => (15 * id < 200 ? 15 * id + ((15 * id) % 16) : -1)),
  },
  'a switch whose 120 cases fall through, in a loop that it can leave': {
    body: `for (int r = 0; r < n[3]; r++) { switch (n[10] * id + r) {
      ${list(120, (k) => `case ${k}: o[id]++; ${k === 50 ? 'continue;' : k === 100 ? 'goto done;' : ''}`).join('\n')} } } done:;`,
    global: 12,
    expected: [150, 120, 90, 60, 30, 1 + 50, 41, 31, 21, 11, 1, 27],
  },
  'a barrier under 60 conditions': {
    body: `local int v[2]; ${list(60, (k) => `if (n[${1 + (k % 15)}] + ${k}) { o[id]++;`).join(' ')}
      v[lid] = lid; ${SYNC} o[id] += v[1 - lid]; ${list(60, () => 'o[id] ^= n[0]; }').join('')}`,
    global: 2,
    expected: [61, 60],
    oursOnly: 'it is about the depth that WGSL allows',
  },
};

export const CASES = { ...BARRIERS, ...MEMORY, ...NUMBERS, ...FLOAT_CASES, ...SHAPES, ...DOUBLE_CASES };
