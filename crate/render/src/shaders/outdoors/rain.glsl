// Streaks in a box that wraps around the eye. Few get through a crown.

VARYING vec2 v_corner;
VARYING float v_alpha;

#ifdef VERTEX
void main() {
  const float SIDE = 22.0, FALL = 8.0, SHUTTER = 0.022;
  vec4 random = hash4(uvec4(gl_VertexID / 6, 0, 0, 6));
  vec3 travelled = vec3(u_downwind * u_clock.x * 0.5, -FALL * u_clock.y).xzy, velocity = vec3(u_downwind * u_wind_strength * 5.0, -FALL).xzy;
  vec3 offset = (fract(random.xyz + (travelled - u_eye) / SIDE) - 0.5) * SIDE, middle = u_eye + offset;
  float dist = length(offset), width = max(0.0012, dist * u_pixel_angle * 0.7);
  v_corner = QUAD[gl_VertexID % 6];
  v_alpha = 0.3 * sqrt(0.0012 / width) * smooth_step(0.4, 1.5, dist) * smooth_step(SIDE / 2.0, SIDE / 3.0, dist);
  if (random.w < map_at(u_canopy, middle.xz).r * 0.9 && middle.y < height_at(middle.xz) + 12.0) v_alpha = 0.0;
  gl_Position = u_world_to_clip * vec4(middle + normalize(cross(velocity, offset)) * width * v_corner.x + velocity * SHUTTER * v_corner.y, 1.0);
}
#else
void main() { o_color = premultiplied(vec4(ambient(vec3(0.0, 1.0, 0.0)), v_alpha * (1.0 - v_corner.y * v_corner.y))); }
#endif
