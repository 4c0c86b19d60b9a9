/**
 * Kernels with one mistake each, on the line that ends in `// !`, and kernels that only look as if they had one.
 * Lines before a `---` stand outside the kernel.
 */

import type { BuildOptions, CheckReport, Context, KernelArgument } from '@texelcl/runtime';

const ITEMS = 64;
const GROUP = 16;

/**
 * `v` is `in[i]`, which lies between 0 and 1, and `pixel` is four such numbers. `counts` holds 64 zeros. `bytes` holds 1,
 * 2, 3 and so on. Nothing has written `out`, `fresh`, `dst` or `blank`. `zero` is 0.
 */
function sourceOf(text: string): string {
  const [body, outside = ''] = text.split('---\n').reverse();
  return `#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define NEAREST (CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST)
#define LINEAR (CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR)
${outside}
kernel void k(global const float *in, global float *out, global uint *counts, global uchar *bytes, global float *fresh,
    read_only image2d_t src, read_only image2d_t codes, read_only image2d_t blank, write_only image2d_t dst, int zero) {
  int i = get_global_id(0), l = get_local_id(0);
  float v = in[i];
  int2 at = (int2)(i, 0);
  float4 pixel = read_imagef(src, at);
  ${body}
}`;
}

export const faultyLine = (text: string): number =>
  sourceOf(text)
    .split('\n')
    .findIndex((line) => line.endsWith('// !')) + 1;

export async function runMistake(
  context: Context,
  text: string,
  options: BuildOptions,
): Promise<readonly CheckReport[]> {
  const program = await context.buildProgram({ name: 'k.cl', text: sourceOf(text) }, options);
  const fractions = (count: number) => Float32Array.from({ length: count }, (_, index) => ((index + 1) * 0.618034) % 1);
  const counting = (count: number) => Uint8Array.from({ length: count }, (_, index) => index + 1);
  const image = (type: 'FLOAT' | 'UNSIGNED_INT8', data?: ArrayBufferView) =>
    context.createImage({ format: { order: 'RGBA', type }, width: ITEMS, height: 1, data });
  const objects = [
    context.createBuffer({ data: fractions(ITEMS), access: 'read_only' }),
    context.createBuffer({ size: 4 * ITEMS }),
    context.createBuffer({ data: new Uint32Array(ITEMS) }),
    context.createBuffer({ data: counting(4 * ITEMS) }),
    context.createBuffer({ size: 4 * ITEMS }),
    image('FLOAT', fractions(4 * ITEMS)),
    image('UNSIGNED_INT8', counting(4 * ITEMS)),
    image('FLOAT'),
    image('FLOAT'),
  ];
  const args: KernelArgument[] = [...objects, 0];
  const event = context.queue.run(program.kernel('k'), args, { global: ITEMS, local: GROUP });
  await event.done;
  for (const each of [...objects, program]) each.dispose();
  return event.reports;
}

/** By the kind of report that each should get. */
export const MISTAKES: Record<string, string[]> = {
  'uninitialized-variable': [
    `float4 sum;
     for (int n = 0; n < 3; n++) sum += pixel; // !
     write_imagef(dst, at, sum);`,
    `float gain;
     if (v > 0.5f) gain = 2;
     out[i] = v * gain; // !`,
    `float taps[5];
     for (int n = 0; n < 4; n++) taps[n] = v * n;
     out[i] = taps[i % 5]; // !`,
    `typedef struct { float low, high; } Range;
     void widen(Range *range, float v) {
       if (v > range->high) range->high = v; // !
     }
     ---
     Range range; range.low = 0; widen(&range, v); out[i] = range.high;`,
    `float4 color; color.xyz = pixel.xyz;
     write_imagef(dst, at, color); // !`,
    `void find(float v, int *index) { if (v > 0.5f) *index = 1; }
     ---
     int index; find(v, &index);
     out[i] = in[index]; // !`,
    `for (int n = 0; n < 2; n++) {
       float last; if (n == 0) last = v;
       out[i] = last; // !
     }`,
  ],
  'uninitialized-local-memory': [
    `local uint bins[16];
     atomic_inc(bins + (int)(v * 15)); // !
     SYNC; counts[i] = bins[l];`,
    `local float tile[18]; tile[l + 1] = v; SYNC;
     out[i] = tile[l] + tile[l + 2]; // !`,
    `local int most; if (i == 0) most = 0; SYNC;
     atomic_max(&most, l); // !
     SYNC; counts[i] = most;`,
    `local float sums[16]; if (v > 0.3f) sums[l] = v; SYNC;
     float sum = 0;
     for (int n = 0; n < 16; n++) sum += sums[n]; // !
     out[i] = sum;`,
  ],
  'uninitialized-buffer': [
    'out[i] += v; // !',
    'if (fresh[i] > 0) counts[i] = 1; // !',
    'atomic_inc((global int *)fresh); // !',
  ],
  'uninitialized-image': [
    'write_imagef(dst, at, pixel + read_imagef(blank, at)); // !',
    'out[i] = v * read_imagef(blank, LINEAR, (float2)(v, 0.5f)).y; // !',
  ],
  'global-memory-race': [
    'counts[(int)(v * 15)]++; // !',
    'if (i > counts[0]) counts[0] = i; // !',
    'bytes[i] = (bytes[i] + bytes[i + 1]) / 2; // !',
    'out[i / 2] = v; // !',
    `out[i] = v; barrier(CLK_GLOBAL_MEM_FENCE);
     if (i >= 16) fresh[i] = out[i - 16]; // !`,
    `if (i == 0) counts[0] = 0;
     atomic_inc(counts); // !`,
    'bytes[i / 8] ^= 1 << (i % 8); // !',
  ],
  'image-race': ['write_imagef(dst, at / 2, pixel); // !', 'write_imagef(dst, (int2)(v * 8, 0), v); // !'],
  'missing-return': [
    `float gain(float x) { if (x > 0.4f) return 0.5f; } // !
     ---
     out[i] = v * gain(v);`,
    `float4 pick(float4 p, int n) {
       switch (n) { case 0: return p; case 1: return p.zyxw; }
     } // !
     ---
     write_imagef(dst, at, pick(pixel, i % 3));`,
    `int first(global const float *p, float least) {
       for (int n = 0; n < 4; n++) if (p[n] > least) return n;
     } // !
     ---
     out[i] = in[first(in, v)];`,
    `typedef struct { float a, b; } Pair;
     Pair split(float v) { Pair pair = {v, 1 - v}; if (v < 0.9f) return pair; } // !
     ---
     out[i] = split(v).b;`,
  ],
  'argument-outside-domain': [
    'write_imagef(dst, at, native_powr(pixel - 0.3f, 2.0f)); // !',
    'out[i] = native_sqrt(v - 0.5f); // !',
    'out[i] = native_log2(2 * v - 1) > 0 ? 1 : 0; // !',
    'out[i] = half_powr(v - 0.5f, 3.0f); // !',
    'out[i] = clamp(v, 0.8f, pixel.x); // !',
    'out[i] = smoothstep(0.5f, v, pixel.x); // !',
    'counts[i] = mul24(i << 20, 3); // !',
  ],
  'nan-if-fused': [
    'out[i] = sqrt(v * v - v * v) < 0.01f; // !',
    'out[i] = pow(v * v - v * v, 0.5f); // !',
    `float mean = v, square = v * pixel.x / pixel.x * v;
     out[i] = sqrt(square - mean * mean) < 0.01f; // !`,
    `float x = in[i + zero], d = v * x - x * v;
     out[i] = isnan(sqrt(d)); // !`,
    `float4 squares = pixel * pixel;
     write_imagef(dst, at, sqrt(squares - pixel * pixel)); // !`,
    `float spread(float a, float b) {
       return sqrt(a * a - b * b); // !
     }
     ---
     out[i] = spread(v, in[i + zero]);`,
  ],
  'size-t-wraps': [
    `long dx = get_global_id(0) - 32; // !
     out[i] = dx;`,
    `size_t x = get_global_id(0);
     float dx = x - 32; // !
     out[i] = dx;`,
    'out[i] = in[(get_global_id(0) - 1) % 7]; // !',
    `ulong seed = get_global_id(0) * 0x10000001; // !
     counts[i] = seed >> 32;`,
    `int half_way = (get_local_id(0) - get_local_size(0)) / 2; // !
     counts[i] = half_way;`,
    `long widen(size_t n) { return n; } // !
     ---
     out[i] = widen(get_global_id(0) - 32);`,
    `size_t left(void) { return get_global_id(0) - 1; }
     ---
     out[i] = (long)left(); // !`,
  ],
  'conversion-out-of-range': [
    'vstore4(convert_uchar4(pixel * 600.0f - 100.0f), i, bytes); // !',
    'bytes[i] = v * 300; // !',
    'counts[i] = (uint)(v * 10 - 5); // !',
    'counts[i] = convert_int_rte(1 / (v - in[0])); // !',
    'counts[i] = (short)(v * 65535); // !',
  ],
  'local-memory-race': [
    `local float tile[16]; tile[l] = v;
     out[i] = tile[(l + 15) % 16]; // !`,
    `local float tile[16]; tile[l] = v; SYNC;
     for (int n = 8; n > 0; n /= 2) if (l < n) tile[l] += tile[l + n]; // !
     SYNC; out[i] = tile[0];`,
    `local float tile[16]; float sum = 0;
     for (int n = 0; n < 2; n++) { tile[l] = v + n; SYNC; sum += tile[15 - l]; } // !
     out[i] = sum;`,
    `local int count; if (l == 0) count = 0; SYNC;
     count++; // !
     SYNC; counts[i] = count;`,
  ],
  'integer-coordinate-sampler': [
    'write_imagef(dst, at, read_imagef(src, LINEAR, at)); // !',
    'out[i] = read_imagef(src, NEAREST | CLK_NORMALIZED_COORDS_TRUE, at).x; // !',
    'out[i] = read_imagef(src, CLK_ADDRESS_REPEAT | CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_NEAREST, at + 1).x; // !',
    `float4 tap(image2d_t image, sampler_t sampler, int x) { return read_imagef(image, sampler, (int2)(x, 0)); } // !
     ---
     out[i] = tap(src, LINEAR, i).x;`,
  ],
  'linear-integer-read': [
    'counts[i] = read_imageui(codes, LINEAR, (float2)(i, 0.5f)).x; // !',
    'counts[i] = read_imageui(codes, LINEAR | CLK_NORMALIZED_COORDS_TRUE, (float2)(v, 0.5f)).y; // !',
    `constant sampler_t smooth = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
     ---
     for (int n = 0; n < 2; n++) counts[i] += read_imageui(codes, smooth, (float2)(i + n, 0)).x; // !`,
    `uint code(image2d_t image, sampler_t sampler, float x) { return read_imageui(image, sampler, (float2)(x)).x; } // !
     ---
     counts[i] = code(codes, LINEAR, v);`,
  ],
  'misaligned-pointer': [
    'counts[i] = *(global const ushort *)(bytes + 3); // !',
    'write_imagef(dst, at, *(global const float4 *)(in + i % 8)); // !',
    'counts[i] = vload2(0, (global const uint *)(bytes + i)).x; // !',
  ],
  'signed-overflow': [
    'counts[i] = i * 1103515245 + 12345; // !',
    'counts[i] = INT_MAX - 5 + i < 0; // !',
    'out[i] = LONG_MIN + zero - i; // !',
  ],
  'division-by-zero': ['counts[i] = 100 / i; // !', 'out[i] = in[i % zero]; // !'],
  'buffer-out-of-bounds': ['out[i] = in[i + 1]; // !', 'out[i - 1] = v; // !'],
  'local-out-of-bounds': ['local float tile[15]; tile[l] = v; SYNC; out[i] = tile[0]; // !'],
  'constant-out-of-bounds': ['constant float table[4] = {1, 2, 3, 4};\n---\nout[i] = table[l]; // !'],
  'private-out-of-bounds': ['float taps[4] = {v, 1, 2, 3}; out[i] = taps[l]; // !'],
  'array-index-out-of-bounds': [
    `struct { float taps[2], rest[2]; } both = {{v, 1}, {2, 3}};
     out[i] = both.taps[i & 3]; // !`,
  ],
  'buffer-access-forbidden': ['((global float *)in)[i] = 2 * v; // !'],
  'null-pointer': ['out[i] = *(i == 5 ? 0 : in + i); // !'],
  'image-write-outside': ['write_imagef(dst, at + 1, pixel); // !'],
  'barrier-divergence': [
    `local float tile[16]; tile[l] = v;
     if (l < 8) { SYNC; out[i] = 1; } else { SYNC; out[i] = 2; } // !`,
  ],
  'barrier-after-return': [
    `if (l > 8) return;
     SYNC; // !
     out[i] = v;`,
  ],
  'async-copy-divergence': [
    `local float tile[16]; event_t copy = async_work_group_copy(tile, in + l, 16, 0);
     wait_group_events(1, &copy); // !`,
  ],
  'wait-without-copy': ['event_t none = 0; wait_group_events(1, &none); // !'],
  'async-copy-not-awaited': [
    `local float tile[16];
     async_work_group_copy(tile, in, 16, 0); // !`,
  ],
};

export const CORRECT_KERNELS: Record<string, string> = {
  'a vector with a lane that is never set or used': 'float4 c; c.xyz = pixel.xyz; c *= 2; out[i] = c.x + c.z;',
  'a struct that is copied with a member unset': `typedef struct { float a; char c; float b; } S;
    ---
    S s, t; s.a = v; t = s; out[i] = t.a; if (i < 4) ((global S *)fresh)[i] = t;`,
  'a value that is set wherever it is used': 'float g; if (v > 0.5f) g = 2; out[i] = v > 0.5f ? g : 1;',
  'an unset value that a defined operand settles': 'int g; if (v > 0.5f) g = 2; out[i] = (v > 0.5f) & (g > 1);',
  'a copy of a buffer that nothing wrote': 'out[i] = fresh[i];',
  'a copy of an image that nothing wrote': 'write_imagef(dst, at, read_imagef(blank, at));',
  'a halo that is loaded unset and never used':
    'local float t[17]; t[l] = v; SYNC; float next = t[l + 1]; out[i] = l < 15 ? next : v;',
  'bits that are set one field at a time': 'uint w; w &= 0; w |= i; counts[i] = w;',
  'a union that is set through another member':
    'union { uchar b[4]; uint w; } u; for (int n = 0; n < 4; n++) u.b[n] = i; counts[i] = u.w;',
  'a result that comes through a pointer': 'float whole, c; out[i] = fract(v * 9, &whole) + whole + sincos(v, &c) + c;',
  'a missing result that nobody uses': 'int put(global float *p, float v) { *p = v; }\n---\nput(out + i, v);',
  'a flag that many raise': 'if (v > 0.5f) counts[0] = 1;',
  'a histogram of atomics': 'atomic_inc(counts + (int)(v * 15));',
  'a float sum by compare and exchange': `uint old, sum;
    do { old = *(volatile global uint *)counts; sum = as_uint(as_float(old) + v); } while (atomic_cmpxchg(counts, old, sum) != old);`,
  'a list that grows by an atomic': 'out[atomic_inc(counts)] = v;',
  'an exchange through global memory within a group':
    'out[i] = v; barrier(CLK_GLOBAL_MEM_FENCE); fresh[i] = out[i ^ 1];',
  'neighbouring bytes of one word': 'bytes[i] += 1;',
  'a size_t that wraps and is narrowed': 'int dx = get_global_id(0) - 32; out[i] = dx;',
  'a size_t that wraps and fails a bound': 'size_t x = get_global_id(0) - 1; if (x < 64) out[x] = v;',
  'a size_t that wraps and comes back': 'out[i] = in[(get_global_id(0) - 1 + 64) % 64];',
  'a size_t that goes through functions':
    'size_t twice(size_t n) { n *= 2; return n; }\n---\nout[i] = in[twice(get_global_id(0)) / 2] + (long)twice(i);',
  'an unsigned product that wraps': 'counts[i] = i * 1103515245u + 12345;',
  'a conversion that saturates': 'bytes[i] = convert_uchar_sat(v * 600 - 100);',
  'a conversion whose result is thrown away': 'int n = v * 1e12f; counts[i] = v < 1e-3f ? n : 0;',
  'a division that a select guards': 'int4 d = (int4)(i); vstore4(convert_uchar4(d != 0 ? 100 / d : 0), i, bytes);',
  'a root of a difference that is kept from zero': 'out[i] = sqrt(fmax(v * v - v * v, 0));',
  'a root of a difference that is tested': 'float d = v * v - v * v; out[i] = d >= 0 ? sqrt(d) : 0;',
  'a negative base whose power is thrown away': 'out[i] = select(0.0f, native_powr(v - 0.5f, 2.2f), v > 0.5f);',
  'an unaligned vload': 'out[i] = vload4(0, in + i % 8).y;',
  'an asynchronous copy':
    'local float t[16]; event_t e = async_work_group_copy(t, in, 16, 0); wait_group_events(1, &e); out[i] = t[15 - l];',
};
