struct cl_Launch {
  @size(16) global_size: vec3u,
  @size(48) global_offset: vec3u,
  @size(32) first_group: vec3u,
  src_width: i32,
  @size(60) src_height: i32,
  dst_width: i32,
  @size(44) dst_height: i32,
  gain: f32,
}

@group(0) @binding(0) var<uniform> launch: cl_Launch;
@group(0) @binding(1) var src: texture_2d<f32>;
@group(0) @binding(2) var dst: texture_storage_2d<rgba8unorm, write>;

fn cl_is_nan4(x: vec4f) -> vec4<bool> {
  return (bitcast<vec4u>(x) & vec4u(0x7fffffff)) > vec4u(0x7f800000);
}

@compute @workgroup_size(8, 8, 1)
fn brighten(@builtin(workgroup_id) workgroup_id: vec3u, @builtin(local_invocation_id) local_id: vec3u) {
  let first_group = launch.first_group;
  let global_x = (workgroup_id.x + first_group.x) * 8u + local_id.x;
  let global_size = launch.global_size;
  let global_y = (workgroup_id.y + first_group.y) * 8u + local_id.y;
  let global_z = (workgroup_id.z + first_group.z) * 1u + local_id.z;
  let global_offset = launch.global_offset;
  if (global_x >= global_size.x) | (global_y >= global_size.y) | (global_z >= global_size.z) { return; }
  let t1 = global_x + global_offset.x;
  let t2 = i32(t1);
  let t3 = global_y + global_offset.y;
  let t4 = i32(t3);
  let texel = textureLoad(src, vec2i(min(max(t2, 0), launch.src_width - 1), min(max(t4, 0), launch.src_height - 1)), 0);
  let t5 = texel * launch.gain;
  if (t1 < u32(launch.dst_width)) & (t3 < u32(launch.dst_height)) { textureStore(dst, vec2i(t2, t4), round(min(select(max(t5, vec4f(0.0)), vec4f(0.0), cl_is_nan4(t5)), vec4f(1.0)) * 255.0) * 0.003921569); }
}
