VARYING vec3 v_direction;

#ifdef VERTEX
void main() {
  gl_Position = screen_corner(1.0);
  v_direction = mat3(u_screen_to_direction) * gl_Position.xyz;
}
#else
void main() {
  vec3 direction = normalize(v_direction);
  o_motion = motion(u_eye + direction * 6e4, u_eye + direction * 6e4);
  o_color = vec4(sky(direction) + sun_disc(direction), 1.0);
}
#endif
