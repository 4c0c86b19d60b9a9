// A kaleidoscope. The sampler's addressing mode supplies the mirrors
// beyond the picture's edges: try the other modes.

kernel void kaleidoscope(read_only image2d_t src, write_only image2d_t dst,
                         sampler_t sampler, int mirrors, float zoom, float time)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(dst));
  const float2 q = (convert_float2(p) + 0.5f - 0.5f * size) / size.y;

  // Fold every wedge onto the first.
  const float turns = mirrors * atan2pi(q.y, q.x) / 2.0f;
  const float angle = fabs(turns - rint(turns)) * 2.0f / mirrors + 0.3f + 0.02f * time;
  const float2 folded = length(q) / zoom * (float2)(cospi(angle), sinpi(angle));

  const float2 at = (float2)(0.68f, 0.4f) + folded * (float2)(-1.0f, 1.6f);
  const float3 colour = read_imagef(src, sampler, at).xyz;
  write_imagef(dst, p, (float4)(colour * (0.8f + colour - 0.3f * dot(q, q)), 1.0f));
}
