// Renders a one-channel volume by marching a ray through it for each pixel, front to back.

constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

// Thin matter is blue, dense matter is gold.
float3 glow(float density)
{
  const float3 cool = mix((float3)(0.05f, 0.25f, 0.8f), (float3)(0.9f, 0.2f, 0.45f), smoothstep(0.1f, 0.5f, density));
  return mix(cool, (float3)(1.5f, 1.15f, 0.55f), smoothstep(0.45f, 0.9f, density));
}

// The volume fills the cube from -0.5 to 0.5. The camera circles it at `angle` radians, a little above.
kernel void raymarch(read_only image3d_t volume, write_only image2d_t dst, float angle, int steps, float opacity)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(dst));
  const float2 screen = (convert_float2(p) + 0.5f - 0.5f * size) / size.y;

  const float3 eye = 1.5f * (float3)(sin(angle), 0.55f, cos(angle));
  const float3 forward = normalize(-eye);
  const float3 right = normalize(cross(forward, (float3)(0.0f, 1.0f, 0.0f)));
  const float3 ray = normalize(1.6f * forward + screen.x * right + screen.y * cross(forward, right));

  const float3 toLow = (-0.5f - eye) / ray, toHigh = (0.5f - eye) / ray;
  const float3 nearer = fmin(toLow, toHigh), further = fmax(toLow, toHigh);
  const float enter = fmax(fmax(nearer.x, nearer.y), nearer.z);
  const float leave = fmin(fmin(further.x, further.y), further.z);

  float3 colour = 0.0f;
  float clear = 1.0f;
  if (enter < leave) {
    const float stride = (leave - enter) / steps;
    for (int i = 0; i < steps; i++) {
      const float3 at = eye + (enter + (i + 0.5f) * stride) * ray + 0.5f;
      const float density = read_imagef(volume, smooth, (float4)(at, 0.0f)).x;
      const float absorbed = fmin(density * opacity * stride, 1.0f);
      colour += clear * absorbed * glow(density);
      clear *= 1.0f - absorbed;
    }
  }
  write_imagef(dst, p, (float4)(colour + clear * (float3)(0.02f, 0.025f, 0.06f), 1.0f));
}
