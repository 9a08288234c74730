// The mean of the paths so far. The raster image shows left of the split, and where there are none yet.

#ifdef VERTEX
void main() { gl_Position = screen_corner(0.0); }
#else
uniform sampler2D u_scene, u_denoised;
uniform bool u_is_denoised;
uniform float u_split;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 sum = texelFetch(u_path_sum, pixel, 0);
  float past_split = gl_FragCoord.x - u_split * u_viewport.x;
  if (sum.a > 0.0 && past_split > 0.0) {
    o_color = sum / sum.a;
    if (u_is_denoised) o_color.rgb += texelFetch(u_denoised, pixel, 0).rgb * albedo_at(pixel) - texelFetch(u_path_indirect, pixel, 0).rgb;
  } else {
    o_color = texelFetch(u_scene, pixel, 0);
  }
  if (u_split > 0.0 && abs(past_split) < 1.0) o_color = vec4(1.0);
}
#endif
