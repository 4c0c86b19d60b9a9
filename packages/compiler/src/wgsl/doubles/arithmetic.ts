/**
 * Sums, products, quotients and roots of doubles in WGSL, each rounded once to nearest even, as IEEE 754 has them.
 *
 * Every result is decided by integer arithmetic. Floats only guess the digits of a quotient or a root, and the guess is
 * then put right by its exact remainder. Each function has one `return` and no loop, because drivers inline them all.
 */

import { INFINITE_EXPONENT, INFINITY_HIGH, NAN, NAN_EXPONENT, SIGN } from './format';

export const ARITHMETIC: readonly string[] = [
  // The significand of a size, with its leading bit at 61. A subnormal has the exponent 1, and no leading bit.
  `fn cl_f64_addend(size: vec2u, exponent: u32) -> vec2u {
  let high = size.y - ((exponent - 1u) << 20u);
  return vec2u(size.x << 9u, (high << 9u) | (size.x >> 23u));
}`,

  // A NaN's bits are larger than any number's, so `larger` is a NaN if either operand is.
  `fn cl_f64_add(x: vec2u, y: vec2u) -> vec2u {
  let swaps = cl_u64_less(cl_f64_abs(x), cl_f64_abs(y));
  let larger = cl_f64_abs(select(x, y, swaps));
  let smaller = cl_f64_abs(select(y, x, swaps));
  let subtracts = (x.y ^ y.y) >= ${SIGN};
  let larger_exponent = max(larger.y >> 20u, 1u);
  let smaller_exponent = max(smaller.y >> 20u, 1u);
  let a = cl_f64_addend(larger, larger_exponent);
  let b = cl_u64_shr_sticky(cl_f64_addend(smaller, smaller_exponent), larger_exponent - smaller_exponent);
  let sum = cl_u64_add(a, select(b, cl_u64_sub(vec2u(), b), subtracts));

  let is_zero = (sum.x | sum.y) == 0u;
  let sign_bit = select(select(x.y, y.y, swaps), x.y & y.y, is_zero) & ${SIGN};
  let shift = min(cl_u64_clz(sum) - 1u, larger_exponent);
  let exponent = select(larger_exponent + 1u - shift, 1u, is_zero);
  var result = cl_f64_pack(sign_bit, exponent, cl_u64_shl(sum, shift));
  if max(exponent, larger_exponent) >= 0x7ffu {
    let is_nan = cl_f64_is_nan(larger) | (subtracts & (smaller_exponent == 0x7ffu));
    result = select(vec2u(0u, sign_bit | ${INFINITY_HIGH}), ${NAN}, is_nan);
  }
  return result;
}`,

  `fn cl_f64_sub(x: vec2u, y: vec2u) -> vec2u {
  return cl_f64_add(x, vec2u(y.x, y.y ^ ${SIGN}));
}`,

  // Whether the factors with these exponents hold a NaN, or are a zero and an infinity.
  `fn cl_f64_product_is_nan(a: i32, b: i32) -> bool {
  return (max(a, b) == ${NAN_EXPONENT}) | (abs(a - b) == 2 * ${INFINITE_EXPONENT});
}`,

  `fn cl_f64_mul(x: vec2u, y: vec2u) -> vec2u {
  let a = cl_f64_unpack(x);
  let b = cl_f64_unpack(y);
  let product = cl_u53_product(a.significand, b.significand);
  let significand = vec2u(product.z | min(product.x | product.y, 1u), product.w);
  let result = cl_f64_normalize_and_round((x.y ^ y.y) & ${SIGN}, a.exponent + b.exponent - 1022, significand);
  return select(result, ${NAN}, cl_f64_product_is_nan(a.exponent, b.exponent));
}`,

  // Both terms are held in 128 bits, with their units at bit 125. The one with the smaller exponent is shifted.
  `fn cl_f64_fma(x: vec2u, y: vec2u, z: vec2u) -> vec2u {
  let a = cl_f64_unpack(x);
  let b = cl_f64_unpack(y);
  let c = cl_f64_unpack(z);
  let product = cl_u53_product(a.significand, b.significand);
  let product_exponent = a.exponent + b.exponent - 1023;
  let product_sign = x.y ^ y.y;
  let addend = vec4u(0u, 0u, cl_u64_shl(c.significand, 9u));

  let swaps = product_exponent < c.exponent;
  let subtracts = (product_sign ^ z.y) >= ${SIGN};
  let shifted = cl_u128_shr_sticky(select(addend, product, swaps), u32(abs(product_exponent - c.exponent)));
  let sum = cl_u128_add(select(product, addend, swaps), select(shifted, cl_u128_negate(shifted), subtracts));
  let is_negative = subtracts & (sum.w >= ${SIGN});
  let size = select(sum, cl_u128_negate(sum), is_negative);

  let shift = cl_u128_clz(size);
  let is_zero = shift == 128u;
  let normal = cl_u128_shl(size, shift & 127u);
  let significand = cl_u64_shr(normal.zw, 1u) | vec2u(min(normal.x | normal.y | (normal.z & 1u), 1u), 0u);
  let exponent = select(max(product_exponent, c.exponent) + 2 - i32(shift), 1, is_zero);
  let sign_bit = select(select(product_sign, z.y, swaps != is_negative), product_sign & z.y, is_zero) & ${SIGN};

  let infinities_cancel = subtracts & (min(max(a.exponent, b.exponent), c.exponent) == ${INFINITE_EXPONENT});
  let is_nan = cl_f64_product_is_nan(a.exponent, b.exponent) | (c.exponent == ${NAN_EXPONENT}) | infinities_cancel;
  return select(cl_f64_round(sign_bit, exponent, significand), ${NAN}, is_nan);
}`,

  // A number below 2^54, over 2^23, as a float.
  `fn cl_u54_estimate(a: vec2u) -> f32 {
  return f32(i32(cl_u64_shr(a, 23u).x));
}`,

  // One step of long division, in base 2^18. `state` is the quotient so far, and a remainder below twice the divisor.
  `fn cl_f64_divide_step(state: vec4u, divisor: vec2u, inverse: f32) -> vec4u {
  let digit = vec2u(u32(cl_u54_estimate(state.zw) * inverse), 0u);
  let quotient = cl_u64_add(cl_u64_shl(state.xy, 18u), digit);
  return vec4u(quotient, cl_u64_sub(cl_u64_shl(state.zw, 18u), cl_u64_mul(divisor, digit)));
}`,

  // `inverse` is 2^18 over the divisor, less one part in 2^20. That outweighs the six ulp that a guess can be off by,
  // so a digit is never too large, and at most 1 too small.
  `fn cl_f64_div(x: vec2u, y: vec2u) -> vec2u {
  let a = cl_f64_unpack(x);
  let b = cl_f64_unpack(y);
  let inverse = 262143.75 / cl_u54_estimate(b.significand);
  var state = cl_f64_divide_step(vec4u(0u, 0u, a.significand), b.significand, inverse);
  state = cl_f64_divide_step(state, b.significand, inverse);
  state = cl_f64_divide_step(state, b.significand, inverse);

  let is_short = !cl_u64_less(state.zw, b.significand);
  let quotient = cl_u64_add(state.xy, vec2u(u32(is_short), 0u));
  let rest = state.zw ^ select(vec2u(), b.significand, is_short);
  let significand = cl_u64_shl(quotient, 8u) | vec2u(min(rest.x | rest.y, 1u), 0u);
  let result = cl_f64_normalize_and_round((x.y ^ y.y) & ${SIGN}, a.exponent - b.exponent + 1023, significand);
  let both_zero_or_infinite = abs(a.exponent + b.exponent) == 2 * ${INFINITE_EXPONENT};
  return select(result, ${NAN}, (max(a.exponent, b.exponent) == ${NAN_EXPONENT}) | both_zero_or_infinite);
}`,

  // One step of Newton's method, which gives `root` so many more bits. It needs only the low 64 bits of `square`,
  // because the two squares differ by less than 2^45. `inverse` is 2^(13 + bits) over the root.
  `fn cl_f64_root_step(root: vec2u, square: vec2u, bits: u32, inverse: f32) -> vec2u {
  let rest = cl_u64_sub(square, cl_u64_mul(root, root));
  let correction = i32(round(f32(i32(cl_u64_shr(rest, 14u).x)) * inverse));
  return cl_u64_add(cl_u64_shl(root, bits), vec2u(vec2i(correction, correction >> 31u)));
}`,

  // `square` is the significand, doubled if the exponent is odd. Its root has 27 whole bits, of which a float guesses
  // about 20. The first step leaves 40 bits within a few units, and the second leaves 54 within less than one.
  `fn cl_f64_sqrt(x: vec2u) -> vec2u {
  let a = cl_f64_unpack(x);
  let square = cl_u64_shl(a.significand, u32(a.exponent + 1) & 1u);
  let estimate = cl_u54_estimate(square) * 0x1p23f;
  let inverse = inverseSqrt(estimate);
  var root = vec2u(u32(estimate * inverse), 0u);
  root = cl_f64_root_step(root, square, 13u, inverse * 0x1p26f);
  root = cl_f64_root_step(root, cl_u64_shl(square, 26u), 14u, inverse * 0x1p14f);

  let rest = cl_u64_sub(cl_u64_shl(square, 54u), cl_u64_mul(root, root));
  let below = cl_u64_sub(root, vec2u(rest.y >> 31u, 0u));
  let significand = cl_u64_shl(below, 9u) | vec2u(min(rest.x | rest.y, 1u), 0u);
  let result = cl_f64_pack(0u, u32(a.exponent + 1023) >> 1u, significand);
  let is_nan = (a.exponent == ${NAN_EXPONENT}) | ((x.y >= ${SIGN}) & !cl_f64_is_zero(x));
  return select(select(result, x, abs(a.exponent) == ${INFINITE_EXPONENT}), ${NAN}, is_nan);
}`,
];
