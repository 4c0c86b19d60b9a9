// Ambient occlusion, depth of field and haze for a rendered frame, from its colour and its depth buffer.
// NEAR and FAR are the camera's clipping planes. Row 0 is at the bottom, as in GL.

#define TAPS 24
#define GOLDEN_ANGLE 2.399963f

constant sampler_t EDGE = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float distance_at(read_only image2d_depth_t depth, int2 p)
{
  return NEAR * FAR / (FAR - read_imagef(depth, EDGE, p) * (FAR - NEAR));
}

// The taps fill a disc evenly, like the seeds of a sunflower.
float2 tap(int i)
{
  return sqrt((i + 0.5f) / TAPS) * (float2)(native_cos(i * GOLDEN_ANGLE), native_sin(i * GOLDEN_ANGLE));
}

// How far a pixel lies in a hollow. On a plane, two opposite taps cancel.
float occlusion(read_only image2d_depth_t depth, int2 p, float here, float radius)
{
  float sum = 0.0f;
  for (int i = 0; i < TAPS; i++) {
    const int2 step = convert_int2_rte(radius * tap(i));
    const float a = here - distance_at(depth, p + step), b = here - distance_at(depth, p - step);
    // Something far in front casts no shade.
    sum += clamp(1.4f * (a + b), 0.0f, 1.0f) * clamp(2.5f - fmax(a, b), 0.0f, 1.0f);
  }
  return sum / TAPS;
}

// Left of `split`, a fraction of the width, the frame stays as it was drawn.
kernel void lens(read_only image2d_t color, read_only image2d_depth_t depth, write_only image2d_t result,
                 float focus, float aperture, float split)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(result));
  const float beyond_split = p.x - split * size.x;
  if (beyond_split < 0.0f) {
    write_imagef(result, p, beyond_split >= -2.0f ? (float4)(1.0f) : read_imagef(color, p));
    return;
  }

  const float here = distance_at(depth, p);
  const float blur = fmin(fabs(1.0f - focus / here), 1.0f);
  float3 light = 0.0f;
  for (int i = 0; i < TAPS; i++) {
    const float3 seen = read_imagef(color, EDGE, p + convert_int2_rte(aperture * size.y * blur * blur * tap(i))).xyz;
    light += seen * seen / TAPS;
  }

  const float shade = occlusion(depth, p, here, 0.9f * size.y / here) * (1.0f - blur * blur);
  light *= native_exp(-shade * (float3)(3.0f, 3.4f, 2.3f));
  light = mix(light, (float3)(0.92f, 0.74f, 0.62f), smoothstep(focus, 3.2f * focus, here));
  write_imagef(result, p, (float4)(sqrt(light), 1.0f));
}
