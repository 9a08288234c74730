// A sun with shadows, under a smooth sky that needs no texture.

#ifdef FRAGMENT
uniform sampler2DShadow u_shadow;

// Colours are what a white matt surface facing the light reflects.
const vec3 SUN = vec3(1.0, 0.94, 0.86) * 0.86;
const vec3 BACK_LIGHT = vec3(0.72, 0.82, 1.0) * 0.42;
const vec3 ZENITH = vec3(0.50, 0.55, 0.64);
const vec3 NADIR = vec3(0.20, 0.18, 0.16);

// How much of the sun reaches a point, over a disc `softness` texels in radius.
float sunlight(vec3 position, vec3 normal, float softness) {
  const int TAPS = 10;
  const float GOLDEN_ANGLE = 2.399963;
  // Stepping off the surface by the filter's width keeps it from shadowing itself.
  vec3 lifted = position + normal * u_shadow_texel * (softness + 1.0);
  vec3 at = (u_world_to_shadow * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
  if (any(greaterThan(abs(at.xy - 0.5), vec2(0.5)))) return 1.0;
  vec2 radius = softness / vec2(textureSize(u_shadow, 0));
  float lit = 0.0;
  for (int tap = 0; tap < TAPS; tap++) {
    float angle = float(tap) * GOLDEN_ANGLE;
    vec2 offset = sqrt((float(tap) + 0.5) / float(TAPS)) * vec2(cos(angle), sin(angle));
    lit += textureLod(u_shadow, vec3(at.xy + offset * radius, min(at.z, 1.0)), 0.0);
  }
  return lit / float(TAPS);
}

// Opposite the sun and low, to part a dark figure from a dark page.
vec3 back_light_direction() { return normalize(vec3(-u_sun.x, 0.3, -u_sun.z)); }

// The sky in a direction, as blurred by a roughness of 0 to 1. At 1 it is the diffuse light.
vec3 sky(vec3 direction, float roughness) {
  float blur = mix(0.08, 1.0, roughness);
  vec3 gradient = mix(NADIR, ZENITH, saturate(0.5 + 0.5 * direction.y / blur));
  float horizon = exp(-direction.y * direction.y * 8.0 / blur) * (1.0 - roughness);
  return gradient + 0.35 * horizon;
}
#endif
