// The mean of a square of pixels, `radius` to each side.

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void blur(read_only image2d_t src, write_only image2d_t dst, int radius)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0.0f;
  for (int y = -radius; y <= radius; y++)
    for (int x = -radius; x <= radius; x++)
      sum += read_imagef(src, edge, p + (int2)(x, y));
  const int side = 2 * radius + 1;
  write_imagef(dst, p, sum / (float)(side * side));
}
