VARYING vec3 v_heading;

#ifdef VERTEX
void main() {
  gl_Position = screen_corner(1.0);
  v_heading = mat3(u_screen_to_heading) * gl_Position.xyz;
}
#else
void main() {
  vec3 heading = normalize(v_heading);
  o_motion = motion(u_eye + heading * 6e4, u_eye + heading * 6e4);
  o_color = vec4(sky(heading) + sun_disc(heading), 1.0);
}
#endif
