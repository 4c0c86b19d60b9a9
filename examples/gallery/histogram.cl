// Histogram equalisation in three steps: atomics count the tones, one
// work-group sums them in local memory, and the sums become a curve.

#define BINS 256
#define PIXEL ((int2)(get_global_id(0), get_global_id(1)))

float luma(float4 pixel)
{
  return dot(pixel.xyz, (float3)(0.2126f, 0.7152f, 0.0722f));
}

int bin_of(float4 pixel)
{
  return clamp((int)(BINS * luma(pixel)), 0, BINS - 1);
}

kernel void count(read_only image2d_t src, global uint *counts)
{
  atomic_inc(&counts[bin_of(read_imagef(src, PIXEL))]);
}

kernel void accumulate(global const uint *counts, global float *curve)
{
  local uint sums[BINS];
  const int i = get_local_id(0);
  sums[i] = counts[i];
  for (int reach = 1; reach < BINS; reach *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint earlier = i >= reach ? sums[i - reach] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[i] += earlier;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  curve[i] = (float)sums[i] / sums[BINS - 1];
}

kernel void equalise(read_only image2d_t src, write_only image2d_t dst,
                     global const uint *counts, global const float *curve,
                     float strength)
{
  const float4 pixel = read_imagef(src, PIXEL);
  const float gain = curve[bin_of(pixel)] / fmax(luma(pixel), 0.01f);
  float3 colour = pixel.xyz * mix(1.0f, gain, strength);

  // The histogram and the curve, drawn over the bottom of the picture.
  const float2 size = convert_float2(get_image_dim(dst));
  const float2 at = (convert_float2(PIXEL) + 0.5f) / size;
  const int bin = (int)(BINS * at.x);
  const float up = (1.0f - at.y) / 0.4f;
  if (up < 60.0f * counts[bin] / (size.x * size.y))
    colour = mix(colour, 1.0f, 0.3f + 0.4f * up);
  const float line = clamp(3.0f - 0.4f * size.y * fabs(up - curve[bin]), 0.0f, 1.0f);
  colour = mix(colour, (float3)(1.0f, 0.85f, 0.3f), line);
  write_imagef(dst, PIXEL, (float4)(colour, 1.0f));
}
