// Paints landscape.jpg, the picture that the other examples work on: mountains and a lake at sunset.
// Positions are in picture heights from the middle of the shore line, y upwards.

#define SUN ((float2)(0.27f, 0.235f))

float hash(int2 cell)
{
  uint h = as_uint(cell.x) * 0x8da6b343u + as_uint(cell.y) * 0xd8163841u;
  h = (h ^ (h >> 15)) * 0x2c1b3c6du;
  h = (h ^ (h >> 12)) * 0x297a2d39u;
  return (h >> 8) / 16777216.0f;
}

float lattice(float2 at)
{
  const float2 corner = floor(at);
  const int2 cell = convert_int2(corner);
  const float2 t = smoothstep(0.0f, 1.0f, at - corner);
  return mix(mix(hash(cell), hash(cell + (int2)(1, 0)), t.x),
             mix(hash(cell + (int2)(0, 1)), hash(cell + (int2)(1, 1)), t.x), t.y);
}

float billows(float2 at, int octaves)
{
  float sum = 0.0f, weight = 0.5f;
  for (int i = 0; i < octaves; i++) {
    sum += weight * lattice(at);
    at = 2.03f * at + (float2)(17.1f, 9.7f);
    weight *= 0.5f;
  }
  return sum;
}

// Noise folded about its middle, which gives sharp crests.
float crests(float2 at, int octaves)
{
  float sum = 0.0f, weight = 0.55f;
  for (int i = 0; i < octaves; i++) {
    sum += weight * (1.0f - fabs(2.0f * lattice(at) - 1.0f));
    at = 2.11f * at + (float2)(5.3f, 11.9f);
    weight *= 0.45f;
  }
  return sum;
}

float3 sky(float2 at)
{
  const float toSun = distance(at, SUN);
  float3 colour = mix((float3)(1.0f, 0.40f, 0.13f), (float3)(0.52f, 0.15f, 0.26f), smoothstep(0.10f, 0.42f, at.y));
  colour = mix(colour, (float3)(0.04f, 0.07f, 0.26f), smoothstep(0.26f, 0.68f, at.y + 0.16f * fabs(at.x - SUN.x)));
  colour += (float3)(1.0f, 0.52f, 0.16f) * (1.1f * exp(-9.0f * toSun) + 0.22f * exp(-2.5f * toSun));
  colour += (float3)(6.0f, 4.6f, 2.6f) * (1.0f - smoothstep(0.036f, 0.039f, toSun));

  const float2 overhead = (float2)(at.x, 1.0f) / (at.y + 0.12f) * (float2)(1.7f, 3.4f);
  const float cloud = billows(overhead, 7);
  const float lit = clamp(0.45f + 5.0f * (cloud - billows(overhead + (float2)(0.04f, 0.12f), 7)), 0.0f, 1.0f);
  const float3 shade = mix((float3)(0.13f, 0.07f, 0.20f), (float3)(1.5f, 0.52f, 0.24f), lit * exp(-1.3f * toSun));
  return mix(colour, shade, 0.9f * smoothstep(0.50f, 0.68f, cloud) * smoothstep(0.2f, 0.36f, at.y));
}

// Whether a fir of the row along the shore covers the point. The trees grow towards both sides.
bool fir(float2 at)
{
  const int column = (int)floor(at.x * 70.0f);
  for (int i = column - 2; i <= column + 2; i++) {
    const float x = (i + hash((int2)(i, 1))) / 70.0f;
    const float height = (0.012f + 0.17f * smoothstep(0.2f, 0.85f, fabs(x - 0.14f))) * (0.45f + 0.55f * hash((int2)(i, 2)));
    const float below = height - at.y;
    const float bough = below * 130.0f + 3.0f * hash((int2)(i, at.x < x ? 3 : 4));
    if (fabs(at.x - x) < 0.17f * below * (0.6f + 0.4f * (bough - floor(bough)))) return true;
  }
  return false;
}

float3 land(float2 at)
{
  if (fir(at)) return (float3)(0.006f, 0.010f, 0.020f);
  const float3 haze = mix((float3)(0.30f, 0.14f, 0.30f), (float3)(1.15f, 0.42f, 0.18f), exp(-3.0f * distance(at, SUN)));
  for (int range = 0; range < 5; range++) {
    const float far = range / 4.0f;
    const float valley = 0.62f + 0.5f * smoothstep(0.0f, 0.6f, fabs(at.x - SUN.x));
    const float skyline = valley * (0.07f + 0.27f * far) * (0.2f + crests((float2)(2.4f * at.x + 7.7f * range, 3.5f + range), 7));
    if (at.y > skyline) continue;
    const float2 slope = (float2)(13.0f * at.x + 3.0f * range + 2.0f * billows(9.0f * at, 4), 7.0f * at.y);
    const float facing = 6.0f * (crests(slope, 5) - crests(slope + (float2)(0.05f, 0.01f), 5));
    const float3 rock = (float3)(0.012f, 0.022f, 0.07f) + (float3)(0.13f, 0.05f, 0.045f) * (0.15f + far) * smoothstep(-0.1f, 0.5f, facing);
    const float mist = 0.3f * smoothstep(0.0f, 0.11f, skyline - at.y);
    return mix(rock, haze, fmin(0.05f + 0.55f * far * far + mist * (0.4f + far), 1.0f));
  }
  return sky(at);
}

float3 lake(float2 at)
{
  const float depth = -at.y;
  const float2 surface = (float2)(at.x, 1.0f) / (depth + 0.06f);
  const float2 wave = (float2)(billows(surface * (float2)(2.5f, 26.0f), 3), billows(surface * (float2)(3.0f, 31.0f) + 40.0f, 3)) - 0.44f;
  const float3 mirrored = land((float2)(at.x, depth) + wave * (float2)(0.05f, 0.2f) * (depth + 0.01f));
  return mix((float3)(0.004f, 0.018f, 0.05f), mirrored, 0.8f - 1.25f * depth);
}

kernel void landscape(write_only image2d_t dst)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(dst));
  float3 sum = 0.0f;
  for (int i = 0; i < 4; i++) {
    const float2 within = convert_float2(p) + 0.25f + 0.5f * (float2)(i & 1, i >> 1);
    const float2 at = (float2)(within.x - 0.5f * size.x, 0.66f * size.y - within.y) / size.y;
    sum += 1.0f - exp(-1.5f * (at.y < 0.0f ? lake(at) : land(at)));
  }
  write_imagef(dst, p, (float4)(powr(0.25f * sum, 1.0f / 2.0f), 1.0f));
}
