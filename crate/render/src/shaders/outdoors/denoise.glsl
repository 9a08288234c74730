// One pass of an edge-avoiding à-trous filter, which also heeds the variance: Schied et al., "Spatiotemporal Variance-Guided
// Filtering" (2017). It blurs only the indirect light, divided by the albedo. The sun's own shadows have little noise, and stay sharp.

#ifdef VERTEX
void main() { gl_Position = screen_corner(0.0); }
#else
uniform sampler2D u_denoised; // The pass before: the light, and the standard deviation of its luminance.
uniform int u_step;

// What a difference in each guide costs a tap, at a step of one pixel. Farther taps must be more alike.
const float NORMAL_COST = 2.0, DISTANCE_COST = 2.0, ALBEDO_COST = 1.2;
// Luminances that differ by less than about four standard deviations count as noise.
const float NOISE_TOLERANCE = 16.0;
const float FALLOFF = 0.25;

ivec2 neighbour(ivec2 pixel, int tap, int stride) { return clamp(pixel + (ivec2(tap % 3, tap / 3) - 1) * stride, ivec2(0), ivec2(u_viewport) - 1); }

vec4 light_at(ivec2 pixel) {
  if (u_step > 1) return texelFetch(u_denoised, pixel, 0);
  // A few paths say little of a pixel's own variance, so it takes that of those around it.
  float variance = 0.0;
  for (int tap = 0; tap < 9; tap++) {
    ivec2 at = neighbour(pixel, tap, 1);
    float deviation = texelFetch(u_path_indirect, at, 0).a / luminance(albedo_at(at));
    variance += deviation * deviation / 9.0;
  }
  vec3 light = texelFetch(u_path_indirect, pixel, 0).rgb / albedo_at(pixel);
  float paths = texelFetch(u_path_sum, pixel, 0).a;
  // One path has no variance at all, and is as uncertain as it is bright.
  return vec4(light, paths > 1.0 ? sqrt(variance / paths) : luminance(light));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 own = light_at(pixel), own_albedo = texelFetch(u_path_albedo, pixel, 0);
  vec3 own_normal = texelFetch(u_path_normal, pixel, 0).xyz, light = vec3(0.0);
  float variance = 0.0, weights = 1e-9;
  for (int tap = 0; tap < 9; tap++) {
    ivec2 at = neighbour(pixel, tap, u_step), offset = ivec2(tap % 3, tap / 3) - 1;
    if (texelFetch(u_path_sum, at, 0).a == 0.0) continue;
    vec4 other = light_at(at), albedo = texelFetch(u_path_albedo, at, 0);
    vec3 turn = 2.0 * (texelFetch(u_path_normal, at, 0).xyz - own_normal), tint = sqrt(albedo.rgb) - sqrt(own_albedo.rgb);
    float contrast = luminance(other.rgb - own.rgb);
    float guides = NORMAL_COST * dot(turn, turn) + DISTANCE_COST * abs(albedo.a - own_albedo.a) + ALBEDO_COST * dot(tint, tint);
    float noise = contrast * contrast / (NOISE_TOLERANCE * (own.a * own.a + other.a * other.a) + 1e-8);
    float weight = exp(-guides * float(u_step) - noise - FALLOFF * float(offset.x * offset.x + offset.y * offset.y));
    light += weight * other.rgb;
    variance += weight * weight * other.a * other.a;
    weights += weight;
  }
  o_color = vec4(light, sqrt(variance)) / weights;
}
#endif
