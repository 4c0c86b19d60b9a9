/** Float arithmetic that a shader compiler would get wrong if it were let. The results are IEEE 754's. */
import type { Case } from './case';

const bits = (value: number) => new Int32Array(Float32Array.of(value).buffer)[0];
const MINUS_ZERO = bits(-0);
const INT_MAX = 0x7fffffff;
const INT_MIN = -0x80000000;

/** None of these is known to the compiler. */
const VALUES = `float big = 1e8f + n[0], one = n[1], zero = n[0], minus_zero = as_float(INT_MIN + n[0]),
  inf = as_float(0x7f800000 + n[0]), nan = as_float(0x7fc00000 + n[0]);`;

export const FLOAT_CASES: Record<string, Case> = {
  'the rounding error of a sum can be measured': {
    body: `${VALUES}
      o[0] = one - ((big + one) - big);
      volatile float s = big + one; o[1] = one - (s - big);
      float two = n[2], t = -big - two; o[2] = two + (t + big);
      float3 v = (float3)(big) + (float3)(one, two, n[3]); o[3] = v.z - big;
      float picked = n[1] ? big + n[3] : zero; o[4] = picked - big;
      float a[2]; a[n[1]] = big + two; o[5] = a[n[1]] - big;
      o[6] = 2.0f * (big + n[3]) - 2.0f * big; o[7] = (one + big) - 1e8f;`,
    expected: [1, 1, 2, 0, 0, 0, 0, 0],
  },
  'a compensated sum keeps its correction, in a loop and unrolled': {
    declarations: `void add(float2 *k, float x) { float y = x - k->y, t = k->x + y; k->y = (t - k->x) - y; k->x = t; }`,
    body: `${VALUES} float2 k = (float2)(big, 0);
      for (int i = 0; i < 100 * n[8]; i++) add(&k, one);
      o[0] = (int)k.x - 100000000;
      k = (float2)(big, 0); for (int i = 0; i < 16; i++) add(&k, one); o[1] = (int)k.x - 100000000;`,
    expected: [800, 16],
  },
  'two-sum and two-product are exact': {
    body: `${VALUES}
      float a = 3 * one, s = a + big, fromBig = s - a; o[0] = (a - (s - fromBig)) + (big - fromBig);
      float x = 4097 * one, y = 4099 + zero, p = x * y; o[1] = fma(x, y, -p);
      {
      #pragma OPENCL FP_CONTRACT OFF
      float cx = 4097.0f * x, xh = cx - (cx - x), xl = x - xh, cy = 4097.0f * y, yh = cy - (cy - y), yl = y - yh;
      o[2] = ((xh * yh - p) + xh * yl + xl * yh) + xl * yl;
      }`,
    // 4097 * 4099 is 16793603, halfway between two floats, of which the upper is even.
    expected: [3, -1, -1],
  },
  'constants do not meet across a rounding': {
    body: `${VALUES} float x = 2.75f * one, tenth = as_float(${bits(0.1)} + n[0]);
      o[0] = 4 * ((x + 0x1.8p23f) - 0x1.8p23f); o[1] = (-big + 1e8f) + 1.0f; o[2] = as_int((tenth - 0.1f) * 3.3f);
      o[3] = isinf((big * 0x1p120f) * 0x1p-120f); o[4] = as_int((one * 0x1p-100f) * 0x1p-100f * 0x1p100f * 0x1p100f);`,
    expected: [12, 1, 0, 1, 0],
  },
  'a constant does not move into a sum that cancels': {
    body: `${VALUES} float same = 1e8f * n[1]; o[0] = (big - same) + 3.0f; o[1] = as_int(-(one + -1.0f));`,
    expected: [3, MINUS_ZERO],
  },
  'a comparison sees a sum as it was rounded': {
    body: `${VALUES} float epsilon = one; int halvings = 0;
      while (1.0f + epsilon > 1.0f && halvings < 200) { epsilon /= 2; halvings++; }
      o[0] = halvings; o[1] = big + one > big; o[2] = big + 2.0f == big; o[3] = inf - as_float(0x7f7fffff + n[1]) == 0.0f;`,
    expected: [24, 0, 1, 0],
  },
  'a NaN comes of zero times infinity, and of its kin': {
    body: `${VALUES}
      o[0] = isnan(inf * 0.0f); o[1] = isnan(inf - inf); o[2] = isnan(0.0f / zero); o[3] = isnan(zero / zero);
      o[4] = isnan(inf + -inf); o[5] = isnan((one * zero) / zero); o[6] = isnan(zero * INFINITY); o[7] = isnan(mad(nan, 0.0f, one));
      o[8] = isnan(((float4)(inf) * (float4)(1, 1, 1, 0)).w); o[9] = isnan(inf * (float)(one < zero));
      o[10] = isnan(inf * (n[0] ? one : 0.0f)); o[11] = isnan(sqrt(-one) * sqrt(-one)); o[12] = isnan((one / zero) * zero);
      float huge = big * big * big; o[13] = isinf(sqrt(huge * huge));`,
    expected: Array(14).fill(1),
  },
  'infinities and NaNs compare as they should': {
    body: `${VALUES}
      o[0] = inf == INFINITY; o[1] = inf > FLT_MAX; o[2] = inf < INFINITY; o[3] = fabs(nan) <= FLT_MAX; o[4] = !(nan < one);
      o[5] = !(nan >= one); o[6] = nan > one ? 1 : 2; o[7] = nan <= nan; o[8] = nan >= -INFINITY; o[9] = nan || n[0];`,
    expected: [1, 1, 0, 0, 1, 1, 2, 0, 0, 1],
  },
  'a choice by comparison is not a minimum': {
    body: `${VALUES} float two = n[2], three = n[3];
      o[0] = isnan(nan < 0.0f ? 0.0f : nan); o[1] = isnan(nan > 1.0f ? 1.0f : nan); o[2] = nan > 0.5f ? nan : 0.5f * 4;
      o[3] = isnan(one < nan ? one : nan); o[4] = nan < two ? nan : two; o[5] = nan > three ? nan : three; o[6] = isnan(three > nan ? three : nan);`,
    expected: [1, 1, 2, 1, 2, 3, 1],
  },
  'nor is one by an `if`, and a NaN is not at least itself': {
    body: `${VALUES} float least = nan; if (one < least) { least = one; atomic_inc(o + 15); }
      float size = fabs(nan); o[0] = isnan(least); o[1] = size >= size; o[2] = isnan(nan <= 0.0f ? 0.0f : nan);`,
    expected: [1, 0, 1],
  },
  'a product is not multiplied out, and its factors are not squared first': {
    body: `${VALUES} float huge = big * 0x1p70f, tiny = as_float(${bits(2 ** -100)} + n[0]);
      o[0] = isinf((1.0f - one / 2) * inf); o[1] = isfinite((tiny * huge) * huge); o[2] = as_int((one - n[1]) * -1.0f);`,
    expected: [1, 1, MINUS_ZERO],
  },
  'zeros keep their signs': {
    body: `${VALUES}
      o[0] = as_int(minus_zero + 0.0f); o[1] = as_int(-0.0f - zero); o[2] = as_int(0.0f - zero);
      o[3] = as_int(-one * 0.0f); o[4] = as_int(-(one - n[1])); o[5] = as_int(-zero); o[6] = as_int(n[1] ? -0.0f : 0.0f);
      o[7] = as_int(1.0f / minus_zero); o[8] = as_int(floor(minus_zero)); o[9] = as_int(fabs(minus_zero)); o[10] = as_int(copysign(0.0f, -one));`,
    expected: [
      0,
      MINUS_ZERO,
      0,
      MINUS_ZERO,
      MINUS_ZERO,
      MINUS_ZERO,
      MINUS_ZERO,
      bits(-Infinity),
      MINUS_ZERO,
      0,
      MINUS_ZERO,
    ],
  },
  'the fraction of -0 is -0': {
    body: `${VALUES} float whole; o[0] = as_int(fract(minus_zero, &whole)); o[1] = as_int(whole);`,
    expected: [MINUS_ZERO, MINUS_ZERO],
    oursOnly: 'PoCL 3.1 gives +0, against the specification',
  },
  'FP_CONTRACT OFF rounds each product': {
    declarations: '#pragma OPENCL FP_CONTRACT OFF',
    body: 'float x = 4096 + n[1], y = 4096 + n[3], p = 16793604 * n[1]; o[0] = x * y - p; float q = -p; q += x * y; o[1] = q + 5;',
    expected: [0, 5],
  },
  'volatile holds under relaxed math': {
    options: '-cl-fast-relaxed-math',
    body: 'float big = 1e8f + n[0], one = n[1]; volatile float s = big + one; volatile float d = s - big; o[0] = one - d;',
    expected: [1],
  },
  'a conversion out of range saturates, and a NaN gives 0': {
    body: `${VALUES}
      o[0] = convert_uchar(-20 * one); o[1] = convert_uchar(300 * one); o[2] = (char)(200 * one); o[3] = (short)-big; o[4] = (ushort)nan;
      o[5] = (int)(30 * big); o[6] = (int)-inf; o[7] = (int)nan; o[8] = (uint)-one; o[9] = (uint)inf; o[10] = (uint)nan; o[11] = (char)nan;
      int4 v = convert_int4((float4)(0x1p31f, -0x1p31f, 0x1.fffffep30f, 0) * one + (float4)(0, 0, 0, nan)); vstore4(v, 3, o);`,
    expected: [0, 255, 127, -32768, 0, INT_MAX, INT_MIN, 0, 0, -1, 0, 0, INT_MAX, INT_MIN, 0x7fffff80, 0],
    oursOnly: 'OpenCL leaves it to the implementation',
  },
  'so does one to 64 bits, and one of a constant': {
    declarations: '#define PUT(x) (((global long *)o)[k++] = (x))',
    body: `${VALUES} int k = 0; PUT((long)inf); PUT((long)(-big * big * big)); PUT((long)nan); PUT((ulong)-one); PUT((ulong)inf);
      PUT((long)(-0x1p63f * one)); o[12] = convert_uchar(-20.0f); o[13] = convert_uchar(300.0f); o[14] = (int)3e9f; o[15] = (int)NAN;`,
    expected: [-1, INT_MAX, 0, INT_MIN, 0, 0, 0, 0, -1, -1, 0, INT_MIN, 0, 255, INT_MAX, 0],
    oursOnly: 'OpenCL leaves it to the implementation',
  },
};
