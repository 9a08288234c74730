// A shell that is clearest where it faces the eye and densest at its outline, like glass.

#ifdef VERTEX
void main() { emit(u_world_to_clip); }
#else
uniform vec4 u_color;

void main() {
  vec3 normal = facing_normal();
  float edge = pow(saturate(1.0 - abs(dot(normal, normalize(u_eye - v_position)))), 2.0);
  float shading = 0.55 + 0.35 * dot(normal, u_sun);
  // Where it is cut, its section is outlined.
  edge = max(edge, 1.0 - smoothstep(1.0, 2.0, (u_clip_height - v_position.y) / max(fwidth(v_position.y), 1e-9)));
  if (is_discarded(base_color().a)) discard;
  o_color = premultiplied(vec4(u_color.rgb * shading, saturate(u_color.a * (0.3 + 2.4 * edge))));
}
#endif
