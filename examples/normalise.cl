// Finds the largest value of a picture's colours, and scales them.

// Each work-group finds its own largest in local memory, and then one of its work-items offers that to the rest.
// Floats from 0 up are in the same order as their bits, so an integer atomic compares them.
__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void largest(read_only image2d_t src, volatile global uint *peak)
{
  local float values[256];
  const int2 p = min((int2)(get_global_id(0), get_global_id(1)), get_image_dim(src) - 1);
  const int mine = 16 * get_local_id(1) + get_local_id(0);
  const float4 colour = read_imagef(src, p);
  values[mine] = fmax(fmax(colour.x, colour.y), fmax(colour.z, 0.0f));
  for (int active = 128; active > 0; active /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (mine < active) values[mine] = fmax(values[mine], values[mine + active]);
  }
  if (mine == 0) atomic_max(peak, as_uint(values[0]));
}

kernel void scale(read_only image2d_t src, write_only image2d_t dst, float gain)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, p, (float4)(gain, gain, gain, 1) * read_imagef(src, p));
}
