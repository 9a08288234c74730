// A square of the terrain, with a skirt that hangs from its rim.

#ifdef VERTEX
uniform int u_first;

// Its w is above zero on the terrain's own cut face.
vec4 patch_vertex() {
  const int SIDE = 35;
  vec4 record = fetch(u_records, u_first + gl_InstanceID);
  ivec2 corner = ivec2(gl_VertexID % SIDE, gl_VertexID / SIDE) - 1, within = clamp(corner, 0, SIDE - 3);
  ivec2 last = textureSize(u_heights, 0) - 1, coord = min(ivec2(record.xy) + within * int(record.z), last);
  vec2 at = u_area.xy + vec2(coord) / vec2(last) * u_area.zw;
  bool is_cut = corner.x != within.x && coord.x % last.x == 0 || corner.y != within.y && coord.y % last.y == 0;
  float height = is_cut ? u_base : sample_height(coord) - (corner == within ? 0.0 : record.w);
  return vec4(at.x, height, at.y, is_cut);
}
#endif
