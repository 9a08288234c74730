// What a ray hits first, in the data texture that trace_scene.rs builds.

#ifdef FRAGMENT
uniform sampler2D u_trace_scene, u_atlas;
uniform vec4 u_layout; // Where the top tree, its items and the blades start, and how many items there are.
uniform float u_cells_per_side;

const int GENERATED = 0, MODELLED = 1, WATER = 2, GROUND = 3, GRASS = 4, CUT_FACE = 5, NOTHING = 6;
const float FAR = 1e9;

// The nearest hit so far.
float hit_distance;
int hit_kind;
int hit_item; // The first texel of the item or the blade.
int hit_triangle; // The triangle's first texel, or its index in its blade.
vec2 hit_barycentric; // The weights of the triangle's second and third corners.
vec3 hit_normal; // The triangle's normal, in the space of its item.

// The TLAS and the BLAS share this stack. An entry is a node index, or -1 - i for leaf i.
int stack[72];
int depth;

vec4 scene_texel(int at) { return fetch(u_trace_scene, at); }

// `found` is the distance and the barycentric weights.
void record_hit(vec3 found, int kind, int item, int triangle, vec3 normal) {
  hit_distance = found.x;
  hit_kind = kind;
  hit_item = item;
  hit_triangle = triangle;
  hit_barycentric = found.yz;
  hit_normal = normal;
}

vec3 inverse_of(vec3 direction) { return 1.0 / mix(direction, vec3(1e-12), lessThan(abs(direction), vec3(1e-12))); }

// The next leaf of the tree at `root` that the ray may hit between two distances, or −1 once the stack is down to `bottom`.
int next_leaf(int root, int bottom, vec3 origin, vec3 inverse, vec2 range) {
  while (depth > bottom) {
    int entry = stack[--depth], at = root + entry * 7;
    if (entry < 0) return -1 - entry;
    vec4 near = vec4(range.x), far = vec4(range.y), children = scene_texel(at + 6);
    for (int axis = 0; axis < 3; axis++) {
      vec4 low = (scene_texel(at + axis) - origin[axis]) * inverse[axis], high = (scene_texel(at + 3 + axis) - origin[axis]) * inverse[axis];
      near = max(near, min(low, high));
      far = min(far, max(low, high));
    }
    children = mix(vec4(0.0), children, lessThanEqual(near, far));
    near = mix(near, vec4(-1.0), equal(children, vec4(0.0)));
    // A sorting network, farthest first, so that the nearest is taken next.
    if (near.x < near.y) { near.xy = near.yx; children.xy = children.yx; }
    if (near.z < near.w) { near.zw = near.wz; children.zw = children.wz; }
    if (near.x < near.z) { near.xz = near.zx; children.xz = children.zx; }
    if (near.y < near.w) { near.yw = near.wy; children.yw = children.wy; }
    if (near.y < near.z) { near.yz = near.zy; children.yz = children.zy; }
    for (int lane = 0; lane < 4 && children[lane] != 0.0 && depth < stack.length(); lane++) stack[depth++] = int(children[lane]);
  }
  return -1;
}

// Möller and Trumbore (1997): the distance, and the weights of `b` and `c`. It overlaps its neighbours by a hair.
vec3 intersect_triangle(vec3 origin, vec3 direction, vec3 a, vec3 b, vec3 c) {
  vec3 p = cross(direction, c - a), offset = origin - a, q = cross(offset, b - a);
  vec3 found = vec3(dot(c - a, q), dot(offset, p), dot(direction, q)) / dot(b - a, p);
  return found.x > 0.0 && min(found.y, found.z) > -1e-4 && found.y + found.z < 1.0001 ? found : vec3(FAR);
}

// Where the ray enters a box, and where it leaves.
vec2 intersect_box(vec3 origin, vec3 direction, vec3 low, vec3 high) {
  vec3 inverse = inverse_of(direction), a = (low - origin) * inverse, b = (high - origin) * inverse;
  vec3 near = min(a, b), far = max(a, b);
  return vec2(max(max(near.x, near.y), max(near.z, 0.0)), min(min(far.x, far.y), far.z));
}

vec4 interpolate(int at, vec2 barycentric) { return mat3x4(scene_texel(at), scene_texel(at + 1), scene_texel(at + 2)) * vec3(1.0 - barycentric.x - barycentric.y, barycentric); }

vec4 triangle_color(int at, vec2 barycentric) {
  vec4 color = interpolate(at + 6, barycentric);
  int cell = int(scene_texel(at + 9).x), side = int(u_cells_per_side);
  if (cell < 0) return color;
  vec2 uv = clamp(fract(vec2(interpolate(at, barycentric).w, interpolate(at + 3, barycentric).w)), 0.001, 0.999);
  return color * textureLod(u_atlas, (vec2(cell % side, cell / side) + uv) / u_cells_per_side, 0.0);
}

// A triangle of an instance, in its mesh's space. Only what lies between the two heights of `slice` belongs to the instance.
void intersect_mesh_triangle(vec3 origin, vec3 direction, int item, int kind, int at, vec2 slice) {
  vec3 a = scene_texel(at).xyz, b = scene_texel(at + 1).xyz, c = scene_texel(at + 2).xyz, found = intersect_triangle(origin, direction, a, b, c);
  vec3 point = origin + direction * found.x;
  if (found.x >= hit_distance || point.y < slice.x || point.y > slice.y || kind == WATER && !is_on_terrain(point.xz)) return;
  if (kind == MODELLED && scene_texel(at + 9).y > 0.0 && triangle_color(at, found.yz).a < scene_texel(at + 9).y) return;
  record_hit(found, kind, item, at, cross(b - a, c - a));
}

// Walks the cells of one block of the terrain.
void intersect_ground(vec3 origin, vec3 direction, int item) {
  ivec2 last = textureSize(u_heights, 0) - 2;
  vec2 size = u_area.zw / vec2(last + 1), within = intersect_box(origin, direction, scene_texel(item).xyz, scene_texel(item + 1).xyz), inverse = inverse_of(direction).xz;
  ivec2 cell = clamp(ivec2((origin.xz + direction.xz * within.x - u_area.xy) / size), ivec2(0), last), stride = ivec2(sign(inverse));
  for (float dist = within.x; dist <= min(within.y, hit_distance) && cell == clamp(cell, ivec2(0), last);) {
    vec2 low = u_area.xy + vec2(cell) * size, high = low + size;
    vec3 north_east = vec3(high.x, sample_height(cell + ivec2(1, 0)), low.y), south_west = vec3(low.x, sample_height(cell + ivec2(0, 1)), high.y);
    for (int half_cell = 0; half_cell < 2; half_cell++) {
      vec3 corner = vec3(half_cell == 0 ? low : high, sample_height(cell + half_cell)).xzy;
      vec3 found = intersect_triangle(origin, direction, corner, north_east, south_west);
      if (found.x < hit_distance) record_hit(found, GROUND, item, 0, cross(north_east - corner, south_west - corner));
    }
    vec2 leaves = (mix(low, high, greaterThan(stride, ivec2(0))) - origin.xz) * inverse;
    cell += leaves.x < leaves.y ? ivec2(stride.x, 0) : ivec2(0, stride.y);
    dist = min(leaves.x, leaves.y);
  }
}

void intersect_blade(vec3 origin, vec3 direction, int at) {
  load_blade(u_trace_scene, at);
  vec3 a = vec3(0.0), b = a;
  for (int vertex = 0; vertex < 9; vertex++) {
    vec3 c = blade_vertex(blade_tip, vertex), found = intersect_triangle(origin, direction, a, b, c);
    if (vertex >= 2 && found.x < hit_distance) record_hit(found, GRASS, at, vertex - 2, cross(b - a, c - a));
    a = b;
    b = c;
  }
}

// Starts the hit with the terrain's own sides, from outside.
void intersect_cut_face(vec3 origin, vec3 direction) {
  vec2 within = intersect_box(origin, direction, vec3(u_area.xy, u_base).xzy, vec3(u_area.xy + u_area.zw, FAR).xzy);
  vec3 point = origin + direction * within.x;
  vec2 outward = abs(terrain_uv(point.xz) - 0.5);
  bool is_hit = within.x > 0.0 && within.x < within.y && point.y < height_at(point.xz);
  record_hit(vec3(is_hit ? within.x : FAR), is_hit ? CUT_FACE : NOTHING, 0, 0, outward.x > outward.y ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0));
}

// Sets the hit. With `any_hit`, as for a shadow ray, it need not be the first. One loop walks the TLAS and, on meeting an instance,
// its BLAS.
void trace(vec3 origin, vec3 direction, bool hits_water, bool any_hit) {
  intersect_cut_face(origin, direction);
  stack[0] = 0;
  depth = 1;
  // The instance that is being walked, or −1, and the ray in its space.
  int instance = -1, kind = NOTHING, root = int(u_layout.x), bottom = 0;
  vec3 local_origin = origin, local_direction = direction, inverse = inverse_of(direction);
  vec2 slice = vec2(0.0), range = vec2(0.0, FAR);
  while (!(any_hit && hit_kind != NOTHING)) {
    int leaf = next_leaf(root, bottom, local_origin, inverse, vec2(range.x, min(range.y, hit_distance)));
    if (instance >= 0 && leaf >= 0) {
      intersect_mesh_triangle(local_origin, local_direction, instance, kind, root - 10 * (leaf + 1), slice);
      continue;
    }
    if (instance >= 0) {
      instance = -1;
      root = int(u_layout.x);
      bottom = 0;
      local_origin = origin;
      inverse = inverse_of(direction);
      range = vec2(0.0, FAR);
      continue;
    }
    if (leaf < 0) break;

    int item = int(u_layout.y) + leaf * 5;
    kind = leaf < int(u_layout.w) ? int(scene_texel(item + 4).w) : GRASS;
    if (kind == GRASS) {
      intersect_blade(origin, direction, int(u_layout.z) + (leaf - int(u_layout.w)) * 5);
    } else if (kind == GROUND) {
      intersect_ground(origin, direction, item);
    } else if ((kind != WATER || hits_water) && depth < stack.length()) {
      mat3x4 to_mesh = mat3x4(scene_texel(item), scene_texel(item + 1), scene_texel(item + 2));
      vec3 blas = scene_texel(item + 3).xyz;
      instance = item;
      root = int(blas.x);
      slice = blas.yz;
      bottom = depth;
      stack[depth++] = 0;
      local_origin = vec4(origin, 1.0) * to_mesh;
      local_direction = vec4(direction, 0.0) * to_mesh;
      inverse = inverse_of(local_direction);
      vec2 levels = (slice - local_origin.y) * inverse.y;
      range = vec2(max(min(levels.x, levels.y), 0.0), max(levels.x, levels.y));
    }
  }
}
#endif
