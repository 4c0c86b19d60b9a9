// A colour grade: the ASC colour decision list (slope, offset, power, saturation), then a vignette.

typedef struct {
  float3 slope;
  float3 offset;
  float3 power;
  float saturation;
} Grade;

kernel void grade(read_only image2d_t src, write_only image2d_t dst, Grade look, float vignette)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float4 pixel = read_imagef(src, p);

  float3 colour = powr(fmax(pixel.xyz * look.slope + look.offset, 0.0f), look.power);
  const float luma = dot(colour, (float3)(0.2126f, 0.7152f, 0.0722f));
  colour = luma + look.saturation * (colour - luma);

  const float2 fromCentre = (convert_float2(p) + 0.5f) / convert_float2(get_image_dim(dst)) - 0.5f;
  colour *= 1.0f - 2.0f * vignette * dot(fromCentre, fromCentre);
  write_imagef(dst, p, (float4)(colour, pixel.w));
}
