#ifdef VERTEX
uniform vec4 u_to_map[4];

void main() { emit(mat4(u_to_map[0], u_to_map[1], u_to_map[2], u_to_map[3])); }
#else
void main() {
  if (is_absent(base_color().a)) discard;
}
#endif
