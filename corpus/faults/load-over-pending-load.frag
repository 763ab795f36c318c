// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1201
// fault: load-over-pending-load
// verdict: missing-wait
// suspect: waitcnt
// end
// Nothing reads the middle of the first load, so the second goes there.
#version 450
layout(location = 1) flat in int key;
layout(binding = 0) readonly buffer Table { vec4 rows[16]; float entries[]; };
layout(location = 0) out float color;
void main() {
  vec4 row = rows[key & 15];
  color = row.x + row.w + entries[key & 7];
}
