uniform sampler2D u_vertices; // The records of the blades.

VARYING vec3 v_position, v_last_position, v_normal;
centroid VARYING vec2 v_uv;
VARYING vec4 v_albedo; // Its w is the blade's kind.
VARYING vec4 v_ground; // The ground's normal, and its sky visibility.

#ifdef VERTEX
void main() {
  const int TUFT_BLADES = 128;
  load_blade(u_vertices, (gl_InstanceID * TUFT_BLADES + gl_VertexID / 9) * 5);
  int vertex = gl_VertexID % 9;
  v_position = blade_vertex(blade_tip, vertex);
  v_last_position = blade_vertex(blade_last_tip, vertex);
  v_uv = blade_uv(vertex);
  vec3 along = vec3(0.0, (1.0 - 2.0 * v_uv.y) * blade_knee, 0.0) + v_uv.y * blade_tip;
  v_normal = v_uv.y > 1.0 ? blade_ground.xyz : normalize(cross(blade_side, along) + vec3(0.0, 1e-9, 0.0));
  v_albedo = vec4(blade_albedo, blade_kind);
  v_ground = blade_ground;
  gl_Position = blade_side == vec3(0.0) ? vec4(2.0, 2.0, 2.0, 1.0) : u_world_to_clip * vec4(v_position, 1.0);
}
#else
void main() {
  vec3 to_eye = normalize(u_eye - v_position), blade_normal = normalize(v_normal) * sign(dot(v_normal, to_eye));
  // Far off, blades are lit as the ground is, so that the two meet without a seam.
  float far = smooth_step(0.1, 0.9, distance(v_position, u_eye) / u_grass_distance);
  vec3 normal = normalize(mix(blade_normal, v_ground.xyz, 0.55 + 0.45 * far));
  // The blades around keep the light from its foot.
  float occlusion = mix(mix(0.3, 1.0, smooth_step(0.0, 0.8, v_uv.y)), 0.9, far);
  vec3 color = shade_leaf(blade_color(v_albedo.rgb, round(v_albedo.w), v_uv), v_position, normal, 0.4 - 0.25 * far, v_ground.w) * occlusion;
  float glint = pow(saturate(dot(blade_normal, normalize(to_eye + u_sun))), 24.0) * (1.0 - far) * occlusion * occlusion;
  color += glint * 0.05 * sun_color() * sun_visibility(v_position, u_sun);
  o_motion = motion(v_position, v_last_position);
  o_color = vec4(apply_haze(color, v_position), 1.0);
}
#endif
