// A comic-book look for live video, straight from a frame's NV12 planes:
// `luma` is full size, and `chroma` holds U and V at half the size.
// Press the camera button to see yourself.

constant sampler_t texels = CLK_NORMALIZED_COORDS_FALSE |
                            CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE |
                            CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

// Video's black is 16 and its white 235.
float brightness(read_only image2d_t luma, int2 p)
{
  return (255.0f * read_imagef(luma, texels, p).x - 16.0f) / 219.0f;
}

kernel void comic(read_only image2d_t luma, read_only image2d_t chroma,
                  write_only image2d_t dst,
                  int tones, float ink, float saturation)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 at = (convert_float2(p) + 0.5f) / convert_float2(get_image_dim(dst));

  // A few flat tones, with a screen of dots between one and the next.
  const float dots = 0.5f + 0.24f * (cospi(0.2f * (p.x + p.y)) + cospi(0.2f * (p.x - p.y)));
  const float level = tones * sqrt(fmax(brightness(luma, p), 0.0f));
  const float step = smoothstep(dots - 0.15f, dots + 0.15f, level - floor(level));
  const float y = pown((floor(level) + step) / tones, 2);

  const float2 slope = (float2)(
      brightness(luma, p + (int2)(1, 0)) - brightness(luma, p - (int2)(1, 0)),
      brightness(luma, p + (int2)(0, 1)) - brightness(luma, p - (int2)(0, 1)));
  const float line = smoothstep(0.3f, 0.8f, ink * length(slope));

  // BT.709.
  const float2 uv = saturation * (255.0f * read_imagef(chroma, smooth, at).xy - 128.0f) / 224.0f;
  const float3 colour = y + (float3)(1.5748f * uv.y, -0.1873f * uv.x - 0.4681f * uv.y, 1.8556f * uv.x);
  write_imagef(dst, p, (float4)(mix(colour, (float3)(0.08f, 0.04f, 0.14f), line), 1.0f));
}
