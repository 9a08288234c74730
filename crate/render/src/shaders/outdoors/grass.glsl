uniform sampler2D u_vertices; // The records of the blades.

VARYING vec3 v_position, v_last_position, v_normal;
centroid VARYING vec2 v_uv;
flat VARYING vec4 v_paint; // With the blade's kind.
flat VARYING vec4 v_site; // The ground's normal, and how open it is.

#ifdef VERTEX
void main() {
  const int TUFT_BLADES = 128;
  Blade blade = blade_at(u_vertices, (gl_InstanceID * TUFT_BLADES + gl_VertexID / 9) * 5);
  int vertex = gl_VertexID % 9;
  v_position = blade_vertex(blade, blade.tip, vertex);
  v_last_position = blade_vertex(blade, blade.last_tip, vertex);
  v_uv = blade_uv(blade, vertex);
  vec3 along = vec3(0.0, (1.0 - 2.0 * v_uv.y) * blade.knee, 0.0) + v_uv.y * blade.tip;
  v_normal = v_uv.y > 1.0 ? blade.ground_normal : normalize(cross(blade.side, along) + vec3(0.0, 1e-9, 0.0));
  v_paint = vec4(blade.paint, blade.kind);
  v_site = vec4(blade.ground_normal, blade.openness);
  gl_Position = blade.side == vec3(0.0) ? vec4(2.0, 2.0, 2.0, 1.0) : u_world_to_clip * vec4(v_position, 1.0);
}
#else
void main() {
  Blade blade;
  blade.paint = v_paint.rgb;
  blade.kind = v_paint.w;
  vec3 to_eye = normalize(u_eye - v_position), own = normalize(v_normal) * sign(dot(v_normal, to_eye));
  // Far off, blades are lit as the ground is, so that the two meet without a seam.
  float far = ease(0.1, 0.9, distance(v_position, u_eye) / u_grass_reach);
  vec3 normal = normalize(mix(own, v_site.xyz, 0.55 + 0.45 * far));
  // The blades around keep the light from its foot.
  float clear = mix(mix(0.3, 1.0, ease(0.0, 0.8, v_uv.y)), 0.9, far);
  vec3 color = lit_leaf(blade_color(blade, v_uv), v_position, normal, 0.4 - 0.25 * far, v_site.w) * clear;
  float glint = pow(saturate(dot(own, normalize(to_eye + u_sun))), 24.0) * (1.0 - far) * clear * clear;
  color += glint * 0.05 * sun_color() * sunlit(v_position, u_sun);
  o_motion = motion(v_position, v_last_position);
  o_color = vec4(hazed(color, v_position), 1.0);
}
#endif
