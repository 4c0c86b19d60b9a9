// One small step of Perona and Malik's diffusion. Colour flows between neighbours, but hardly across a difference
// much larger than `edge`. A `rate` of up to 0.25 is stable.

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float4 flow(float4 from, float4 to, float edge)
{
  const float4 difference = from - to;
  return difference / (1 + dot(difference, difference) / (edge * edge));
}

kernel void diffuse(read_only image2d_t src, write_only image2d_t dst, float edge, float rate)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float4 here = read_imagef(src, nearest, p);
  const float4 inflow = flow(read_imagef(src, nearest, p + (int2)(1, 0)), here, edge)
                      + flow(read_imagef(src, nearest, p - (int2)(1, 0)), here, edge)
                      + flow(read_imagef(src, nearest, p + (int2)(0, 1)), here, edge)
                      + flow(read_imagef(src, nearest, p - (int2)(0, 1)), here, edge);
  write_imagef(dst, p, here + rate * inflow);
}
