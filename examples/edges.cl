// Sobel's gradient of each colour channel: edges glow in the colour that changes across them.

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void edges(read_only image2d_t src, write_only image2d_t dst, float gain)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
#define AT(x, y) read_imagef(src, edge, p + (int2)(x, y)).xyz
  const float3 across = AT(1, -1) + 2.0f * AT(1, 0) + AT(1, 1) - AT(-1, -1) - 2.0f * AT(-1, 0) - AT(-1, 1);
  const float3 down = AT(-1, 1) + 2.0f * AT(0, 1) + AT(1, 1) - AT(-1, -1) - 2.0f * AT(0, -1) - AT(1, -1);
#undef AT
  write_imagef(dst, p, (float4)(gain * sqrt(across * across + down * down), 1.0f));
}
