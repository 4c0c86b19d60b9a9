// One pass of a separable Gaussian blur. Run it along (1, 0), then along (0, 1).
// `weights` holds the centre's weight and then one for each distance up to `radius`.

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void gaussian(read_only image2d_t src, write_only image2d_t dst, constant float *weights, int radius, int2 along)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = weights[0] * read_imagef(src, edge, p);
  for (int i = 1; i <= radius; i++)
    sum += weights[i] * (read_imagef(src, edge, p - i * along) + read_imagef(src, edge, p + i * along));
  write_imagef(dst, p, sum);
}
