// Bicubic (Catmull-Rom) resampling of `src` to the size of `dst`.

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// The weights of the four texels round a point that lies `t` past the second.
void catmull_rom(float t, float weights[4])
{
  weights[0] = t * (-0.5f + t * (1.0f - 0.5f * t));
  weights[1] = 1.0f + t * t * (-2.5f + 1.5f * t);
  weights[2] = t * (0.5f + t * (2.0f - 1.5f * t));
  weights[3] = t * t * (-0.5f + 0.5f * t);
}

kernel void resize(read_only image2d_t src, write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 scale = convert_float2(get_image_dim(src)) / convert_float2(get_image_dim(dst));
  const float2 at = (convert_float2(p) + 0.5f) * scale - 0.5f;
  const float2 cell = floor(at);

  float across[4], down[4];
  catmull_rom(at.x - cell.x, across);
  catmull_rom(at.y - cell.y, down);

  const int2 corner = convert_int2(cell) - 1;
  float4 sum = 0.0f;
  for (int y = 0; y < 4; y++)
    for (int x = 0; x < 4; x++)
      sum += across[x] * down[y] * read_imagef(src, edge, corner + (int2)(x, y));
  write_imagef(dst, p, sum);
}
