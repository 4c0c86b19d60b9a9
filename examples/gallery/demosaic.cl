// A camera's sensor sees one colour at each photosite. `demosaic` finds
// the other two, by the filters of Malvar, He and Cutler (2004).

#include "bayer.h"

#define PIXEL ((int2)(get_global_id(0), get_global_id(1)))
#define WHITE 16383.0f

// The picture as a 14-bit sensor would record it.
kernel void expose(read_only image2d_t src, write_only image2d_t raw)
{
  const float light = dot(read_imagef(src, PIXEL).xyz, bayer_mask(PIXEL));
  write_imageui(raw, PIXEL, convert_uint_sat_rte(WHITE * light));
}

// Mirrored at the edges, which keeps the pattern of colours.
float site(read_only image2d_t raw, int x, int y)
{
  const int2 last = get_image_dim(raw) - 1;
  const int2 p = convert_int2(abs(PIXEL + (int2)(x, y)));
  return read_imageui(raw, min(p, 2 * last - p)).x / WHITE;
}

kernel void demosaic(read_only image2d_t raw, write_only image2d_t rgb)
{
  const float c = site(raw, 0, 0);
  const float h1 = site(raw, -1, 0) + site(raw, 1, 0);
  const float v1 = site(raw, 0, -1) + site(raw, 0, 1);
  const float h2 = site(raw, -2, 0) + site(raw, 2, 0);
  const float v2 = site(raw, 0, -2) + site(raw, 0, 2);
  const float d = site(raw, -1, -1) + site(raw, 1, -1) +
                  site(raw, -1, 1) + site(raw, 1, 1);

  const float green = (4 * c + 2 * (h1 + v1) - h2 - v2) / 8;
  const float across = (5 * c + 4 * h1 - d - h2 + 0.5f * v2) / 8;
  const float down = (5 * c + 4 * v1 - d - v2 + 0.5f * h2) / 8;
  const float opposite = (6 * c + 2 * d - 1.5f * (h2 + v2)) / 8;

  float3 colour = bayer_colour(PIXEL) == 1 ? (float3)(across, c, down)
                                           : (float3)(c, green, opposite);
  if (PIXEL.y & 1) colour = colour.zyx;
  write_imagef(rgb, PIXEL, (float4)(colour, 1.0f));
}

// Shows the photosites under a magnifying glass.
kernel void loupe(read_only image2d_t rgb, read_only image2d_t raw,
                  write_only image2d_t dst, float2 centre, float zoom)
{
  const float2 size = convert_float2(get_image_dim(dst));
  const float2 offset = convert_float2(PIXEL) - centre * size;
  const float beyond = length(offset) - 0.3f * size.y;
  float3 colour = read_imagef(rgb, PIXEL).xyz;
  if (beyond < 0.0f) {
    const float2 at = clamp(centre * size + offset / zoom, 0.0f, size - 1);
    const int2 p = convert_int2(at);
    const float well = 1.3f - 1.1f * length(at - floor(at) - 0.5f);
    const float light = read_imageui(raw, p).x / WHITE;
    colour = well * light * (0.18f + (float3)(1.1f, 0.65f, 1.3f) * bayer_mask(p));
  }
  const float rim = clamp(4.0f - fabs(beyond), 0.0f, 1.0f);
  write_imagef(dst, PIXEL, (float4)(mix(colour, 1.0f, rim), 1.0f));
}
