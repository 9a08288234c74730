VARYING float v_sky_visibility;

#ifdef VERTEX
void main() {
  emit(u_world_to_clip);
  v_sky_visibility = mix(sky_visibility_at(v_position.xz), 1.0, saturate((v_position.y - height_at(v_position.xz)) / 12.0));
}
#else
uniform bool u_is_generated;
uniform bool u_unlit;
uniform bool u_has_grain;

void main() {
  vec4 color = base_color();
  vec3 normal = facing_normal();
  if (is_discarded(color.a)) discard;
  float translucency = u_cutoff > 0.0 ? 0.35 : 0.0;
  if (u_is_generated) {
    normal = normalize(v_normal);
    translucency = saturate(1.0 - color.a);
  }
  if (u_is_generated && translucency < 0.05) {
    vec4 marks = mottle(v_position, normal, distance(v_position, u_eye) * u_pixel_angle);
    color.rgb *= 1.0 + 0.8 * marks.x;
    normal = normalize(normal + 0.5 * marks.yzw);
  }
  // What is built and has no texture gets one, which blurs as a real one would.
  if (u_has_grain && !has(MAP_BASE_COLOR) && !u_unlit) {
    vec4 marks = mottle(v_position * 1.7, normal, 1.7 * distance(v_position, u_eye) * u_pixel_angle * exp2(u_mip_bias));
    color.rgb *= 1.0 + 0.5 * marks.x;
    normal = normalize(normal + 0.2 * marks.yzw);
  }
  color.rgb *= 1.0 - 0.25 * u_rain;
  o_motion = motion(v_position, v_last_position);
  vec3 lit = u_unlit ? color.rgb : shade_leaf(max(color.rgb, 0.0), v_position, normal, translucency, v_sky_visibility);
  lit = apply_haze(lit + u_emissive.rgb * texel(u_emissive_map, MAP_EMISSIVE).rgb, v_position);
  o_color = vec4(mix(lit, u_override_color.rgb * (0.62 + 0.38 * dot(normal, u_sun)), u_override_color.a), 1.0);
}
#endif
