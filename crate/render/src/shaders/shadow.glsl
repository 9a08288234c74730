#ifdef VERTEX
void main() { emit(u_world_to_shadow); }
#else
void main() {
  if (is_discarded(u_cutoff > 0.0 ? base_color().a : 1.0)) discard;
  o_color = vec4(0.0);
}
#endif
