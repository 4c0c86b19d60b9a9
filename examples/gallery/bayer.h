// The colour filter over a sensor's photosite: 0 red, 1 green, 2 blue.
int bayer_colour(int2 p)
{
  return (p.x & 1) + (p.y & 1);
}

float3 bayer_mask(int2 p)
{
  return convert_float3(-((int3)(0, 1, 2) == bayer_colour(p)));
}
