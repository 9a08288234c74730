#ifdef VERTEX
void main() { emit(u_world_to_shadow); }
#else
void main() {
  if (u_cutoff > 0.0 && base_color().a < u_cutoff) discard;
  o_color = vec4(0.0);
}
#endif
