// Unpacks the tiles of tiles.rs, six vertices each.

const int SOLID = 0, PERFORATED = 1, CLEAR = 2;

VARYING vec3 v_position;
VARYING vec2 v_in_cell;
VARYING vec3 v_normal;
VARYING vec4 v_sky_visibility;
VARYING vec3 v_color;
VARYING vec3 v_cell;

#ifdef VERTEX
uniform usampler2D u_tiles;
uniform vec4 u_origin;

void tile_corner(mat4 world_to_clip) {
  int at = gl_VertexID / 6 * 2;
  uint placement = fetch(u_tiles, at).x, appearance = fetch(u_tiles, at + 1).x;
  bool faces_positive = appearance >> 31 == 1u;
  vec3 axis = vec3(equal(uvec3(placement >> 30), uvec3(0, 1, 2))), u = axis.zxy, v = axis.yzx;
  vec3 corner = vec3(uvec3(placement) >> uvec3(0, 10, 20) & 1023u) / 16.0;
  vec2 quad = QUAD[gl_VertexID % 6] * 0.5 + 0.5;
  vec2 along = (faces_positive ? quad : quad.yx) * vec2((uvec2(appearance) >> uvec2(0, 4) & 15u) + 1u) / 16.0;

  v_position = u_origin.xyz + corner + u * along.x + v * along.y;
  v_in_cell = fract(vec2(dot(corner, u), dot(corner, v))) + along;
  v_normal = faces_positive ? axis : -axis;
  v_sky_visibility = vec4(uvec4(appearance) >> uvec4(8, 10, 12, 14) & 3u) / 3.0;
  v_color = pow((vec3(uvec3(appearance) >> uvec3(16, 21, 26) & 31u) + 0.5) / 32.0, vec3(2.2));
  v_cell = floor(u_origin.xyz + corner - v_normal / 32.0);
  gl_Position = world_to_clip * vec4(v_position, 1.0);
}
#else
uniform int u_tile_material;

// A hash of a cell, from 0 to 1.
float noise(ivec3 cell) {
  uvec3 mixed = uvec3(cell) * uvec3(73856093u, 19349663u, 83492791u);
  uint bits = (mixed.x ^ mixed.y ^ mixed.z) * 2654435761u;
  return float((bits ^ bits >> 15) * 2246822519u >> 24) / 255.0;
}

ivec3 tile_cell() { return ivec3(round(v_cell)); }

// One value for each of a face's small squares.
float speckle() { return noise(tile_cell() * 31 + ivec3(min(v_in_cell, 0.999) * 5.0, 7)); }

bool is_hole() { return u_tile_material == PERFORATED && speckle() < 0.25; }
#endif
