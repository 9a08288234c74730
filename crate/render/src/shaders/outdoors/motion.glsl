// The second output of a surface: the pixels that it has moved since the last frame, and its distance.

#ifdef FRAGMENT
layout(location = 1) out vec4 o_motion;

vec4 motion(vec3 position, vec3 last_position) {
  vec4 now = u_world_to_clip * vec4(position, 1.0), last = u_world_to_last_clip * vec4(last_position, 1.0);
  vec2 moved = (now.xy / now.w - last.xy / max(last.w, 1e-3)) * 0.5 * u_viewport;
  return vec4(clamp(moved, -9e3, 9e3), min(distance(position, u_eye), 6e4), 1.0);
}
#endif
