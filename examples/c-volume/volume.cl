// A glowing ring of twisted strands: one kernel fills a volume, and another marches rays through it.
#include "camera.h"

constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

/// Each voxel is a colour and, in alpha, a density.
kernel void sculpt(global uchar4 *voxels, float time)
{
  const int3 cell = (int3)(get_global_id(0), get_global_id(1), get_global_id(2));
  const int side = get_global_size(0);
  const float3 p = (convert_float3(cell) + 0.5f) / side - 0.5f;
  const float around = atan2(p.z, p.x);
  const float2 section = (float2)(length(p.xz) - 0.3f, p.y);
  float density = 0;
  for (int strand = 0; strand < 3; strand++) {
    const float twist = 4 * around / 3 + time + strand * 2 * M_PI_F / 3;
    density += 1 - smoothstep(0.02f, 0.06f, distance(section, 0.09f * (float2)(cos(twist), sin(twist))));
  }
  const float3 hue = 0.55f + 0.45f * cos(around + (float3)(0, 2, 4));
  voxels[(cell.z * side + cell.y) * side + cell.x] = convert_uchar4_sat_rte(255 * (float4)(hue, density));
}

kernel void render(read_only image3d_t volume, write_only image2d_t picture, float time)
{
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 film = (2 * (convert_float2(pixel) + 0.5f) / get_image_width(picture) - 1) * (float2)(1, -1);
  const Ray ray = camera_ray(film, 0.6f + 0.2f * time);
  const float2 span = cube_span(ray);
  const float step = 1.0f / get_image_width(volume);

  float3 light = 0;
  float clear = 1;
  for (float along = span.x; along < span.y; along += step) {
    const float4 at = (float4)(ray.origin + along * ray.direction, 0);
    const float4 voxel = read_imagef(volume, smooth, at);
    // What lies just above a point shades it.
    const float shade = 1 - 0.75f * read_imagef(volume, smooth, at + (float4)(0, 0.035f, 0, 0)).w;
    const float opacity = 1 - exp(-45 * step * voxel.w);
    light += clear * opacity * shade * voxel.xyz;
    clear *= 1 - opacity;
  }
  write_imagef(picture, pixel, (float4)(sqrt(light + clear * (float3)(0.004f, 0.005f, 0.012f)), 1));
}
