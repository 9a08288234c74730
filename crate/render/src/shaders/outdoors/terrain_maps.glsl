// The terrain's shape and maps, and what its ground looks like.

uniform sampler2D u_heights, u_terrain_albedo, u_terrain_normals, u_canopy, u_grass_density;

const vec3 FOREST_COLOR = vec3(0.025, 0.052, 0.018);
const vec3 DEEP_WATER = vec3(0.008, 0.04, 0.042);

vec2 terrain_uv(vec2 at) { return (at - u_area.xy) / u_area.zw; }

bool is_on_terrain(vec2 at) { return all(lessThanEqual(abs(terrain_uv(at) - 0.5), vec2(0.5))); }

// The outermost samples of a map lie on the edges of its area.
vec4 map_at(sampler2D map, vec2 uv, float level) {
  vec2 size = vec2(textureSize(map, 0));
  return textureLod(map, (uv * (size - 1.0) + 0.5) / size, level);
}

vec4 map_at(sampler2D map, vec2 at) { return map_at(map, terrain_uv(at), 0.0); }

float sample_height(ivec2 coord) { return texelFetch(u_heights, coord, 0).r; }

// The height on the terrain's own triangles.
float height_at(vec2 at) {
  vec2 cells = vec2(textureSize(u_heights, 0) - 1), coord = clamp(terrain_uv(at), 0.0, 1.0) * cells;
  ivec2 first = ivec2(min(coord, cells - 1.0));
  vec2 across = coord - vec2(first);
  bool is_south_east = across.x + across.y > 1.0;
  float corner = sample_height(first + int(is_south_east));
  vec2 rise = vec2(sample_height(first + ivec2(1, 0)), sample_height(first + ivec2(0, 1))) - corner;
  return corner + dot(rise, is_south_east ? 1.0 - across.yx : across);
}

vec3 normal_of(vec4 normals) {
  vec2 level = normals.xy * 2.0 - 1.0;
  return vec3(level.x, sqrt(max(1.0 - dot(level, level), 1e-3)), level.y);
}

// The fraction of the sky's light that gets past the hills and the crowns.
float sky_visibility_at(vec2 at) { return map_at(u_terrain_normals, at).z * (1.0 - 0.5 * map_at(u_canopy, terrain_uv(at), 1.0).r); }

// The factor by which rain darkens a colour. Crowns keep most of it off.
float wet_darkening(vec2 at) { return 1.0 - 0.5 * u_rain * (1.0 - 0.9 * map_at(u_canopy, at).r); }

// Grass that a gust bends shows its paler side.
vec3 apply_gust_sheen(vec3 color, vec2 at) { return mix(color, color * 1.5 + 0.035, saturate(0.6 * wind_at(at, u_clock) - 0.1)); }

vec3 grass_color(vec2 at, float dryness, float footprint) {
  const vec3 LUSH = vec3(0.058, 0.135, 0.024), FRESH = vec3(0.15, 0.215, 0.036), STRAW = vec3(0.34, 0.27, 0.1);
  vec4 variation = noise(at, 170.0, footprint) + 0.6 * noise(at.yx, 37.0, footprint) + 0.4 * noise(at, 2300.0, footprint);
  vec3 green = mix(LUSH, FRESH, saturate(0.5 + 1.1 * variation.x));
  return mix(green, STRAW, saturate((dryness * 0.55 + u_dryness) * (1.0 + 1.3 * variation.y) + 0.3 * max(variation.y - 0.2, 0.0)));
}

// `footprint` is the width of a pixel there.
vec3 ground_color(vec3 position, float footprint, out vec3 normal) {
  const vec3 LITTER = vec3(0.12, 0.08, 0.04);
  vec2 at = position.xz;
  vec4 coarse = noise(at, 61.0, footprint), fine = noise(at.yx, 7.3, footprint), grit = noise(at, 0.9, footprint);
  // Wandering by a part of a sample hides the grid of the maps.
  vec2 jittered = at + (coarse.zw + 0.5 * fine.zw) * u_area.zw / vec2(textureSize(u_terrain_albedo, 0));
  vec4 albedo = map_at(u_terrain_albedo, jittered), normals = map_at(u_terrain_normals, at);

  // Rock is seen from the side, and lies in beds.
  vec2 side = vec2(at.x + at.y * 0.7, position.y * 3.0 + coarse.x * 7.0);
  vec4 beds = noise(side, 43.0, footprint * 2.0) + 0.5 * noise(side, 9.0, footprint * 2.0);
  float stony = smooth_step(0.25, 0.6, albedo.a + 0.4 * fine.y), cracks = smooth_step(0.09, 0.0, abs(beds.y));
  vec3 soil = albedo.rgb * albedo.rgb * (1.0 + 0.35 * coarse.x + 0.4 * fine.x + 0.7 * grit.x);
  soil = mix(soil, LITTER * (1.0 + 1.3 * grit.y + fine.x * 0.5), 0.7 * map_at(u_canopy, at).r);
  vec3 bare = mix(soil, albedo.rgb * albedo.rgb * (1.0 + 0.7 * coarse.x + 0.8 * beds.x + 0.3 * grit.x - 0.35 * cracks), stony);

  float grassy = u_ground_tint * smooth_step(0.15, 0.75, map_at(u_grass_density, at).r + 0.3 * fine.y + 0.35 * grit.y + 0.15 * coarse.y);
  // Among the blades it is thatch in their shade, and beyond them it stands in for them.
  float among_blades = smooth_step(u_grass_distance + 0.01, u_grass_distance * 0.2, distance(position, u_eye));
  vec3 grass = apply_gust_sheen(grass_color(at, normals.w, footprint), at) * (1.0 + 0.35 * fine.x + 0.6 * grit.x) * (0.9 - 0.4 * among_blades);
  // Where trees are too small to draw, the ground stands in for them too.
  float wooded = smooth_step(2.0, 9.0, distance(position, u_eye) * u_pixel_angle) * saturate(3.0 * map_at(u_canopy, terrain_uv(at), 1.2).r);
  vec2 bump = fine.zw * 0.25 + grit.zw * 0.4 + beds.zw * stony * (1.0 - grassy);
  normal = normalize(normal_of(normals) + vec3(bump.x, 0.0, bump.y));
  return mix(mix(bare, grass, grassy), FOREST_COLOR, wooded) * wet_darkening(at);
}

// The normal of the rippling water.
vec3 water_normal(vec2 at, float footprint) {
  vec2 ripple = noise(at - u_downwind * u_clock.y * 0.35, 9.0, footprint * 2.0).xy + noise(at.yx + u_clock.y * 0.2, 31.0, footprint * 2.0).zw * 0.6;
  ripple += noise(at + u_downwind * u_clock.y * 0.1, 2.1, footprint * 2.0).xy * 0.7;
  vec2 drops = noise(at + floor(u_clock.y * 9.0) * 0.37, 1.7, footprint).zw * u_rain * 2.5;
  return normalize(vec3(ripple * (0.25 + wind_at(at, u_clock)) + drops, 11.0).xzy);
}

// The colour of the cut face around the terrain.
vec3 cut_face_color(vec3 position, float footprint) {
  float depth = height_at(position.xz) - position.y, size = u_area.z * 0.25;
  float bed = noise(vec2((position.x + position.z) * 0.1, position.y * 2.0 - depth), size, footprint * 2.0).x;
  return mix(vec3(0.06, 0.042, 0.028), vec3(0.075, 0.07, 0.068) * (1.0 + 0.35 * bed), smooth_step(0.0, size * 0.025, depth));
}
