// Paste your own kernel over this one. Its parameters get controls.

kernel void brighten(read_only image2d_t src, write_only image2d_t dst,
                     float gain)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  const float4 pixel = read_imagef(src, p);
  write_imagef(dst, p, (float4)(gain * pixel.xyz, pixel.w));
}
