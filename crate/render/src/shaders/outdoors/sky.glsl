VARYING vec3 v_heading;

#ifdef VERTEX
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
  v_heading = mat3(u_screen_to_heading) * gl_Position.xyz;
}
#else
void main() {
  vec3 heading = normalize(v_heading);
  o_motion = motion(u_eye + heading * 6e4, u_eye + heading * 6e4);
  o_color = vec4(sky(heading) + sun_color() * (1.0 - overcast()) * 4.0 * ease(0.99985, 0.99993, dot(heading, u_sun)), 1.0);
}
#endif
