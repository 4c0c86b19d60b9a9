// A floor that runs to the horizon. Left of `split` it reads level 0
// and shimmers; right of it, gradients choose the mip level.

#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable
#pragma OPENCL EXTENSION cl_khr_mipmap_image_writes : enable

// Paints every level of a tile: the third id is the level.
kernel void paint(write_only image2d_t tile)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const int level = get_global_id(2), span = 1 << level;
  if (any(p * span >= get_image_dim(tile))) return;

  // How much of this texel the 8-texel lines cover.
  const float2 cover = clamp(convert_float2(8 - p * span) / span, 0.0f, 1.0f);
  const float line = cover.x + cover.y - cover.x * cover.y;
  const float3 ground = (float3)(0.07f, 0.02f, 0.17f);
  const float3 neon = (float3)(0.25f, 0.95f, 1.0f);
  write_imagef(tile, p, level, (float4)(mix(ground, neon, line), 1.0f));
}

// Where the ray through a point of the screen meets the floor.
float2 floor_at(float2 screen, float time)
{
  const float away = 2.2f / fmax(screen.y, 1e-4f);
  return (float2)(screen.x * away + 0.03f, away + 0.8f * time);
}

float3 sky(float2 screen)
{
  const float up = -screen.y, r = length(screen + (float2)(0.0f, 0.15f));
  float3 colour = mix((float3)(0.95f, 0.25f, 0.55f),
                      (float3)(0.08f, 0.03f, 0.25f), sqrt(2.0f * up));
  colour += exp(-7.0f * r) * (float3)(0.9f, 0.3f, 0.2f);
  const float slats = smoothstep(-0.2f, 0.2f, sin(230.0f * up) + 11.0f * up - 0.7f);
  const float sun = slats * clamp(400.0f * (0.22f - r), 0.0f, 1.0f);
  return mix(colour, (float3)(1.0f, 0.35f + 1.7f * up, 0.42f), sun);
}

kernel void plane(read_only image2d_t tile, write_only image2d_t dst,
                  sampler_t sampler, float time, float split, float bias)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(dst));
  const float2 screen = (convert_float2(p) + 0.5f - 0.5f * size) / size.y;
  if (screen.y <= 0.0f) {
    write_imagef(dst, p, (float4)(sky(screen), 1.0f));
    return;
  }

  // The gradients: how far the next pixel's ray lands from this one's.
  const float2 at = floor_at(screen, time);
  const float pixel = 1.0f / size.y;
  const float scale = p.x < split * size.x ? 0.0f : exp2(bias);
  const float2 dx = scale * (floor_at(screen + (float2)(pixel, 0), time) - at);
  const float2 dy = scale * (floor_at(screen + (float2)(0, pixel), time) - at);
  const float3 colour = read_imagef(tile, sampler, at, dx, dy).xyz;

  const float glow = exp(-11.0f * screen.y - 2.5f * screen.x * screen.x);
  write_imagef(dst, p, (float4)(colour + glow * (float3)(0.85f, 0.12f, 0.35f), 1.0f));
}
