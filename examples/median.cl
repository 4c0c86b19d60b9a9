// The median of each channel over 3 x 3 pixels, which removes specks and keeps edges.

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float4 middle(float4 a, float4 b, float4 c)
{
  return max(min(a, b), min(max(a, b), c));
}

kernel void median(read_only image2d_t src, write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));

  // With each row sorted, the median is the middle of: the largest low, the middle middle and the smallest high.
  float4 low[3], mid[3], high[3];
  for (int row = 0; row < 3; row++) {
    const float4 a = read_imagef(src, edge, p + (int2)(-1, row - 1));
    const float4 b = read_imagef(src, edge, p + (int2)(0, row - 1));
    const float4 c = read_imagef(src, edge, p + (int2)(1, row - 1));
    low[row] = min(min(a, b), c);
    mid[row] = middle(a, b, c);
    high[row] = max(max(a, b), c);
  }
  write_imagef(dst, p, middle(max(max(low[0], low[1]), low[2]), middle(mid[0], mid[1], mid[2]),
                              min(min(high[0], high[1]), high[2])));
}
