// The mean of the paths so far. The raster image shows left of the split, and where there are none yet.

#ifdef VERTEX
void main() { gl_Position = screen_corner(0.0); }
#else
uniform sampler2D u_scene, u_old_sums, u_new_sums;
uniform int u_next_tile;
uniform float u_split;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 sum = tile_of(pixel) < u_next_tile ? texelFetch(u_new_sums, pixel, 0) : texelFetch(u_old_sums, pixel, 0);
  float past_split = gl_FragCoord.x - u_split * u_viewport.x;
  o_color = sum.a > 0.0 && past_split > 0.0 ? sum / sum.a : texelFetch(u_scene, pixel, 0);
  if (u_split > 0.0 && abs(past_split) < 1.0) o_color = vec4(1.0);
}
#endif
