// wavediff case 1
// stage: frag
// inputs: mixed 1128896966
// live: 0x000000000000000f
// spelling: 3947683359
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1030
// wave: 64
// verdict: compiler-crash
// suspect: other
// rule: the-compiler-died-segmentation-fault
// end
// Without optimisation, the driver dies on a loop within a loop whose first round always breaks.
#version 450
layout(location = 1) out vec4 sum;
void main() {
  sum = vec4(0.0);
  int n9 = 31;
  for (int i20 = 5; i20 > 0; i20--) {
    bool b22 = false;
    int i23 = 0;
    do {
      i23 += 3;
      if (!b22) break;
      b22 = i23 >= 0 || bool(i23 & 3);
      if (b22) break;
    } while (!b22);
    n9 = i23;
  }
  if (n9 > 0) sum.y = 1.0;
}
