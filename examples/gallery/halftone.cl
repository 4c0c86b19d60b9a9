// Prints the picture in three inks. Each has a screen of dots at its own
// angle, taken from a buffer.

constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE |
                            CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

float2 turn(float2 v, float degrees)
{
  const float c = cospi(degrees / 180.0f), s = sinpi(degrees / 180.0f);
  return (float2)(c * v.x - s * v.y, s * v.x + c * v.y);
}

kernel void halftone(read_only image2d_t src, write_only image2d_t dst,
                     constant float *angles, float pitch, float gain)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(dst));
  const float3 inks[3] = {(float3)(0.05f, 0.68f, 0.93f),
                          (float3)(0.95f, 0.15f, 0.6f),
                          (float3)(1.0f, 0.92f, 0.15f)};

  float3 paper = (float3)(1.0f, 0.98f, 0.94f);
  for (int i = 0; i < 3; i++) {
    const float2 onScreen = turn(convert_float2(p), angles[i]) / pitch;
    const float2 spot = rint(onScreen);
    const float4 pixel = read_imagef(src, smooth, turn(spot * pitch, -angles[i]) / size);
    const float light = i == 0 ? pixel.x : i == 1 ? pixel.y : pixel.z;
    const float radius = gain * sqrt((1.0f - light) / M_PI_F);
    const float cover = clamp(pitch * (radius - distance(onScreen, spot)) + 0.5f, 0.0f, 1.0f);
    paper *= mix((float3)(1.0f), inks[i], cover);
  }
  write_imagef(dst, p, (float4)(paper, 1.0f));
}
