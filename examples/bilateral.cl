// A blur that keeps edges: a neighbour counts for less the further away it is, and the more its colour differs.

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void bilateral(read_only image2d_t src, write_only image2d_t dst, int radius, float sigmaSpace, float sigmaColour)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float4 centre = read_imagef(src, edge, p);
  const float space = -0.5f / (sigmaSpace * sigmaSpace);
  const float colour = -0.5f / (sigmaColour * sigmaColour);

  float4 sum = 0.0f;
  float total = 0.0f;
  for (int y = -radius; y <= radius; y++) {
    for (int x = -radius; x <= radius; x++) {
      const float4 pixel = read_imagef(src, edge, p + (int2)(x, y));
      const float3 difference = pixel.xyz - centre.xyz;
      const float weight = exp(space * (x * x + y * y) + colour * dot(difference, difference));
      sum += weight * pixel;
      total += weight;
    }
  }
  write_imagef(dst, p, sum / total);
}
