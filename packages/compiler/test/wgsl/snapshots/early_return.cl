kernel void early_return(global int *o, global const int *n) {
  local int tile[4];
  int l = get_local_id(0);
  if (l >= n[3]) return;
  tile[l] = l + 1;
  for (int round = 0; round < n[2]; round++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int next = tile[(l + 1) % 3];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[l] += next;
  }
  o[l] = tile[l];
}
