// Starts every outdoor shader: the sun, the sky and the haze. Colours are what a white matt surface reflects.

layout(std140) uniform Outdoors {
  mat4 u_world_to_far_shadow;
  mat4 u_screen_to_direction;
  mat4 u_world_to_last_clip;
  vec4 u_area; // The terrain's north-west corner, and its size.
  vec4 u_overlay_area;
  float u_far_shadow_texel;
  float u_pixel_angle;
  float u_base; // The height of the terrain's underside.
  float u_dryness;
  vec2 u_downwind;
  float u_wind_strength;
  float u_gusts;
  vec2 u_clock; // The metres that the air has travelled, and the seconds.
  vec2 u_last_clock;
  float u_rain;
  float u_ground_tint;
  float u_grass_distance;
  vec4 u_overlay_ramp[5];
};

uniform sampler2D u_noise;

const float TAU = 6.2831853;
// What every surface mirrors, whatever its colour. The tone mapping expects some, and would else make shade too deep.
const float SHEEN = 0.011;
const int VIEW_COLOR = 0, VIEW_MOTION = 1, VIEW_DEPTH = 2, VIEW_FURNACE = 3;

// Like `smoothstep`, but also defined when `from` is above `to`.
float smooth_step(float from, float to, float value) {
  float along = saturate((value - from) / (to - from));
  return along * along * (3.0 - 2.0 * along);
}

// The depth view: brighter with nearness, and with a band at each doubling.
vec3 depth_color(float dist) {
  float doublings = log2(max(dist, 0.25)), near = pow(saturate(0.85 - doublings / 14.0), 2.2);
  return vec3(near, near, near * (0.6 + 0.8 * abs(fract(doublings) - 0.5))) + 0.04;
}

float wave(float turns) {
  float within = 1.0 - 2.0 * fract(turns);
  return 4.0 * within * (1.0 - abs(within));
}

// The wind's strength. `Wind::strength_at` in the core does the same calculation.
float wind_at(vec2 at, vec2 clock) {
  float along = dot(at, u_downwind) - clock.x, across = u_downwind.x * at.y - u_downwind.y * at.x;
  float crest = 0.5 + 0.5 * wave(along * 0.04 + 0.25 * wave(across * 0.017 + along * 0.007));
  float gust = crest * crest * (0.7 + 0.3 * wave(across * 0.029 - along * 0.011));
  return u_wind_strength * (1.0 + u_gusts * (2.2 * gust - 0.7));
}

// Four noises about zero that repeat every `period`, without what is finer than `footprint`. They fade before their
// period would show.
vec4 noise(vec2 at, float period, float footprint) {
  return (textureLod(u_noise, at / period, log2(footprint * 256.0 / period)) * 2.0 - 1.0) * smooth_step(10.0, 60.0, period / footprint);
}

// Four random numbers from 0 to 1: Jarzynski and Olano's pcg4d (2020).
vec4 hash4(uvec4 v) {
  v = v * 1664525u + 1013904223u;
  v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
  v ^= v >> 16u;
  v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
  return vec4(v >> 8u) / 16777216.0;
}

// No two plants have quite the same colour, and neighbours are alike.
vec3 plant_tint(vec3 foot) {
  vec2 random = hash4(uvec4(ivec2(floor(foot.xz * 16.0)), 0, 0)).xy - 0.5 + noise(foot.xz, 230.0, 2.0).zw;
  return (1.0 + 0.36 * random.x) * vec3(1.0 + 0.34 * random.y, 1.0, 1.0 - 0.2 * random.y);
}

// Bark and stone are mottled, in streaks down their sides: a shade, and a bump.
vec4 mottle(vec3 position, vec3 normal, float footprint) {
  vec4 side = noise(vec2(position.x + position.z * 0.8, position.y * 0.25), 1.9, footprint);
  return mix(side, noise(position.xz, 1.9, footprint), smooth_step(0.3, 0.7, abs(normal.y)));
}

// 1 in broad day, and 0 with the sun on the horizon.
float day() { return smooth_step(-0.02, 0.42, u_sun.y); }

float overcast() { return smooth_step(0.0, 0.6, u_rain); }

// The light of the sky, greyed by rain and dimmed by dusk.
vec3 apply_weather(vec3 clear) {
  return mix(clear, luminance(clear) * vec3(0.92, 0.98, 1.06), overcast()) * mix(0.25, 1.0, smooth_step(-0.18, 0.04, u_sun.y));
}

// Sunlight, reddened by the air that it has crossed.
vec3 sun_color() {
  vec3 through_air = exp(-vec3(0.03, 0.15, 0.36) * (1.0 / (max(u_sun.y, 0.0) + 0.07) - 0.7));
  return 2.8 * through_air * smooth_step(-0.03, 0.03, u_sun.y) * (1.0 - 0.9 * overcast());
}

vec3 sun_disc(vec3 direction) { return sun_color() * (1.0 - overcast()) * 4.0 * smooth_step(0.99985, 0.99993, dot(direction, u_sun)); }

vec3 horizon_color() { return mix(vec3(0.95, 0.64, 0.48), vec3(0.62, 0.74, 0.9), day()); }

// The sky without clouds or the sun's disc.
vec3 clear_sky(vec3 direction) {
  vec3 zenith = mix(mix(vec3(0.3, 0.38, 0.66), vec3(0.14, 0.32, 0.8), day()), horizon_color(), overcast() * 0.8);
  float low = exp(-max(direction.y, 0.0) * 4.5), sunward = saturate(dot(direction, u_sun) * 0.5 + 0.5);
  vec3 glow = sun_color() * (pow(sunward, 6.0) * mix(0.6, 0.06, day()) * (0.25 + low) + pow(sunward, 90.0) * 0.2);
  return apply_weather(mix(zenith, horizon_color(), low)) * (1.0 - 0.55 * smooth_step(0.0, -0.7, direction.y)) + glow;
}

vec3 sky(vec3 direction) {
  vec3 clear = clear_sky(direction);
  if (direction.y <= 0.0) return clear;
  vec2 at = direction.xz / (direction.y + 0.12) - u_downwind * u_clock.x * 0.003;
  float fine = noise(at, 2.3, 0.004).y * 0.22, depth = noise(at, 11.0, 0.004).x + fine - 0.08;
  float shading = saturate(0.6 + 4.0 * (depth + 0.08 - fine * 0.6 - noise(at + u_sun.xz * 0.13, 11.0, 0.03).x) - depth * 0.9);
  vec3 cloud = apply_weather(horizon_color()) * (0.8 - overcast() * depth * 0.7) + sun_color() * 0.27 * shading;
  return mix(clear, cloud, smooth_step(0.0, 0.28, depth + overcast()) * smooth_step(0.0, 0.16, direction.y));
}

// Ambient light from the whole sky, and from the ground below.
vec3 ambient(vec3 normal) {
  vec3 above = apply_weather(mix(vec3(0.8, 0.68, 0.74), vec3(0.58, 0.7, 0.92), day())) * (1.0 + 0.5 * overcast());
  vec3 below = vec3(0.12, 0.14, 0.06) * (above + sun_color() * max(u_sun.y, 0.0));
  return mix(below, above, 0.5 + 0.5 * normal.y);
}

// A small terrain gets thicker air, for the sake of depth, and so does rain.
float transmittance_to(vec3 position) { return exp(-distance(position, u_eye) * (1.0 + 3.0 * u_rain) / (2000.0 + 8.0 * max(u_area.z, u_area.w))); }

vec3 apply_haze(vec3 color, vec3 position) {
  vec3 direction = normalize(position - u_eye);
  return mix(clear_sky(vec3(direction.x, max(direction.y, 0.06), direction.z)), color, transmittance_to(position));
}
