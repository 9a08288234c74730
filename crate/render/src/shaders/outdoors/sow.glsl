// Writes the record of one blade of grass, which blade.glsl reads. It follows from the blade's square and number
// alone, so it stays put as the camera moves.

#ifdef VERTEX
const float SOD = 4.0, UNDERCOAT = 0.4;
const float BLADE = 0.0, CLOVER = 1.0, FLOWER = 2.0;

uniform vec4 u_sight; // The eye that blades thin away from, and how far they reach.
uniform vec4 u_growth; // Blades to a square, their height, and the width of a clump.
uniform vec4 u_cover; // Whether there is an undercoat, clover, flowers, and widening.

flat out vec4 o_root, o_tip, o_last_tip, o_paint, o_site;

// The middle of the nearest clump, and two numbers of its own.
vec4 clump_near(vec2 at) {
  vec4 nearest = vec4(1e9);
  for (int corner = 0; corner < 4; corner++) {
    vec2 cell = floor(at / u_growth.z - 0.5) + vec2(corner & 1, corner >> 1);
    vec4 clump = hashed(uvec4(ivec2(cell), 0, 3));
    clump.xy = (cell + clump.xy) * u_growth.z;
    if (distance(clump.xy, at) < distance(nearest.xy, at)) nearest = clump;
  }
  return nearest;
}

// The way that the prints between two texels lay a blade down, and how flat.
vec3 trampling(vec2 at, vec2 prints) {
  vec3 flattest = vec3(0.0);
  for (int print = int(prints.x); print < int(prints.y); print += 2) {
    vec4 ends = fetch(u_records, print);
    vec2 size = fetch(u_records, print + 1).xy, along = ends.zw - ends.xy;
    vec2 aside = at - ends.xy - along * saturate(dot(at - ends.xy, along) / (dot(along, along) + 1e-6));
    float flatness = size.y * ease(size.x * 1.6, size.x * 0.7, length(aside));
    if (flatness > flattest.z) flattest = vec3(normalize(aside / size.x + along / (length(along) + 0.1) + 1e-4), flatness);
  }
  return flattest;
}

// `lean` is an angle in its direction. `beat` is the blade's own phase.
vec3 tip_at(vec2 clock, vec2 at, vec2 lean, float beat, float tall, vec3 trampled) {
  float push = wind_at(at, clock) * ease(0.0, 0.5, tall), flutter = wave(clock.y * (1.1 + beat * 0.8) + beat * 9.0);
  lean += push / (1.0 + 0.45 * push) * (u_downwind * (1.0 + 0.16 * flutter) + vec2(-u_downwind.y, u_downwind.x) * 0.14 * wave(clock.y * 0.9 + beat * 5.0));
  lean = mix(lean, trampled.xy * 1.5, trampled.z);
  float angle = min(length(lean), 1.5);
  return tall * vec3(normalize(lean + 1e-5) * sin(angle) * 0.92, cos(angle)).xzy;
}

void main() {
  // Roberts's R2 sequence, of which every prefix is evenly spread.
  const vec2 R2 = vec2(0.7548777, 0.5698403);
  vec4 tuft = fetch(u_records, gl_InstanceID * 2);
  float number = tuft.z + float(gl_VertexID);
  uvec3 key = uvec3(ivec3(tuft.xy, number));
  vec4 own = hashed(uvec4(key, 1)), more = hashed(uvec4(key, 2));
  vec2 at = (tuft.xy + fract(hashed(uvec4(key.xy, 0, 0)).xy + number * R2 + (own.xy - 0.5) * 0.03)) * SOD;
  bool is_under = own.z < UNDERCOAT;
  vec4 clump = clump_near(at);
  vec2 outward = (at - clump.xy) / u_growth.z;
  if (!is_under) at -= outward * u_growth.z * 0.12;

  vec3 root = vec3(at.x, height_at(at), at.y);
  float away = distance(root, u_sight.xyz), kept = min(pow(u_sight.w / 4.0 / away, 1.5), 1.0);
  float turf = map_at(u_turf, at).r, rank = number / u_growth.x;
  // A blade narrows to nothing before it is dropped, and those that stay grow wider.
  float presence = saturate((kept - rank) / (0.25 * kept)) * ease(u_sight.w, u_sight.w * 0.7, away);
  if (own.w >= turf * turf * 1.2 || !is_on_terrain(at)) presence = 0.0;

  vec4 drifts = noise(at, 46.0, 0.3), form = map_at(u_form, at);
  float tall = u_growth.y * mix(0.4, 1.0, saturate(0.55 * clump.z + 0.45 * more.x + drifts.z * 0.6)) * mix(0.45, 1.0, turf) * (1.0 - 0.35 * dot(outward, outward));
  float half_width = mix(0.0045, 0.0075, more.y), head = 0.0, kind = BLADE;
  vec2 lean = outward * 0.75 + (more.zw - 0.5) * 0.85;
  vec3 paint = turf_color(at, form.w, 0.5) * (0.8 + 0.3 * clump.w + 0.35 * own.x) * vec3(0.9 + 0.3 * clump.z, 1.0, 1.0);
  if (is_under && u_cover.y > 0.0 && own.y < (drifts.x - 0.08) * 5.0) {
    kind = CLOVER;
    tall = min(tall, 0.1 + 0.14 * more.x);
    head = 0.019;
    paint = mix(paint, vec3(0.04, 0.13, 0.035), 0.7) * (0.8 + 0.6 * more.y);
  } else if (is_under) {
    presence *= u_cover.x;
    tall *= 0.42;
    half_width *= 1.3;
    lean = (more.zw - 0.5) * 2.6;
    paint *= 0.85;
  } else if (u_cover.z > 0.0 && own.y < min(drifts.y - 0.12, 0.16) * 0.55 * (1.0 - map_at(u_canopy, at).r)) {
    kind = FLOWER + floor(saturate(0.5 + drifts.w * 2.2 + (own.x - 0.5) * 0.3) * 2.99);
    tall = u_growth.y * mix(0.55, 0.9, more.x);
    head = mix(0.011, 0.018, more.y);
    lean *= 0.4;
  } else {
    // Clover keeps the grass over it low, and one blade in thirty is last year's.
    tall *= 1.0 - 0.5 * u_cover.y * saturate((drifts.x - 0.08) * 5.0);
    if (own.y > 0.966) paint = vec3(0.36, 0.29, 0.12);
  }
  if (kind > BLADE) half_width = 0.0018;

  vec3 trampled = trampling(at, fetch(u_records, gl_InstanceID * 2 + 1).xy), normal = normal_of(form);
  tall *= ease(u_sight.w * 1.05, u_sight.w * 0.6, away);
  vec3 tip = tip_at(u_clock, at, lean, more.y, tall, trampled), last_tip = tip_at(u_last_clock, at, lean, more.y, tall, trampled);
  float uphill = max(-dot(normal.xz, tip.xz) / normal.y, -0.5 * tall * trampled.z);
  float knee = mix(tip.y * 0.45 + tall * 0.33, tall * 0.12, trampled.z);

  vec2 side = normalize(vec2(-lean.y, lean.x) + (own.xy - 0.5) * 0.5), to_eye = normalize(u_sight.xz - at + 1e-4);
  vec2 broadside = vec2(-to_eye.y, to_eye.x);
  float edge_on = abs(dot(side, to_eye));
  side = normalize(side + u_cover.w * edge_on * edge_on * 1.2 * broadside * sign(dot(side, broadside)));

  float size = presence * pow(kept, -0.62);
  paint = ruffled(paint, at) * soaked(at) * (1.0 + 0.3 * trampled.z);
  o_root = vec4(root, kind);
  o_tip = vec4(tip + vec3(0.0, uphill, 0.0), half_width * size);
  o_last_tip = vec4(last_tip + vec3(0.0, uphill, 0.0), knee);
  o_paint = vec4(paint, atan(side.y, side.x));
  o_site = vec4(normal.xz, openness_at(at), head * min(size, presence * 2.0));
  gl_Position = vec4(0.0);
}
#else
void main() { o_color = vec4(0.0); }
#endif
