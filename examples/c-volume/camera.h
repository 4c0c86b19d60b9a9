// A camera that circles the unit cube, looking at its centre.

typedef struct { float3 origin, direction; } Ray;

/// `film` runs from -1 to 1 across the picture, with y up.
Ray camera_ray(float2 film, float angle)
{
  const float3 origin = 0.5f + 1.55f * (float3)(sin(angle), 0.55f, cos(angle));
  const float3 forward = normalize(0.5f - origin);
  const float3 right = normalize(cross(forward, (float3)(0, 1, 0)));
  const Ray ray = { origin, normalize(3.2f * forward + film.x * right + film.y * cross(right, forward)) };
  return ray;
}

/// How far along the ray it enters and leaves the cube. It misses if the first is not the less.
float2 cube_span(Ray ray)
{
  const float3 low = -ray.origin / ray.direction, high = (1 - ray.origin) / ray.direction;
  const float3 near = fmin(low, high), far = fmax(low, high);
  return (float2)(fmax(fmax(near.x, near.y), near.z), fmin(fmin(far.x, far.y), far.z));
}
