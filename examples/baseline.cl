// The smallest kernels of `texelcl bench`: each leans on one thing that image hardware does.
// N is the side of the output, given with -D.

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void point(read_only image2d_t src, write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, p, read_imagef(src, nearest, p) * 1.5f + 0.1f);
}

kernel void blur(read_only image2d_t src, write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int y = -2; y <= 2; y++)
    for (int x = -2; x <= 2; x++)
      sum += read_imagef(src, nearest, p + (int2)(x, y));
  write_imagef(dst, p, sum / 25);
}

kernel void turn(read_only image2d_t src, write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 c = convert_float2(p) - N / 2.0f;
  const float2 turned = (float2)(c.x * 0.8f - c.y * 0.6f, c.x * 0.6f + c.y * 0.8f);
  write_imagef(dst, p, read_imagef(src, linear, turned * 0.7f + N / 2.0f));
}

kernel void volume(read_only image3d_t src, write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int k = 0; k < 16; k++)
    sum += read_imagef(src, linear, (float4)(convert_float2(p) / 16 + k * 0.3f, k * (N / 16) / 16.0f + 0.3f, 0));
  write_imagef(dst, p, sum / 16);
}
