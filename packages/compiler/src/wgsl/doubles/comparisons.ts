/** Comparisons of doubles, in WGSL. With a NaN each is false, and the two zeros are equal. */

import { SIGN } from './format';

export const COMPARISONS: readonly string[] = [
  `fn cl_f64_are_ordered(x: vec2u, y: vec2u) -> bool {
  return !(cl_f64_is_nan(x) | cl_f64_is_nan(y));
}`,

  // `x < y`, for numbers. Their bits are in the same order unless one is negative, and then in the opposite.
  `fn cl_f64_precedes(x: vec2u, y: vec2u) -> bool {
  let flip = vec2u(select(0u, 0xffffffffu, (x.y | y.y) >= ${SIGN}));
  return cl_u64_less(x ^ flip, y ^ flip) & !cl_f64_is_zero(x | y);
}`,

  `fn cl_f64_eq(x: vec2u, y: vec2u) -> bool {
  return (((x.x == y.x) & (x.y == y.y)) | cl_f64_is_zero(x | y)) & !cl_f64_is_nan(x);
}`,

  `fn cl_f64_lt(x: vec2u, y: vec2u) -> bool {
  return cl_f64_precedes(x, y) & cl_f64_are_ordered(x, y);
}`,

  `fn cl_f64_le(x: vec2u, y: vec2u) -> bool {
  return !cl_f64_precedes(y, x) & cl_f64_are_ordered(x, y);
}`,

  `fn cl_f64_min(x: vec2u, y: vec2u) -> vec2u {
  return select(x, y, cl_f64_lt(y, x));
}`,

  `fn cl_f64_max(x: vec2u, y: vec2u) -> vec2u {
  return select(x, y, cl_f64_lt(x, y));
}`,

  `fn cl_f64_fmin(x: vec2u, y: vec2u) -> vec2u {
  return select(x, y, cl_f64_lt(y, x) | cl_f64_is_nan(x));
}`,

  `fn cl_f64_fmax(x: vec2u, y: vec2u) -> vec2u {
  return select(x, y, cl_f64_lt(x, y) | cl_f64_is_nan(x));
}`,
];
