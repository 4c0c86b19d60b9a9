// A temporal denoiser for one plane of a video. Each pixel is a running mean of its past values, and forgets them
// where the picture has changed by more than noise would explain.

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void denoise(read_only image2d_t src, read_only image2d_t past, write_only image2d_t mean, write_only image2d_t dst,
                    float memory, float noise)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  // Over a few pixels, noise cancels and motion does not.
  float change = 0;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      change += read_imagef(src, nearest, p + (int2)(x, y)).x - read_imagef(past, nearest, p + (int2)(x, y)).x;
  const float weight = memory * (1 - smoothstep(noise, 2 * noise, fabs(change) / 9));
  const float4 value = mix(read_imagef(src, nearest, p), read_imagef(past, nearest, p), weight);
  write_imagef(mean, p, value);
  write_imagef(dst, p, value);
}
