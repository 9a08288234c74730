VARYING float v_openness;

#ifdef VERTEX
void main() {
  emit(u_world_to_clip);
  v_openness = mix(openness_at(v_position.xz), 1.0, saturate((v_position.y - height_at(v_position.xz)) / 12.0));
}
#else
uniform bool u_is_generated;
uniform bool u_unlit;
uniform bool u_has_grain;

void main() {
  vec4 color = base_color();
  vec3 normal = facing_normal();
  if (is_absent(color.a)) discard;
  float through = u_cutoff > 0.0 ? 0.35 : 0.0;
  if (u_is_generated) {
    normal = normalize(v_normal);
    through = saturate(1.0 - color.a);
  }
  if (u_is_generated && through < 0.05) {
    vec4 marks = mottle(v_position, normal, distance(v_position, u_eye) * u_pixel_angle);
    color.rgb *= 1.0 + 0.8 * marks.x;
    normal = normalize(normal + 0.5 * marks.yzw);
  }
  // What is built and has no texture gets one, which blurs as a real one would.
  if (u_has_grain && !has(MAP_BASE_COLOR) && !u_unlit) {
    vec4 marks = mottle(v_position * 1.7, normal, 1.7 * distance(v_position, u_eye) * u_pixel_angle * exp2(u_blur));
    color.rgb *= 1.0 + 0.5 * marks.x;
    normal = normalize(normal + 0.2 * marks.yzw);
  }
  color.rgb *= 1.0 - 0.25 * u_rain;
  o_motion = motion(v_position, v_last_position);
  vec3 lit = u_unlit ? color.rgb : lit_leaf(max(color.rgb, 0.0), v_position, normal, through, v_openness);
  lit = hazed(lit + u_emissive.rgb * texel(u_emissive_map, MAP_EMISSIVE).rgb, v_position);
  o_color = vec4(mix(lit, u_paint.rgb * (0.62 + 0.38 * dot(normal, u_sun)), u_paint.a), 1.0);
}
#endif
