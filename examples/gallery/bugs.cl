// A vignette with two bugs. One makes NaN, which the viewer marks in
// magenta. The other looks fine here and is undefined on a vendor's
// driver: press Check to find it.

kernel void vignette(read_only image2d_t src, write_only image2d_t dst,
                     float radius)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(dst));
  const float r = length(convert_float2(p) / size - 0.5f) / radius;
  const float fade = sqrt(1.0f - r * r);

  if (p.x % 400 == 0 && p.y == 0)
    printf("at (%d, %d) the fade is %.3f\n", p.x, p.y, fade);

  const float4 here = read_imagef(src, p);
  const float4 next = read_imagef(src, p + (int2)(2, 2));
  const float3 colour = fade * (here + 2.0f * (here - next)).xyz;
  write_imagef(dst, p, (float4)(colour, 1.0f));
}
