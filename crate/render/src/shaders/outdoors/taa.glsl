// Temporal anti-aliasing, or a view of the motion vectors or the depth.

#ifdef VERTEX
void main() { gl_Position = screen_corner(0.0); }
#else
uniform sampler2D u_scene, u_motion, u_history;
uniform int u_debug_view;
uniform bool u_blends_history;

// Reprojects along the motion of the nearest neighbour, and clamps the history to the neighbourhood's colours:
// Karis, "High Quality Temporal Supersampling" (2014).
vec3 resolve_taa(ivec2 pixel, vec3 color) {
  vec3 low = color, high = color, nearest = vec3(0.0, 0.0, 1e9);
  for (int tap = 0; tap < 9; tap++) {
    ivec2 at = clamp(pixel + ivec2(tap % 3, tap / 3) - 1, ivec2(0), ivec2(u_viewport) - 1);
    vec3 neighbour = texelFetch(u_scene, at, 0).rgb, moved = texelFetch(u_motion, at, 0).xyz;
    low = min(low, neighbour);
    high = max(high, neighbour);
    if (moved.z < nearest.z) nearest = moved;
  }
  vec2 history_uv = (gl_FragCoord.xy - nearest.xy) / u_viewport;
  if (history_uv != clamp(history_uv, 0.0, 1.0)) return color;
  // Filtering blurs the past a little each frame, so less of it is kept where things move.
  float history_weight = mix(0.9, 0.65, saturate(length(nearest.xy) / 3.0));
  return mix(color, clamp(textureLod(u_history, history_uv, 0.0).rgb, low, high), history_weight);
}

// Grey is still. Red grows with motion to the right, and green with motion upward.
vec3 motion_color(vec2 pixels) { return pow(vec3(0.5 + 0.45 * pixels / (length(pixels) + 2.0), 0.5), vec3(2.2)) + 0.04; }

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 color = texelFetch(u_scene, pixel, 0).rgb, moved = texelFetch(u_motion, pixel, 0).xyz;
  if (u_debug_view == VIEW_MOTION) color = motion_color(moved.xy);
  else if (u_debug_view == VIEW_DEPTH) color = depth_color(moved.z);
  else if (u_blends_history) color = resolve_taa(pixel, color);
  // One NaN in the history would spread, and stay.
  o_color = vec4(any(isnan(color)) ? vec3(0.0) : min(color, 6e4), 1.0);
}
#endif
