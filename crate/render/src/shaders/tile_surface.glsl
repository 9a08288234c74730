// Matt, and a little different from block to block, so that a wall of one colour still shows its grid.

#ifdef VERTEX
void main() { tile_corner(u_world_to_clip); }
#else
void main() {
  vec2 rows = mix(v_sky_visibility.xz, v_sky_visibility.yw, v_in_cell.x), to_edge = min(v_in_cell, 1.0 - v_in_cell);
  float occlusion = mix(0.3, 1.0, mix(rows.x, rows.y, v_in_cell.y));
  float pixel = max(fwidth(v_in_cell.x), fwidth(v_in_cell.y));
  float seam = (1.0 - smoothstep(0.02, 0.02 + pixel, min(to_edge.x, to_edge.y))) * (1.0 - smoothstep(0.03, 0.15, pixel));
  float grain = u_tile_material == PERFORATED ? 0.55 + 0.7 * speckle() : 0.92 + 0.16 * noise(tile_cell()) - 0.12 * seam;

  float facing = saturate(dot(v_normal, u_sun));
  vec3 light = (sky(v_normal, 1.0) * 0.8 + 0.14 + 0.05 * v_normal.z) * occlusion;
  if (facing > 0.0) light += SUN * 0.75 * facing * sunlight(v_position, v_normal, 1.5) * mix(0.5, 1.0, occlusion);
  if (is_hole()) discard;
  vec3 color = v_color * grain * light / (1.0 + distance(u_eye, v_position) / u_fog_distance);
  o_color = premultiplied(vec4(color, u_tile_material == CLEAR ? 0.4 : 1.0));
}
#endif
