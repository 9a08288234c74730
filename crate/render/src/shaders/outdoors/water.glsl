// Water is as opaque as it is deep along the line of sight, and mirrors the sky and the hills.

VARYING vec3 v_position;

#ifdef VERTEX
uniform sampler2D u_vertices;

void main() {
  v_position = fetch(u_vertices, gl_VertexID * 6).xyz;
  gl_Position = u_world_to_clip * vec4(v_position, 1.0);
}
#else
// A few long steps over the heights, with the canopy taken for a solid mass of leaves.
vec3 trace_reflection(vec3 from, vec3 direction) {
  const float TREES = 17.0;
  vec3 light = sun_color() * 0.4 * max(u_sun.y, 0.15) + ambient(vec3(0.0, 1.0, 0.0)) * 0.7;
  vec4 reflected = vec4(0.0);
  float dist = u_area.z * 0.004;
  for (int stride = 0; stride < 20 && reflected.a < 0.98; stride++, dist *= 1.33) {
    vec3 point = from + direction * dist;
    if (!is_on_terrain(point.xz)) break;
    float crowns = map_at(u_canopy, terrain_uv(point.xz), 2.0).r, over = point.y - height_at(point.xz);
    vec3 color = mix(grass_color(point.xz, 0.2, 4.0), FOREST_COLOR * 1.7, saturate(crowns * 2.0 + over * 0.3)) * light;
    reflected += (1.0 - reflected.a) * vec4(color, 1.0) * smooth_step(0.07, -0.09, (over - TREES * crowns) / dist);
  }
  return reflected.rgb + (1.0 - reflected.a) * mix(clear_sky(direction), sky(direction), 0.45);
}

void main() {
  float footprint = sqrt(length(dFdx(v_position)) * length(dFdy(v_position)));
  float depth = v_position.y - height_at(v_position.xz);
  if (depth < 0.0 || !is_on_terrain(v_position.xz)) discard;
  vec3 normal = water_normal(v_position.xz, footprint), direction = normalize(v_position - u_eye), bounced = reflect(direction, normal);
  bounced.y = abs(bounced.y);

  float lit = sun_visibility(v_position, normal), fresnel = 0.06 + 0.94 * pow(saturate(1.0 - abs(dot(direction, normal))), 4.0);
  float murk = 1.0 - exp(-depth * (0.6 + 0.5 / max(abs(direction.y), 0.25)));
  vec3 body = DEEP_WATER * (sun_color() * lit * max(u_sun.y, 0.0) + ambient(normal));
  vec3 glint = sun_color() * lit * 6.0 * pow(saturate(dot(bounced, u_sun)), 700.0);
  float alpha = mix(murk, 1.0, fresnel);
  vec3 color = (body * murk * (1.0 - fresnel) + (trace_reflection(v_position, bounced) + glint) * fresnel) / alpha;
  o_color = premultiplied(vec4(apply_haze(color, v_position), alpha * smooth_step(0.0, 0.05, depth)));
}
#endif
