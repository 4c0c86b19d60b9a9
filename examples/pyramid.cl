// The next level of a Gaussian pyramid: a blur with the weights 1 4 6 4 1, at every second pixel.

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant float weights[5] = { 1 / 16.0f, 4 / 16.0f, 6 / 16.0f, 4 / 16.0f, 1 / 16.0f };

kernel void halve(read_only image2d_t src, write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int y = 0; y < 5; y++)
    for (int x = 0; x < 5; x++)
      sum += weights[x] * weights[y] * read_imagef(src, nearest, 2 * p + (int2)(x - 2, y - 2));
  write_imagef(dst, p, sum);
}
