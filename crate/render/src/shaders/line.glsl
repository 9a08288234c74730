// Each line is a quad of constant width on screen, since WebGL's own are one pixel wide.

VARYING vec4 v_color;

#ifdef VERTEX
uniform int u_first;

// Moves an end that is behind the near plane up to it.
vec4 clip_to_near(vec4 end, vec4 other) {
  float here = end.z + end.w, there = other.z + other.w;
  return here < 0.0 && there > 0.0 ? mix(end, other, here / (here - there)) : end;
}

void main() {
  int at = u_first + gl_VertexID / 6 * 3;
  vec4 start = fetch(u_records, at);
  vec4 a = u_world_to_clip * vec4(start.xyz, 1.0), b = u_world_to_clip * vec4(fetch(u_records, at + 1).xyz, 1.0);
  vec4 from = clip_to_near(a, b), to = clip_to_near(b, a);
  vec2 along = normalize((to.xy / to.w - from.xy / from.w) * u_viewport), corner = QUAD[gl_VertexID % 6];

  gl_Position = corner.x < 0.0 ? from : to;
  gl_Position.xy += vec2(-along.y, along.x) * corner.y * start.w / u_viewport * gl_Position.w;
  v_color = fetch(u_records, at + 2);
}
#else
void main() { o_color = premultiplied(v_color); }
#endif
