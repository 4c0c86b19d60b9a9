/** Doubles to and from whole numbers, integers and floats, in WGSL, with the meanings that `ir/nodes.ts` gives. */

import { SIGN } from './format';

export const CONVERSIONS: readonly string[] = [
  // The bits after the binary point, for a size of 1 or more.
  `fn cl_f64_fraction_mask(x: vec2u) -> vec2u {
  return cl_u64_shr(vec2u(0xffffffffu, 0xfffffu), clamp(cl_f64_exponent(x), 1023u, 1075u) - 1023u);
}`,

  // Adds to the fraction and then drops it. A size below 1 becomes 0 or 1 instead.
  `fn cl_f64_whole(x: vec2u, increment: vec2u, small_gives_one: bool) -> vec2u {
  let mask = cl_f64_fraction_mask(x);
  let small = vec2u(0u, (x.y & ${SIGN}) | select(0u, 0x3ff00000u, small_gives_one));
  return select(small, cl_u64_add(x, increment & mask) & ~mask, cl_f64_exponent(x) >= 1023u);
}`,

  `fn cl_f64_trunc(x: vec2u) -> vec2u {
  return cl_f64_whole(x, vec2u(), false);
}`,

  `fn cl_f64_floor(x: vec2u) -> vec2u {
  let grows = (x.y >= ${SIGN}) & !cl_f64_is_zero(x);
  return cl_f64_whole(x, vec2u(select(0u, 0xffffffffu, grows)), grows);
}`,

  `fn cl_f64_ceil(x: vec2u) -> vec2u {
  let grows = !((x.y >= ${SIGN}) | cl_f64_is_zero(x));
  return cl_f64_whole(x, vec2u(select(0u, 0xffffffffu, grows)), grows);
}`,

  // Adds just under a half, or to an odd number a half. Of the number 1, the exponent's last bit stands for the units.
  `fn cl_f64_rint(x: vec2u) -> vec2u {
  let mask = cl_f64_fraction_mask(x);
  let units = x & cl_u64_add(mask, vec2u(1u, 0u));
  let increment = cl_u64_add(cl_u64_shr(mask, 1u), vec2u(min(units.x | units.y, 1u), 0u));
  return cl_f64_whole(x, increment, cl_u64_less(vec2u(0u, 0x3fe00000u), cl_f64_abs(x)));
}`,

  `fn cl_f64_from_u32(n: u32) -> vec2u {
  let shift = countLeadingZeros(n) & 31u;
  let normal = n << shift;
  return vec2u(normal << 21u, select((normal >> 11u) + ((1053u - shift) << 20u), 0u, n == 0u));
}`,

  `fn cl_f64_from_i32(n: i32) -> vec2u {
  let bits = u32(n);
  return cl_f64_from_u32(select(bits, 0u - bits, bits >= ${SIGN})) | vec2u(0u, bits & ${SIGN});
}`,

  `fn cl_f64_from_u64(n: vec2u) -> vec2u {
  let shift = cl_u64_clz(n);
  let normal = cl_u64_shl(n, shift & 63u);
  return cl_f64_pack(0u, select(1086u - shift, 1u, shift == 64u), cl_u64_shr(normal, 1u) | vec2u(normal.x & 1u, 0u));
}`,

  `fn cl_f64_from_i64(n: vec2u) -> vec2u {
  return cl_f64_from_u64(select(n, cl_u64_sub(vec2u(), n), n.y >= ${SIGN})) | vec2u(0u, n.y & ${SIGN});
}`,

  // Truncates, to a size of at most `most_positive` or `most_negative`, and gives the result in two's complement.
  `fn cl_f64_to_32_bits(x: vec2u, most_positive: u32, most_negative: u32) -> u32 {
  let exponent = cl_f64_exponent(x);
  let significand = 0x80000000u | (x.y << 11u) | (x.x >> 21u);
  let whole = select(significand >> ((1054u - exponent) & 31u), 0xffffffffu, exponent > 1054u);
  let size = select(whole, 0u, (1023u > exponent) | cl_f64_is_nan(x));
  return select(min(size, most_positive), 0u - min(size, most_negative), x.y >= ${SIGN});
}`,

  `fn cl_f64_to_64_bits(x: vec2u, most_positive: vec2u, most_negative: vec2u) -> vec2u {
  let exponent = cl_f64_exponent(x);
  let is_negative = x.y >= ${SIGN};
  let most = select(most_positive, most_negative, is_negative);
  let whole = cl_u64_shr(cl_u64_shl(x, 11u) | vec2u(0u, 0x80000000u), (1086u - exponent) & 63u);
  let limited = select(whole, most, (exponent > 1086u) | cl_u64_less(most, whole));
  let size = select(limited, vec2u(), (1023u > exponent) | cl_f64_is_nan(x));
  return select(size, cl_u64_sub(vec2u(), size), is_negative);
}`,

  // A subnormal is shifted until its leading bit stands for the exponent 1. The biases differ by 896.
  `fn cl_f64_from_f32(x: f32) -> vec2u {
  let bits = bitcast<u32>(x);
  let size = bits & 0x7fffffffu;
  let shift = max(countLeadingZeros(size), 8u) - 8u;
  let normal = size << shift;
  let rebias = select(896u - shift, 0x700u, size >= 0x7f800000u);
  return vec2u(normal << 29u, (bits & ${SIGN}) | select((normal >> 3u) + (rebias << 20u), 0u, size == 0u));
}`,

  // As `cl_f64_round`, in one word: the leading bit is at 30, and seven bits are rounded away.
  `fn cl_f64_to_f32(x: vec2u) -> f32 {
  let exponent = i32(cl_f64_exponent(x)) - 896;
  let significand = 0x40000000u | ((x.y & 0xfffffu) << 10u) | (x.x >> 22u);
  let shift = u32(clamp(1 - exponent, 0, 31));
  let dropped = (x.x << 10u) | ((significand << 1u) << (31u - shift));
  let kept = (significand >> shift) | min(dropped, 1u);
  let rounded = (kept + 0x3fu + ((kept >> 7u) & 1u)) >> 7u;
  let size = min(rounded + (u32(clamp(exponent, 1, 255) - 1) << 23u), 0x7f800000u);
  return bitcast<f32>((x.y & ${SIGN}) | select(size, 0x7fc00000u, cl_f64_is_nan(x)));
}`,
];
