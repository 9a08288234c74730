// Copies a material's base colour texture into its cell of the path tracer's atlas. Each cell is two triangles.

VARYING vec2 v_uv;

#ifdef VERTEX
uniform float u_cells_per_side;

void main() {
  int cell = gl_VertexID / 6, side = int(u_cells_per_side);
  v_uv = QUAD[gl_VertexID % 6] * 0.5 + 0.5;
  gl_Position = vec4((vec2(cell % side, cell / side) + v_uv) / u_cells_per_side * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D u_base_color_map;
uniform int u_maps;

void main() { o_color = (u_maps & 1) != 0 ? texture(u_base_color_map, v_uv) : vec4(1.0); }
#endif
