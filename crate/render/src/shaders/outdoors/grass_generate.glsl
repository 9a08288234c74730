// Writes the record of one blade of grass, which blade.glsl reads. It follows from the blade's tile and index
// alone, so it stays put as the camera moves.

#ifdef VERTEX
const float TILE_SIZE = 4.0, UNDERCOAT = 0.4;
const float BLADE = 0.0, CLOVER = 1.0, FLOWER = 2.0;

uniform vec4 u_eye_range; // The eye that blades thin away from, and how far they reach.
uniform vec4 u_grass_shape; // Blades per tile, their height, and the width of a clump.
uniform vec4 u_grass_options; // Whether there is an undercoat, clover, flowers, and widening.

out vec4 o_root, o_tip, o_last_tip, o_albedo, o_ground;

// The middle of the nearest clump, and two random numbers of its own.
vec4 clump_near(vec2 at) {
  vec4 nearest = vec4(1e9);
  for (int corner = 0; corner < 4; corner++) {
    vec2 cell = floor(at / u_grass_shape.z - 0.5) + vec2(corner & 1, corner >> 1);
    vec4 clump = hash4(uvec4(ivec2(cell), 0, 3));
    clump.xy = (cell + clump.xy) * u_grass_shape.z;
    if (distance(clump.xy, at) < distance(nearest.xy, at)) nearest = clump;
  }
  return nearest;
}

// The direction in which the trample marks between two texels lay a blade down, and how flat.
vec3 trampling(vec2 at, vec2 marks) {
  vec3 flattest = vec3(0.0);
  for (int mark = int(marks.x); mark < int(marks.y); mark += 2) {
    vec4 ends = fetch(u_records, mark);
    vec2 size = fetch(u_records, mark + 1).xy, along = ends.zw - ends.xy;
    vec2 aside = at - ends.xy - along * saturate(dot(at - ends.xy, along) / (dot(along, along) + 1e-6));
    float flatness = size.y * smooth_step(size.x * 1.6, size.x * 0.7, length(aside));
    if (flatness > flattest.z) flattest = vec3(normalize(aside / size.x + along / (length(along) + 0.1) + 1e-4), flatness);
  }
  return flattest;
}

// `lean` is an angle in its direction. `phase` is the blade's own phase.
vec3 tip_at(vec2 clock, vec2 at, vec2 lean, float phase, float tall, vec3 trampled) {
  float push = wind_at(at, clock) * smooth_step(0.0, 0.5, tall), flutter = wave(clock.y * (1.1 + phase * 0.8) + phase * 9.0);
  lean += push / (1.0 + 0.45 * push) * (u_downwind * (1.0 + 0.16 * flutter) + vec2(-u_downwind.y, u_downwind.x) * 0.14 * wave(clock.y * 0.9 + phase * 5.0));
  lean = mix(lean, trampled.xy * 1.5, trampled.z);
  float angle = min(length(lean), 1.5);
  return tall * vec3(normalize(lean + 1e-5) * sin(angle) * 0.92, cos(angle)).xzy;
}

void main() {
  // Roberts's R2 sequence, of which every prefix is evenly spread.
  const vec2 R2 = vec2(0.7548777, 0.5698403);
  vec4 tuft = fetch(u_records, gl_InstanceID * 2);
  float index = tuft.z + float(gl_VertexID);
  uvec3 key = uvec3(ivec3(tuft.xy, index));
  vec4 random = hash4(uvec4(key, 1)), random2 = hash4(uvec4(key, 2));
  vec2 at = (tuft.xy + fract(hash4(uvec4(key.xy, 0, 0)).xy + index * R2 + (random.xy - 0.5) * 0.03)) * TILE_SIZE;
  bool is_under = random.z < UNDERCOAT;
  vec4 clump = clump_near(at);
  vec2 outward = (at - clump.xy) / u_grass_shape.z;
  if (!is_under) at -= outward * u_grass_shape.z * 0.12;

  vec3 root = vec3(at.x, height_at(at), at.y);
  float dist = distance(root, u_eye_range.xyz), kept = min(pow(u_eye_range.w / 4.0 / dist, 1.5), 1.0);
  float density = map_at(u_grass_density, at).r, rank = index / u_grass_shape.x;
  // A blade narrows to nothing before it is dropped, and those that stay grow wider.
  float presence = saturate((kept - rank) / (0.25 * kept)) * smooth_step(u_eye_range.w, u_eye_range.w * 0.7, dist);
  if (random.w >= density * density * 1.2 || !is_on_terrain(at)) presence = 0.0;

  vec4 patch_noise = noise(at, 46.0, 0.3), normals = map_at(u_terrain_normals, at);
  float tall = u_grass_shape.y * mix(0.4, 1.0, saturate(0.55 * clump.z + 0.45 * random2.x + patch_noise.z * 0.6)) * mix(0.45, 1.0, density) * (1.0 - 0.35 * dot(outward, outward));
  float half_width = mix(0.0045, 0.0075, random2.y), head = 0.0, kind = BLADE;
  vec2 lean = outward * 0.75 + (random2.zw - 0.5) * 0.85;
  vec3 albedo = grass_color(at, normals.w, 0.5) * (0.8 + 0.3 * clump.w + 0.35 * random.x) * vec3(0.9 + 0.3 * clump.z, 1.0, 1.0);
  if (is_under && u_grass_options.y > 0.0 && random.y < (patch_noise.x - 0.08) * 5.0) {
    kind = CLOVER;
    tall = min(tall, 0.1 + 0.14 * random2.x);
    head = 0.019;
    albedo = mix(albedo, vec3(0.04, 0.13, 0.035), 0.7) * (0.8 + 0.6 * random2.y);
  } else if (is_under) {
    presence *= u_grass_options.x;
    tall *= 0.42;
    half_width *= 1.3;
    lean = (random2.zw - 0.5) * 2.6;
    albedo *= 0.85;
  } else if (u_grass_options.z > 0.0 && random.y < min(patch_noise.y - 0.12, 0.16) * 0.55 * (1.0 - map_at(u_canopy, at).r)) {
    kind = FLOWER + floor(saturate(0.5 + patch_noise.w * 2.2 + (random.x - 0.5) * 0.3) * 2.99);
    tall = u_grass_shape.y * mix(0.55, 0.9, random2.x);
    head = mix(0.011, 0.018, random2.y);
    lean *= 0.4;
  } else {
    // Clover keeps the grass over it low, and one blade in thirty is last year's.
    tall *= 1.0 - 0.5 * u_grass_options.y * saturate((patch_noise.x - 0.08) * 5.0);
    if (random.y > 0.966) albedo = vec3(0.36, 0.29, 0.12);
  }
  if (kind > BLADE) half_width = 0.0018;

  vec3 trampled = trampling(at, fetch(u_records, gl_InstanceID * 2 + 1).xy), normal = normal_of(normals);
  tall *= smooth_step(u_eye_range.w * 1.05, u_eye_range.w * 0.6, dist);
  vec3 tip = tip_at(u_clock, at, lean, random2.y, tall, trampled), last_tip = tip_at(u_last_clock, at, lean, random2.y, tall, trampled);
  float uphill = max(-dot(normal.xz, tip.xz) / normal.y, -0.5 * tall * trampled.z);
  float knee = mix(tip.y * 0.45 + tall * 0.33, tall * 0.12, trampled.z);

  vec2 side = normalize(vec2(-lean.y, lean.x) + (random.xy - 0.5) * 0.5), to_eye = normalize(u_eye_range.xz - at + 1e-4);
  vec2 broadside = vec2(-to_eye.y, to_eye.x);
  float edge_on = abs(dot(side, to_eye));
  side = normalize(side + u_grass_options.w * edge_on * edge_on * 1.2 * broadside * sign(dot(side, broadside)));

  float size = presence * pow(kept, -0.62);
  albedo = apply_gust_sheen(albedo, at) * wet_darkening(at) * (1.0 + 0.3 * trampled.z);
  o_root = vec4(root, kind);
  o_tip = vec4(tip + vec3(0.0, uphill, 0.0), half_width * size);
  o_last_tip = vec4(last_tip + vec3(0.0, uphill, 0.0), knee);
  o_albedo = vec4(albedo, atan(side.y, side.x));
  o_ground = vec4(normal.xz, sky_visibility_at(at), head * min(size, presence * 2.0));
  gl_Position = vec4(0.0);
}
#else
void main() { o_color = vec4(0.0); }
#endif
