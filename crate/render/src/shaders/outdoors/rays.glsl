// What a ray meets first, in the table that world.rs builds.

#ifdef FRAGMENT
uniform sampler2D u_traced, u_atlas;
uniform vec4 u_layout; // Where the top tree, its items and the blades start, and how many items there are.
uniform float u_cells_a_side;

const int GENERATED = 0, MODELLED = 1, WATER = 2, GROUND = 3, GRASS = 4, CUT_FACE = 5, NOTHING = 6;
const float FAR = 1e9;

struct Ray {
  vec3 origin;
  vec3 heading;
};

struct Hit {
  float away;
  int kind;
  int item; // Its first texel, or that of its blade.
  int triangle; // Likewise, or its number in its blade.
  vec2 across; // The weights of the triangle's second and third corners.
  vec3 normal; // Of the triangle, in the space of its item.
};

// Both levels share it. An entry is a node's number, or −1 less a leaf's.
int stack[72];
int depth;

vec4 word(int at) { return fetch(u_traced, at); }

vec3 inverse_of(vec3 heading) { return 1.0 / mix(heading, vec3(1e-12), lessThan(abs(heading), vec3(1e-12))); }

// The next leaf of the tree at `root` that the ray may meet between two distances, or −1 once the stack is down to `bottom`.
int next_leaf(int root, int bottom, vec3 origin, vec3 inverse, vec2 range) {
  while (depth > bottom) {
    int entry = stack[--depth], at = root + entry * 7;
    if (entry < 0) return -1 - entry;
    vec4 near = vec4(range.x), far = vec4(range.y), inside = word(at + 6);
    for (int axis = 0; axis < 3; axis++) {
      vec4 low = (word(at + axis) - origin[axis]) * inverse[axis], high = (word(at + 3 + axis) - origin[axis]) * inverse[axis];
      near = max(near, min(low, high));
      far = min(far, max(low, high));
    }
    inside = mix(vec4(0.0), inside, lessThanEqual(near, far));
    near = mix(near, vec4(-1.0), equal(inside, vec4(0.0)));
    // A sorting network, farthest first, so that the nearest is taken next.
    if (near.x < near.y) { near.xy = near.yx; inside.xy = inside.yx; }
    if (near.z < near.w) { near.zw = near.wz; inside.zw = inside.wz; }
    if (near.x < near.z) { near.xz = near.zx; inside.xz = inside.zx; }
    if (near.y < near.w) { near.yw = near.wy; inside.yw = inside.wy; }
    if (near.y < near.z) { near.yz = near.zy; inside.yz = inside.zy; }
    for (int lane = 0; lane < 4 && inside[lane] != 0.0 && depth < stack.length(); lane++) stack[depth++] = int(inside[lane]);
  }
  return -1;
}

// Möller and Trumbore (1997): the distance, and the weights of `b` and `c`. It overlaps its neighbours by a hair.
vec3 crossing(Ray ray, vec3 a, vec3 b, vec3 c) {
  vec3 p = cross(ray.heading, c - a), offset = ray.origin - a, q = cross(offset, b - a);
  vec3 found = vec3(dot(c - a, q), dot(offset, p), dot(ray.heading, q)) / dot(b - a, p);
  return found.x > 0.0 && min(found.y, found.z) > -1e-4 && found.y + found.z < 1.0001 ? found : vec3(FAR);
}

// Where the ray enters a box, and where it leaves.
vec2 span(Ray ray, vec3 low, vec3 high) {
  vec3 inverse = inverse_of(ray.heading), a = (low - ray.origin) * inverse, b = (high - ray.origin) * inverse;
  vec3 near = min(a, b), far = max(a, b);
  return vec2(max(max(near.x, near.y), max(near.z, 0.0)), min(min(far.x, far.y), far.z));
}

vec4 blended(int at, vec2 across) { return mat3x4(word(at), word(at + 1), word(at + 2)) * vec3(1.0 - across.x - across.y, across); }

vec4 triangle_color(int at, vec2 across) {
  vec4 color = blended(at + 6, across);
  int cell = int(word(at + 9).x), side = int(u_cells_a_side);
  if (cell < 0) return color;
  vec2 uv = clamp(fract(vec2(blended(at, across).w, blended(at + 3, across).w)), 0.001, 0.999);
  return color * textureLod(u_atlas, (vec2(cell % side, cell / side) + uv) / u_cells_a_side, 0.0);
}

void meet_instance(Ray ray, int item, int kind, inout Hit hit) {
  mat3x4 to_mesh = mat3x4(word(item), word(item + 1), word(item + 2));
  Ray local = Ray(vec4(ray.origin, 1.0) * to_mesh, vec4(ray.heading, 0.0) * to_mesh);
  vec3 slice = word(item + 3).xyz, inverse = inverse_of(local.heading);
  vec2 levels = (slice.yz - local.origin.y) * inverse.y, range = vec2(max(min(levels.x, levels.y), 0.0), max(levels.x, levels.y));
  int root = int(slice.x), bottom = depth;
  if (depth < stack.length()) stack[depth++] = 0;
  while (true) {
    int leaf = next_leaf(root, bottom, local.origin, inverse, vec2(range.x, min(range.y, hit.away)));
    if (leaf < 0) break;
    int at = root - 10 * (leaf + 1);
    vec3 a = word(at).xyz, b = word(at + 1).xyz, c = word(at + 2).xyz, found = crossing(local, a, b, c);
    vec3 point = local.origin + local.heading * found.x;
    if (found.x >= hit.away || point.y < slice.y || point.y > slice.z || kind == WATER && !is_on_terrain(point.xz)) continue;
    if (kind == MODELLED && word(at + 9).y > 0.0 && triangle_color(at, found.yz).a < word(at + 9).y) continue;
    hit = Hit(found.x, kind, item, at, found.yz, cross(b - a, c - a));
  }
}

// Walks the cells of one block of the terrain.
void meet_ground(Ray ray, int item, inout Hit hit) {
  ivec2 last = textureSize(u_heights, 0) - 2;
  vec2 size = u_area.zw / vec2(last + 1), within = span(ray, word(item).xyz, word(item + 1).xyz), inverse = inverse_of(ray.heading).xz;
  ivec2 cell = clamp(ivec2((ray.origin.xz + ray.heading.xz * within.x - u_area.xy) / size), ivec2(0), last), stride = ivec2(sign(inverse));
  for (float away = within.x; away <= min(within.y, hit.away) && cell == clamp(cell, ivec2(0), last);) {
    vec2 low = u_area.xy + vec2(cell) * size, high = low + size;
    vec3 north_east = vec3(high.x, sample_height(cell + ivec2(1, 0)), low.y), south_west = vec3(low.x, sample_height(cell + ivec2(0, 1)), high.y);
    for (int half_cell = 0; half_cell < 2; half_cell++) {
      vec3 corner = vec3(half_cell == 0 ? low : high, sample_height(cell + half_cell)).xzy;
      float found = crossing(ray, corner, north_east, south_west).x;
      if (found < hit.away) hit = Hit(found, GROUND, item, 0, vec2(0.0), cross(north_east - corner, south_west - corner));
    }
    vec2 leaves = (mix(low, high, greaterThan(stride, ivec2(0))) - ray.origin.xz) * inverse;
    cell += leaves.x < leaves.y ? ivec2(stride.x, 0) : ivec2(0, stride.y);
    away = min(leaves.x, leaves.y);
  }
}

void meet_blade(Ray ray, int at, inout Hit hit) {
  Blade blade = blade_at(u_traced, at);
  vec3 a = vec3(0.0), b = a;
  for (int vertex = 0; vertex < 9; vertex++) {
    vec3 c = blade_vertex(blade, blade.tip, vertex), found = crossing(ray, a, b, c);
    if (vertex >= 2 && found.x < hit.away) hit = Hit(found.x, GRASS, at, vertex - 2, found.yz, cross(b - a, c - a));
    a = b;
    b = c;
  }
}

// The terrain's own sides, from outside.
Hit cut_face(Ray ray) {
  vec2 within = span(ray, vec3(u_area.xy, u_base).xzy, vec3(u_area.xy + u_area.zw, FAR).xzy);
  vec3 point = ray.origin + ray.heading * within.x;
  vec2 outward = abs(share_of(point.xz) - 0.5);
  bool is_met = within.x > 0.0 && within.x < within.y && point.y < height_at(point.xz);
  return Hit(is_met ? within.x : FAR, is_met ? CUT_FACE : NOTHING, 0, 0, vec2(0.0), outward.x > outward.y ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0));
}

// If `any_will_do`, it is a ray toward the sun, and need not be the first.
Hit first_hit(Ray ray, bool meets_water, bool any_will_do) {
  Hit hit = cut_face(ray);
  vec3 inverse = inverse_of(ray.heading);
  stack[0] = 0;
  depth = 1;
  while (!(any_will_do && hit.kind != NOTHING)) {
    int leaf = next_leaf(int(u_layout.x), 0, ray.origin, inverse, vec2(0.0, hit.away)), item = int(u_layout.y) + leaf * 5;
    if (leaf < 0) break;
    int kind = leaf < int(u_layout.w) ? int(word(item + 4).w) : GRASS;
    if (kind == GRASS) meet_blade(ray, int(u_layout.z) + (leaf - int(u_layout.w)) * 5, hit);
    else if (kind == GROUND) meet_ground(ray, item, hit);
    else if (kind != WATER || meets_water) meet_instance(ray, item, kind, hit);
  }
  return hit;
}
#endif
