VARYING vec4 v_color;

#ifdef VERTEX
uniform int u_first;

void main() {
  gl_Position = u_world_to_clip * fetch(u_records, u_first + gl_VertexID * 2);
  v_color = fetch(u_records, u_first + gl_VertexID * 2 + 1);
}
#else
void main() { o_color = premultiplied(v_color); }
#endif
