// From linear light to the canvas: tone mapping, then sRGB.

#ifdef VERTEX
void main() { gl_Position = screen_corner(0.0); }
#else
uniform sampler2D u_scene;

// The Khronos PBR Neutral curve, which leaves base colours as the artist chose them.
vec3 tone_map(vec3 color) {
  const float KNEE = 0.76, DESATURATION = 0.15;
  float darkest = min(color.r, min(color.g, color.b));
  color -= darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04;
  float peak = max(color.r, max(color.g, color.b));
  if (peak < KNEE) return color;
  float compressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  return mix(vec3(compressed), color * compressed / peak, 1.0 / (DESATURATION * (peak - compressed) + 1.0));
}

vec3 srgb(vec3 linear) {
  return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

void main() {
  vec4 scene = texelFetch(u_scene, ivec2(gl_FragCoord.xy), 0);
  vec3 color = max(scene.rgb, 0.0) / max(scene.a, 1e-4);
  o_color = premultiplied(vec4(srgb(tone_map(color)), saturate(scene.a)));
}
#endif
