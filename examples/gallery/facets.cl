// Stained glass. Each cell of a grid holds one seed, and a pixel takes
// the colour under the seed that is nearest to it.

constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE |
                            CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

float2 seed_of(int2 cell, float jitter)
{
  uint2 h = as_uint2(cell) * (uint2)(1597334673u, 3812015801u);
  h = (h.x ^ h.y) * (uint2)(1597334673u, 3812015801u);
  const float2 random = convert_float2(h >> 8) / 16777216.0f;
  return convert_float2(cell) + 0.5f + jitter * (random - 0.5f);
}

kernel void facets(read_only image2d_t src, write_only image2d_t dst,
                   float cell, float jitter, float lead)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 at = (convert_float2(p) + 0.5f) / cell;
  const int2 home = convert_int2(at);

  float2 seed = seed_of(home, jitter);
  for (int i = 0; i < 9; i++) {
    const float2 other = seed_of(home + (int2)(i % 3, i / 3) - 1, jitter);
    if (fast_distance(other, at) < fast_distance(seed, at)) seed = other;
  }

  // The distance, in pixels, to the nearest border with another seed.
  float border = cell;
  for (int i = 0; i < 9; i++) {
    const float2 other = seed_of(home + (int2)(i % 3, i / 3) - 1, jitter);
    if (fast_distance(other, seed) < 1e-3f) continue;
    const float2 towards = fast_normalize(other - seed);
    border = fmin(border, cell * dot(0.5f * (seed + other) - at, towards));
  }

  const float2 size = convert_float2(get_image_dim(dst));
  float3 glass = read_imagef(src, smooth, seed * cell / size).xyz;
  glass = 1.7f * glass - 0.7f * dot(glass, (float3)(0.33f));
  glass *= 1.0f + 0.5f * border / cell + 0.15f * (seed.y - at.y);
  const float open = clamp(border - lead + 0.5f, 0.0f, 1.0f);
  write_imagef(dst, p, (float4)(mix((float3)(0.06f, 0.04f, 0.1f), glass, open), 1.0f));
}
