// Fills a volume with a glowing trefoil knot, for raymarch.cl to render.

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

kernel void knot(write_only image3d_t volume)
{
  const int4 p = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  const float3 at = (convert_float3(p.xyz) + 0.5f) / convert_float3(get_image_dim(volume).xyz) - 0.5f;

  // In the plane through the axis and this point, the knot is two points that circle each other.
  const float turn = 1.5f * atan2(at.z, at.x);
  const float2 inPlane = (float2)(length(at.xz) - 0.25f, at.y);
  const float2 strand = 0.11f * (float2)(cos(turn), sin(turn));
  const float away = fmin(distance(inPlane, strand), distance(inPlane, -strand));

  const float ripple = sin(55.0f * at.x) * sin(55.0f * at.y) * sin(55.0f * at.z);
  const float density = exp(-away * away * (420.0f + 260.0f * ripple));
  write_imagef(volume, p, (float4)(density));
}
