// Every kind of parameter, for the samples of a job file and of the reflection.

typedef struct { int scale; float2 shift; } Settings;

kernel void ramp(write_only image2d_t picture)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(picture, p, (float4)(p.x, p.y, BLUE, 1));
}

kernel void gather(read_only image2d_t picture, sampler_t sampler, constant int *table, local int *scratch,
                   Settings settings, global int *out)
{
  const int i = get_global_id(0), l = get_local_id(0);
  const int4 texel = convert_int4(read_imagef(picture, sampler, (float2)(i, 0) + settings.shift));
  scratch[l] = 100 * texel.x + 10 * texel.y + texel.z;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i - get_global_offset(0)] = settings.scale * scratch[l ^ 1] + table[l];
}
