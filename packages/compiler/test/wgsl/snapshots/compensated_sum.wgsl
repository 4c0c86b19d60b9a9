struct cl_Launch {
  global_size: vec3u,
  @size(52) work_dim: u32,
  first_group: vec3u,
}

@group(0) @binding(0) var<uniform> launch: cl_Launch;
@group(0) @binding(1) var<storage, read_write> o: array<i32>;
@group(0) @binding(2) var<storage, read> n: array<i32>;

fn cl_opaque(cl_x: f32) -> f32 {
  return bitcast<f32>(bitcast<u32>(cl_x) + (launch.work_dim & 4u));
}

fn cl_is_nan(x: f32) -> bool {
  return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u;
}

@compute @workgroup_size(4, 1, 1)
fn compensated_sum(@builtin(workgroup_id) workgroup_id: vec3u, @builtin(local_invocation_id) local_id: vec3u) {
  let global_x = (workgroup_id.x + launch.first_group.x) * 4u + local_id.x;
  if global_x >= launch.global_size.x { return; }
  var sum = 100000000.0;
  var error = cl_opaque(0.0);
  for (var i = 0; i < n[15u]; i++) {
    let t1 = cl_opaque(f32(n[i & 0x3fffffff]) - cl_opaque(error));
    let t2 = cl_opaque(sum);
    let t3 = cl_opaque(t2 + t1);
    error = cl_opaque(t3 - t2) - t1;
    sum = t3;
  }
  let t4 = cl_opaque(cl_opaque(sum) - 100000000.0);
  let t5 = select(select(i32(t4), 0x7fffffff, t4 >= 2147483600.0), 0, cl_is_nan(t4));
  if 0u < arrayLength(&o) { o[0u] = t5; }
  let t6 = select(select(i32(error), 0x7fffffff, error >= 2147483600.0), 0, cl_is_nan(error));
  if 1u < arrayLength(&o) { o[1u] = t6; }
}
