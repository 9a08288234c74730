#ifdef VERTEX
uniform vec4 u_world_to_map[4];

void main() { emit(mat4(u_world_to_map[0], u_world_to_map[1], u_world_to_map[2], u_world_to_map[3])); }
#else
void main() {
  if (is_discarded(base_color().a)) discard;
}
#endif
