/**
 * Integers of 64 bits in a `vec2u` and of 128 bits in a `vec4u`, low word first, in WGSL.
 *
 * A *sticky* shift to the right sets the result's last bit if any bit that it drops is set. That is all that rounding
 * needs to know of them. A word is shifted by 32 - n in two steps, because a shift by 32 would be one by 0.
 */

export const WIDE_INTEGERS: readonly string[] = [
  `fn cl_u64_add(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}`,

  `fn cl_u64_sub(a: vec2u, b: vec2u) -> vec2u {
  return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}`,

  // The low 64 bits of the product.
  `fn cl_u64_mul(a: vec2u, b: vec2u) -> vec2u {
  return vec2u(a.x * b.x, cl_mul_hi(a.x, b.x) + a.x * b.y + a.y * b.x);
}`,

  `fn cl_u64_less(a: vec2u, b: vec2u) -> bool {
  return select((a.y < b.y), (a.x < b.x), a.y == b.y);
}`,

  `fn cl_u64_clz(a: vec2u) -> u32 {
  let is_short = a.y == 0u;
  return countLeadingZeros(select(a.y, a.x, is_short)) + select(0u, 32u, is_short);
}`,

  // For a count below 64.
  `fn cl_u64_shl(a: vec2u, count: u32) -> vec2u {
  let n = count & 31u;
  let near = vec2u(a.x << n, (a.y << n) | ((a.x >> 1u) >> (31u - n)));
  return select(near, vec2u(0u, near.x), count >= 32u);
}`,

  // For a count below 64.
  `fn cl_u64_shr(a: vec2u, count: u32) -> vec2u {
  let n = count & 31u;
  let near = vec2u((a.x >> n) | ((a.y << 1u) << (31u - n)), a.y >> n);
  return select(near, vec2u(near.y, 0u), count >= 32u);
}`,

  // For any count, where the top bit of `a` is clear.
  `fn cl_u64_shr_sticky(a: vec2u, count: u32) -> vec2u {
  let n = min(count, 63u) & 31u;
  let words = select(vec3u(0u, a), vec3u(a, 0u), count >= 32u);
  let dropped = words.x | ((words.y << 1u) << (31u - n));
  return vec2u((words.y >> n) | ((words.z << 1u) << (31u - n)) | min(dropped, 1u), words.z >> n);
}`,

  `fn cl_u128_add(a: vec4u, b: vec4u) -> vec4u {
  let low = cl_u64_add(a.xy, b.xy);
  let carry = vec2u(u32(cl_u64_less(low, a.xy)), 0u);
  return vec4u(low, cl_u64_add(cl_u64_add(a.zw, b.zw), carry));
}`,

  `fn cl_u128_negate(a: vec4u) -> vec4u {
  let borrow = vec2u(min(a.x | a.y, 1u), 0u);
  return vec4u(cl_u64_sub(vec2u(), a.xy), cl_u64_sub(vec2u(), cl_u64_add(a.zw, borrow)));
}`,

  `fn cl_u128_clz(a: vec4u) -> u32 {
  let is_short = (a.z | a.w) == 0u;
  return cl_u64_clz(select(a.zw, a.xy, is_short)) + select(0u, 64u, is_short);
}`,

  // For a count below 128.
  `fn cl_u128_shl(a: vec4u, count: u32) -> vec4u {
  let by_64 = select(a, vec4u(0u, 0u, a.xy), (count & 64u) != 0u);
  let by_32 = select(by_64, vec4u(0u, by_64.xyz), (count & 32u) != 0u);
  let n = count & 31u;
  return (by_32 << vec4u(n)) | ((vec4u(0u, by_32.xyz) >> vec4u(1u)) >> vec4u(31u - n));
}`,

  // For any count, where the top bit of `a` is clear.
  `fn cl_u128_shr_sticky(a: vec4u, any_count: u32) -> vec4u {
  let count = min(any_count, 127u);
  let by_64 = select(a, vec4u(a.z | min(a.x | a.y, 1u), a.w, 0u, 0u), (count & 64u) != 0u);
  let by_32 = select(by_64, vec4u(by_64.y | min(by_64.x, 1u), by_64.zw, 0u), (count & 32u) != 0u);
  let n = count & 31u;
  let crossing = (by_32 << vec4u(1u)) << vec4u(31u - n);
  return (by_32 >> vec4u(n)) | vec4u(crossing.y | min(crossing.x, 1u), crossing.zw, 0u);
}`,

  // The product of two numbers below 2^53, times 2^21. With digits of 14 bits, no column of the sum overflows a word.
  `fn cl_u53_product(x: vec2u, y: vec2u) -> vec4u {
  let a = vec4u(x.x, x.x >> 14u, (x.x >> 28u) | (x.y << 4u), x.y >> 10u) & vec4u(0x3fffu);
  let b = vec4u(y.x, y.x >> 14u, (y.x >> 28u) | (y.y << 4u), y.y >> 10u) & vec4u(0x3fffu);
  let c0 = a.x * b.x;
  let c1 = (c0 >> 14u) + a.x * b.y + a.y * b.x;
  let c2 = (c1 >> 14u) + a.x * b.z + a.y * b.y + a.z * b.x;
  let c3 = (c2 >> 14u) + a.x * b.w + a.y * b.z + a.z * b.y + a.w * b.x;
  let c4 = (c3 >> 14u) + a.y * b.w + a.z * b.z + a.w * b.y;
  let c5 = (c4 >> 14u) + a.z * b.w + a.w * b.z;
  let c6 = (c5 >> 14u) + a.w * b.w;
  return vec4u(
    c0 << 21u,
    ((c0 & 0x3fffu) >> 11u) | ((c1 & 0x3fffu) << 3u) | ((c2 & 0x3fffu) << 17u) | (c3 << 31u),
    ((c3 & 0x3fffu) >> 1u) | ((c4 & 0x3fffu) << 13u) | (c5 << 27u),
    ((c5 & 0x3fffu) >> 5u) | (c6 << 9u),
  );
}`,
];
