// A Julia set: no input, only arithmetic. Drag `c` to change its shape.

// A smooth cycle of colours.
float3 palette(float t)
{
  return 0.5f + 0.5f * cospi(2.0f * (t + (float3)(0.0f, -0.25f, 0.36f)));
}

kernel void julia(write_only image2d_t dst, float2 c, float zoom, int limit)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(dst));
  float2 z = 2.0f * (convert_float2(p) - 0.5f * size) / (zoom * size.y);

  int steps = 0;
  for (; steps < limit && dot(z, z) < 256.0f; steps++)
    z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;

  float3 colour = (float3)(0.02f, 0.01f, 0.06f);
  if (steps < limit) {
    // A fraction of a step, from how far the last one overshot.
    const float escape = fmax(steps + 4.0f - log2(log2(dot(z, z))), 0.0f);
    const float lit = smoothstep(0.0f, 40.0f, escape);
    colour += lit * (palette(1.08f - 0.62f * exp(-escape / 55.0f)) + 0.002f * escape) + (float3)(0.02f, 0.02f, 0.07f);
  }
  write_imagef(dst, p, (float4)(colour, 1.0f));
}
