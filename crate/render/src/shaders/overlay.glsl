// Fills and outlines the triangles whose bit is set. It is drawn without indices, three vertices
// a triangle, so that each knows its triangle and its corner.

VARYING vec3 v_barycentric;
VARYING float v_shading;

#ifdef VERTEX
uniform usampler2D u_corners;
uniform usampler2D u_overlay_bits;

void main() {
  int triangle = gl_VertexID / 3;
  v_barycentric = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
  v_shading = 0.0;
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  if ((fetch(u_overlay_bits, triangle >> 5).x >> (triangle & 31) & 1u) == 0u) return;

  Vertex vertex = deform(int(fetch(u_corners, gl_VertexID).x));
  v_shading = 0.7 + 0.3 * dot(vertex.normal, u_sun);
  // A hair nearer along the line of sight, which moves no pixel but settles the depth test.
  gl_Position = u_world_to_clip * vec4(mix(vertex.position, u_eye, 2e-4), 1.0);
}
#else
uniform vec4 u_fill;
uniform vec4 u_edge;

void main() {
  vec3 per_pixel = fwidth(v_barycentric), pixels = v_barycentric / per_pixel;
  float edge = 1.0 - saturate(min(pixels.x, min(pixels.y, pixels.z)) - 0.1);
  // Edges fade out on triangles so small that they would be all edge.
  edge *= 1.0 - smoothstep(0.12, 0.45, max(per_pixel.x, max(per_pixel.y, per_pixel.z)));
  vec4 color = mix(u_fill, u_edge, edge);
  o_color = premultiplied(vec4(color.rgb * v_shading, color.a));
}
#endif
