kernel void brighten(read_only image2d_t src, write_only image2d_t dst, float gain) {
  int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, p, read_imagef(src, p) * gain);
}
