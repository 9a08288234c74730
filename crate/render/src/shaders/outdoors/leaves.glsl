// Writes the record of one leaf on the wind: a position and a scale, and a quaternion.

#ifdef VERTEX
uniform vec4 u_leaves; // The middle of the square that they wrap around in, and how many there are.

out vec4 o_position_scale, o_rotation;

void main() {
  const float SIDE = 44.0, HIGHEST = 9.0, FALL_SECONDS = 14.0;
  vec4 random = hash4(uvec4(gl_VertexID, 0, 0, 4)), random2 = hash4(uvec4(gl_VertexID, 0, 0, 5));
  float fallen = fract(random.z + u_clock.y / FALL_SECONDS * (0.7 + 0.6 * random.w)), turn = u_clock.y * (2.0 + 3.0 * random2.w) + random.w * 40.0;
  vec2 flown = random.xy * SIDE + u_downwind * u_clock.x * (0.25 + 0.2 * random2.x) + 0.3 * vec2(sin(turn * 0.5), cos(turn * 0.37));
  vec2 within = fract((flown - u_leaves.xz) / SIDE + 0.5) - 0.5, at = u_leaves.xz + within * SIDE;

  // Each shrinks away at the square's edge, at both ends of its fall, and where there is no wood upwind.
  float wooded = map_at(u_canopy, terrain_uv(at - u_downwind * 6.0 * fallen), 4.0).r;
  float scale = smooth_step(0.5, 0.42, max(abs(within.x), abs(within.y))) * smooth_step(0.5, 0.46, abs(fallen - 0.5)) * saturate((wooded * 3.0 - random2.y) * 6.0);
  if (float(gl_VertexID) >= u_leaves.w || !is_on_terrain(at)) scale = 0.0;
  o_position_scale = vec4(at.x, height_at(at) + HIGHEST * (1.0 - fallen) * (0.4 + 0.6 * random2.z), at.y, scale * (0.7 + 0.6 * random2.x));
  o_rotation = vec4(normalize(random2.xyz - 0.5) * sin(turn / 2.0), cos(turn / 2.0));
  gl_Position = vec4(0.0);
}
#else
void main() { o_color = vec4(0.0); }
#endif
