// A glass ball in front of the picture.
// Change anything and it runs again. Click a pixel to see its reads.

// Where a ray comes from, once the glass has bent it.
float2 refracted(float2 offset, float height, float bend)
{
  return offset * (1.0f - bend * height) / (0.55f + 0.45f * height);
}

kernel void glass(read_only image2d_t src, write_only image2d_t dst,
                  sampler_t sampler, float2 centre, float radius,
                  float bend, float dispersion)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(dst));
  const float2 at = (convert_float2(p) + 0.5f) / size;
  const float2 q = (at - centre) * size / (radius * size.y);
  const float r = length(q);

  const float shadow = 1.0f - 0.3f * exp(-5.0f * fmax(r - 1.0f, 0.0f));
  float3 colour = shadow * read_imagef(src, sampler, at).xyz;

  if (r < 1.0f) {
    // Blue bends more than red.
    const float height = sqrt(1.0f - r * r);
    const float2 ray = refracted(at - centre, height, bend);
    const float spread = dispersion * (1.0f - height);
    float3 seen;
    seen.x = read_imagef(src, sampler, centre + ray * (1 - spread)).x;
    seen.y = read_imagef(src, sampler, centre + ray).y;
    seen.z = read_imagef(src, sampler, centre + ray * (1 + spread)).z;

    const float3 light = normalize((float3)(-0.5f, -0.62f, 0.6f));
    const float facing = fmax(dot((float3)(q, height), light), 0.0f);
    seen += 0.55f * pown(facing, 90) + 0.45f * pown(1.0f - height, 4);
    colour = mix(colour, 1.05f * seen, fmin(160.0f * (1.0f - r), 1.0f));
  }
  write_imagef(dst, p, (float4)(colour, 1.0f));
}
