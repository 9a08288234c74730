// Starts every outdoor shader: the sun, the sky and the haze. Colours are what a white matt surface reflects.

layout(std140) uniform Outdoors {
  mat4 u_world_to_far_shadow;
  mat4 u_screen_to_heading;
  vec4 u_area; // The terrain's north-west corner, and its size.
  vec4 u_wash_area;
  float u_far_shadow_texel;
  float u_pixel_angle;
  float u_base; // The height of the terrain's underside.
  float u_dryness;
  vec4 u_wash_ramp[5];
};

uniform sampler2D u_noise;

// Four noises about zero that repeat every `period`, without what is finer than `footprint`.
vec4 noise(vec2 at, float period, float footprint) {
  return textureLod(u_noise, at / period, log2(footprint * 256.0 / period)) * 2.0 - 1.0;
}

// Four numbers from 0 to 1: Jarzynski and Olano's pcg4d (2020).
vec4 hashed(uvec4 v) {
  v = v * 1664525u + 1013904223u;
  v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
  v ^= v >> 16u;
  v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
  return vec4(v >> 8u) / 16777216.0;
}

float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// 1 in broad day, and 0 with the sun on the horizon.
float day() { return smoothstep(-0.02, 0.42, u_sun.y); }

// Reddened by the air that it has crossed.
vec3 sun_color() { return 3.1 * exp(-vec3(0.075, 0.125, 0.225) / (max(u_sun.y, 0.0) + 0.06)) * smoothstep(-0.03, 0.03, u_sun.y); }

vec3 horizon_color() { return mix(vec3(0.62, 0.46, 0.42), vec3(0.62, 0.74, 0.9), day()); }

// With neither clouds nor the sun's disc.
vec3 clear_sky(vec3 heading) {
  vec3 zenith = mix(vec3(0.12, 0.18, 0.38), vec3(0.14, 0.32, 0.8), day());
  float low = exp(-max(heading.y, 0.0) * 4.5), sunward = dot(heading, u_sun) * 0.5 + 0.5;
  vec3 glow = sun_color() * (pow(sunward, 6.0) * mix(0.45, 0.05, day()) * (0.25 + low) + pow(sunward, 90.0) * 0.14);
  return mix(zenith, horizon_color(), low) * (1.0 - 0.55 * smoothstep(0.0, -0.7, heading.y)) + glow;
}

vec3 sky(vec3 heading) {
  vec3 clear = clear_sky(heading);
  if (heading.y <= 0.0) return clear;
  vec2 at = heading.xz / (heading.y + 0.12);
  float fine = noise(at, 2.3, 0.004).y * 0.22, depth = noise(at, 11.0, 0.004).x + fine - 0.08;
  float shading = saturate(0.6 + 4.0 * (depth + 0.08 - fine * 0.6 - noise(at + u_sun.xz * 0.13, 11.0, 0.03).x) - depth * 0.9);
  vec3 cloud = horizon_color() * 0.78 + sun_color() * 0.2 * shading;
  return mix(clear, cloud, smoothstep(0.0, 0.28, depth) * smoothstep(0.0, 0.16, heading.y));
}

// From the whole sky, and from the ground below.
vec3 ambient(vec3 normal) {
  vec3 above = mix(vec3(0.4, 0.39, 0.48), vec3(0.52, 0.66, 0.9), day());
  vec3 below = vec3(0.1, 0.12, 0.05) * (above + sun_color() * max(u_sun.y, 0.0));
  return mix(below, above, 0.5 + 0.5 * normal.y);
}

// How much of what lies at a distance is lost in the air. A small terrain gets thicker air, for the sake of depth.
float haze(float away) { return 1.0 - exp(-away / (1800.0 + 5.0 * max(u_area.z, u_area.w))); }

vec3 hazed(vec3 color, vec3 position) {
  vec3 heading = normalize(position - u_eye);
  return mix(color, clear_sky(vec3(heading.x, max(heading.y, 0.06), heading.z)), haze(distance(position, u_eye)));
}
