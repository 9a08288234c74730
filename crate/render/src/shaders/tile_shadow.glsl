#ifdef VERTEX
void main() { tile_corner(u_world_to_shadow); }
#else
void main() {
  if (is_hole()) discard;
  o_color = vec4(0.0);
}
#endif
