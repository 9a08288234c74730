VARYING vec4 v_position;

#ifdef VERTEX
void main() {
  v_position = patch_vertex();
  gl_Position = u_world_to_clip * vec4(v_position.xyz, 1.0);
}
#else
uniform sampler2D u_data_overlay;

vec4 overlay_at(vec2 at) {
  vec2 uv = (at - u_overlay_area.xy) / u_overlay_area.zw;
  if (any(greaterThan(abs(uv - 0.5), vec2(0.502)))) return vec4(0.0);
  float along = map_at(u_data_overlay, uv, 0.0).r * 3.999;
  return mix(u_overlay_ramp[int(along)], u_overlay_ramp[int(along) + 1], fract(along));
}

void main() {
  vec3 position = v_position.xyz, across = dFdx(position), up = dFdy(position);
  float footprint = sqrt(length(across) * length(up));
  o_motion = motion(position, position);
  if (v_position.w > 0.0) {
    vec3 normal = normalize(cross(across, up));
    o_color = vec4(apply_haze(cut_face_color(position, footprint) * (ambient(normal) * 1.5 + sun_color() * 0.5 * saturate(dot(normal, u_sun))), position), 1.0);
    return;
  }
  vec3 normal, albedo = ground_color(position, footprint, normal);
  vec3 sun = sun_color() * saturate(dot(normal, u_sun)) * sun_visibility(position, normal * 1.5 + u_sun);
  vec3 color = apply_haze((albedo + SHEEN) * (sun + ambient(normal) * sky_visibility_at(position.xz)), position);
  // The overlay is lit only enough to show the relief, so that its colours match its legend.
  vec4 overlay = overlay_at(position.xz);
  float relief = 0.62 + 0.45 * dot(normal_of(map_at(u_terrain_normals, position.xz)), u_sun);
  o_color = vec4(mix(color, overlay.rgb * relief + 0.03, overlay.a), 1.0);
}
#endif
