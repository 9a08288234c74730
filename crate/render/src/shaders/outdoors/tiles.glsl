// The path tracer's tiles, numbered row by row from the top.

const int TILE = 32;

ivec2 tile_counts() { return (ivec2(u_viewport) + TILE - 1) / TILE; }

int tile_of(ivec2 pixel) { return (tile_counts().y - 1 - pixel.y / TILE) * tile_counts().x + pixel.x / TILE; }

// A corner of a tile, in clip space. Each tile is two triangles.
vec4 tile_corner(int vertex) {
  ivec2 counts = tile_counts(), tile = ivec2(vertex / 6 % counts.x, counts.y - 1 - vertex / 6 / counts.x);
  return vec4((vec2(tile) + QUAD[vertex % 6] * 0.5 + 0.5) * float(TILE) / u_viewport * 2.0 - 1.0, 0.0, 1.0);
}
