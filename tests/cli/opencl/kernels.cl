// Built-ins stand in for OpenCL's library, which is not linked.
#define LOCAL_X __builtin_amdgcn_workitem_id_x()
#define GROUP_X __builtin_amdgcn_workgroup_id_x()
#define GLOBAL_X (GROUP_X * __builtin_amdgcn_workgroup_size_x() + LOCAL_X)

static void meet(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

kernel void reduce(global const uint* in, global uint* out, uint n) {
  local uint sums[256];
  sums[LOCAL_X] = GLOBAL_X < n ? in[GLOBAL_X] : 0;
  meet();
  for (uint step = __builtin_amdgcn_workgroup_size_x() / 2; step > 0; step /= 2) {
    if (LOCAL_X < step) sums[LOCAL_X] += sums[LOCAL_X + step];
    meet();
  }
  if (LOCAL_X == 0) out[GROUP_X] = sums[0];
}

// Of an n by n matrix with itself, in tiles of 8 by 8.
kernel void square(global const uint* in, global uint* out, uint n) {
  local uint left[8][8], right[8][8];
  const uint x = LOCAL_X, y = __builtin_amdgcn_workitem_id_y();
  const uint column = GLOBAL_X, row = __builtin_amdgcn_workgroup_id_y() * 8 + y;
  uint sum = 0;
  for (uint k = 0; k < n; k += 8) {
    left[y][x] = in[row * n + k + x];
    right[y][x] = in[(k + y) * n + column];
    meet();
    for (uint i = 0; i < 8; ++i) sum += left[y][i] * right[i][x];
    meet();
  }
  out[row * n + column] = sum;
}

kernel void histogram(global const uint* in, global uint* out, uint n) {
  local uint bins[16];
  if (LOCAL_X < 16) bins[LOCAL_X] = 0;
  meet();
  for (uint i = GLOBAL_X; i < n; i += __builtin_amdgcn_grid_size_x())
    __atomic_fetch_add(&bins[in[i] % 16], 1, __ATOMIC_RELAXED);
  meet();
  if (LOCAL_X < 16) __atomic_fetch_add(&out[LOCAL_X], bins[LOCAL_X], __ATOMIC_RELAXED);
}
