/**
 * IEEE 754's binary64 in a `vec2u`, low word first: taking one apart, and rounding a result to one, in WGSL.
 *
 * Exponents keep their bias of 1023. A `sign_bit` is 0 or the top bit of a word. A significand that is yet to be
 * rounded has its leading bit at 62, and so ten bits to round away, of which the last is sticky.
 */

export const SIGN = '0x80000000u';
export const INFINITY_HIGH = '0x7ff00000u';
export const NAN = 'vec2u(0u, 0x7ff80000u)';

/**
 * The exponent that `cl_f64_unpack` gives an infinity. A zero gets its negative, and a NaN twice as much. So a product
 * or quotient with an infinity or a zero overflows or underflows by itself, and only a NaN result needs a test.
 */
export const INFINITE_EXPONENT = 8192;
export const NAN_EXPONENT = 2 * INFINITE_EXPONENT;

export const FORMAT: readonly string[] = [
  `fn cl_f64_abs(x: vec2u) -> vec2u {
  return vec2u(x.x, x.y & 0x7fffffffu);
}`,

  `fn cl_f64_exponent(x: vec2u) -> u32 {
  return (x.y >> 20u) & 0x7ffu;
}`,

  `fn cl_f64_is_zero(x: vec2u) -> bool {
  return (x.x | (x.y << 1u)) == 0u;
}`,

  `fn cl_f64_is_nan(x: vec2u) -> bool {
  return ((x.y & 0x7fffffffu) | min(x.x, 1u)) > ${INFINITY_HIGH};
}`,

  'struct cl_Unpacked { significand: vec2u, exponent: i32 }',

  // The significand's leading bit is at 52, for a subnormal too. A zero has none.
  `fn cl_f64_unpack(x: vec2u) -> cl_Unpacked {
  let field = cl_f64_exponent(x);
  let fraction = vec2u(x.x, x.y & 0xfffffu);
  var significand = vec2u(fraction.x, fraction.y | 0x100000u);
  var exponent = i32(field);
  if field - 1u >= 0x7feu {
    let no_fraction = (fraction.x | fraction.y) == 0u;
    let shift = cl_u64_clz(fraction) - 11u;
    let tiny = select(1 - i32(shift), -${INFINITE_EXPONENT}, no_fraction);
    significand = select(significand, cl_u64_shl(fraction, shift), field == 0u);
    exponent = select(select(${NAN_EXPONENT}, ${INFINITE_EXPONENT}, no_fraction), tiny, field == 0u);
  }
  return cl_Unpacked(significand, exponent);
}`,

  // Rounds to nearest even, for an exponent from 1 up. The leading bit, and a carry beyond it, each add 1 to the
  // exponent's field. So a significand without that bit gives a subnormal, and the largest rounds to infinity.
  `fn cl_f64_pack(sign_bit: u32, exponent: u32, significand: vec2u) -> vec2u {
  let rounded = cl_u64_add(significand, vec2u(0x1ffu + ((significand.x >> 10u) & 1u), 0u));
  return vec2u((rounded.x >> 10u) | (rounded.y << 22u), sign_bit | ((rounded.y >> 10u) + ((exponent - 1u) << 20u)));
}`,

  // The same for any exponent.
  `fn cl_f64_round(sign_bit: u32, any_exponent: i32, any_significand: vec2u) -> vec2u {
  var exponent = any_exponent;
  var significand = any_significand;
  if u32(exponent - 1) >= 0x7feu {
    significand = select(cl_u64_shr_sticky(significand, u32(1 - exponent)), vec2u(0u, 0x40000000u), exponent > 0);
    exponent = clamp(exponent, 1, 0x7ff);
  }
  return cl_f64_pack(sign_bit, u32(exponent), significand);
}`,

  // The same where the leading bit may be at 61, as that of a product or a quotient may.
  `fn cl_f64_normalize_and_round(sign_bit: u32, exponent: i32, significand: vec2u) -> vec2u {
  let shift = 1u - (significand.y >> 30u);
  let normal = vec2u(significand.x << shift, (significand.y << shift) | ((significand.x >> 31u) & shift));
  return cl_f64_round(sign_bit, exponent - i32(shift), normal);
}`,
];
