// The sun through two shadow maps: a sharp one around the eye, and one over all the terrain.

#ifdef FRAGMENT
uniform sampler2DShadow u_shadow, u_far_shadow;

float pcf(sampler2DShadow map, vec3 at) {
  vec2 texel = 1.0 / vec2(textureSize(map, 0));
  float lit = 0.0;
  for (int tap = 0; tap < 4; tap++) {
    vec2 offset = mat2(0.8, 0.3, -0.3, 0.8) * (vec2(tap & 1, tap >> 1) * 2.0 - 1.0);
    lit += textureLod(map, vec3(at.xy + offset * texel, min(at.z, 1.0)), 0.0);
  }
  return lit / 4.0;
}

// `lift` is in texels: stepping off a surface keeps it from shadowing itself.
float sun_visibility(vec3 position, vec3 lift) {
  vec3 near = (u_world_to_shadow * vec4(position + lift * u_shadow_texel, 1.0)).xyz;
  float sharp = u_shadow_texel > 0.0 ? smooth_step(0.98, 0.8, max(abs(near.x), abs(near.y))) : 0.0, lit = 0.0;
  if (sharp > 0.0) lit += sharp * pcf(u_shadow, near * 0.5 + 0.5);
  if (sharp < 1.0) {
    vec3 far = (u_world_to_far_shadow * vec4(position + lift * u_far_shadow_texel, 1.0)).xyz;
    lit += (1.0 - sharp) * pcf(u_far_shadow, far * 0.5 + 0.5);
  }
  return lit;
}

// Shades a leaf, which lets `translucency` of the light pass, and glows against the sun.
vec3 shade_leaf(vec3 color, vec3 position, vec3 normal, float translucency, float sky_visibility) {
  float facing = dot(normal, u_sun), behind = pow(saturate(dot(normalize(position - u_eye), u_sun)), 3.0);
  vec3 direct = saturate((facing + translucency) / (1.0 + translucency)) * (1.0 - 0.6 * translucency) + translucency * vec3(1.1, 1.0, 0.3) * (0.25 + 1.5 * behind);
  // Some sun gets through the leaves that shade it.
  float lit = mix(sun_visibility(position, normal + u_sun * 1.5), 1.0, translucency * 0.16);
  return (color + SHEEN) * (sun_color() * direct * lit + ambient(normal) * sky_visibility * (1.0 + translucency * 0.5));
}
#endif
