// wavediff case 1
// stage: frag
// inputs: mixed 1 2
// end
// Helpers need the array for the derivative, but not the store to it in the loop that follows.
#version 450
layout(location = 0) flat in int key;
layout(location = 1) in float x;
layout(location = 0) out vec2 color;
void main() {
  float table[40];
  for (int i = 0; i < 40; ++i) table[i] = x + float(i);
  float slope = dFdx(table[key & 31]);
  for (int i = 0; i < (key & 3); ++i) {
    if (x > 0.0) table[i] = slope;
    else slope += 1.0;
  }
  color = vec2(slope, table[key & 1]);
}
