VARYING vec4 v_place;

#ifdef VERTEX
void main() {
  v_place = patch_vertex();
  gl_Position = u_world_to_clip * vec4(v_place.xyz, 1.0);
}
#else
uniform sampler2D u_wash;

vec4 wash_at(vec2 at) {
  vec2 share = (at - u_wash_area.xy) / u_wash_area.zw;
  if (any(greaterThan(abs(share - 0.5), vec2(0.502)))) return vec4(0.0);
  float along = map_at(u_wash, share, 0.0).r * 3.999;
  return mix(u_wash_ramp[int(along)], u_wash_ramp[int(along) + 1], fract(along));
}

void main() {
  vec3 position = v_place.xyz, across = dFdx(position), up = dFdy(position);
  float footprint = sqrt(length(across) * length(up));
  o_motion = motion(position, position);
  if (v_place.w > 0.0) {
    vec3 normal = normalize(cross(across, up));
    o_color = vec4(hazed(strata(position, footprint) * (ambient(normal) * 1.5 + sun_color() * 0.5 * saturate(dot(normal, u_sun))), position), 1.0);
    return;
  }
  Ground ground = ground_at(position, footprint);
  vec3 sun = sun_color() * saturate(dot(ground.normal, u_sun)) * sunlit(position, ground.normal * 1.5 + u_sun);
  vec3 color = hazed((ground.color + SHEEN) * (sun + ambient(ground.normal) * openness_at(position.xz)), position);
  // A wash is lit only enough to show the relief, so that its colours match its legend.
  vec4 wash = wash_at(position.xz);
  float relief = 0.62 + 0.45 * dot(normal_of(map_at(u_form, position.xz)), u_sun);
  o_color = vec4(mix(color, wash.rgb * relief + 0.03, wash.a), 1.0);
}
#endif
