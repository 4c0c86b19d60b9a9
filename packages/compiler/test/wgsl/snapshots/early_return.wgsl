struct cl_Launch {
  cl_unused: u32,
}

@group(0) @binding(0) var<uniform> launch: cl_Launch;
@group(0) @binding(1) var<storage, read_write> o: array<i32>;
@group(0) @binding(2) var<storage, read> n: array<i32>;
var<workgroup> tile: array<i32, 4>;

struct cl_Vote { ballot: atomic<u32>, answer: u32 }
var<workgroup> cl_vote: cl_Vote;

fn cl_any_in_group(cl_invocation: u32, cl_condition: bool) -> bool {
  if cl_condition { atomicStore(&cl_vote.ballot, 1u); }
  workgroupBarrier();
  if cl_invocation == 0u { cl_vote.answer = atomicExchange(&cl_vote.ballot, 0u); }
  return workgroupUniformLoad(&cl_vote.answer) != 0u;
}

@compute @workgroup_size(4, 1, 1)
fn early_return(@builtin(workgroup_id) workgroup_id: vec3u, @builtin(local_invocation_id) local_id: vec3u, @builtin(local_invocation_index) local_index: u32) {
  var leaving: u32;
  var kept: i32;
  var tile_1: i32;
  let local_x = local_id.x;
  _ = &launch;
  let t1 = i32(local_x);
  if t1 >= n[3u] {
    leaving = 1u;
  }
  if leaving == 0u {
    kept = t1 + 1;
    tile[local_x] = kept;
  }
  var round_ = 0;
  let any = cl_any_in_group(local_index, leaving == 0u);
  if any {
    while round_ < n[2u] {
      workgroupBarrier();
      if leaving == 0u {
        tile_1 = tile[kept % 3];
      }
      workgroupBarrier();
      if leaving == 0u { tile[local_x] = tile[local_x] + tile_1; }
      round_++;
    }
  }
  if leaving != 0u { return; }
  let tile_2 = tile[local_x];
  if local_x < arrayLength(&o) { o[local_x] = tile_2; }
}
