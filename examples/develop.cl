// The steps of pipeline.json that are not in a file of their own: a small photo developer.

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t stretched = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

#define PIXEL ((int2)(get_global_id(0), get_global_id(1)))

// From display values to linear light, with a gain for each channel.
kernel void linearize(read_only image2d_t src, write_only image2d_t dst, float4 balance)
{
  const float4 pixel = read_imagef(src, nearest, PIXEL);
  write_imagef(dst, PIXEL, (float4)(powr(pixel.xyz, 2.2f), pixel.w) * balance);
}

kernel void sharpen(read_only image2d_t src, write_only image2d_t dst, float amount)
{
  const int2 p = PIXEL;
  const float4 centre = read_imagef(src, nearest, p);
  const float4 around = read_imagef(src, nearest, p + (int2)(-1, 0)) + read_imagef(src, nearest, p + (int2)(1, 0)) +
                        read_imagef(src, nearest, p + (int2)(0, -1)) + read_imagef(src, nearest, p + (int2)(0, 1));
  write_imagef(dst, p, fmax(centre + amount * (centre - 0.25f * around), 0.0f));
}

// What is brighter than `threshold`, at half the size.
kernel void highlights(read_only image2d_t src, write_only image2d_t dst, float threshold)
{
  float4 sum = 0.0f;
  for (int y = 0; y < 2; y++)
    for (int x = 0; x < 2; x++)
      sum += fmax(read_imagef(src, nearest, 2 * PIXEL + (int2)(x, y)) - threshold, 0.0f);
  write_imagef(dst, PIXEL, 0.25f * sum);
}

kernel void add_glow(read_only image2d_t src, read_only image2d_t glow, write_only image2d_t dst, float amount)
{
  const float2 at = (convert_float2(PIXEL) + 0.5f) / convert_float2(get_image_dim(dst));
  const float4 pixel = read_imagef(src, nearest, PIXEL);
  write_imagef(dst, PIXEL, (float4)(pixel.xyz + amount * read_imagef(glow, stretched, at).xyz, pixel.w));
}

// Reinhard's curve, reaching 1 at `white`.
kernel void tone_map(read_only image2d_t src, write_only image2d_t dst, float white)
{
  const float4 pixel = read_imagef(src, nearest, PIXEL);
  const float3 light = pixel.xyz;
  write_imagef(dst, PIXEL, (float4)(light * (1.0f + light / (white * white)) / (1.0f + light), pixel.w));
}

// From linear light to display values, by the sRGB curve.
kernel void encode(read_only image2d_t src, write_only image2d_t dst)
{
  const float4 pixel = read_imagef(src, nearest, PIXEL);
  const float3 light = clamp(pixel.xyz, 0.0f, 1.0f);
  const float3 shown = light <= 0.0031308f ? 12.92f * light : 1.055f * powr(light, 1.0f / 2.4f) - 0.055f;
  write_imagef(dst, PIXEL, (float4)(shown, pixel.w));
}
