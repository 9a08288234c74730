// Adds one path to each pixel of some tiles. Surfaces are matt, leaves pass a fraction of the light through, and the sun is
// sampled at every bounce.

#ifdef VERTEX
uniform float u_split;

// What lies left of the split is not shown, and is squeezed to nothing.
void main() {
  gl_Position = tile_corner(gl_VertexID);
  gl_Position.x = max(gl_Position.x, u_split * 2.0 - 1.0);
}
#else
uniform sampler2D u_old_sums;
uniform int u_pass, u_bounces, u_debug_view;

// A leaf's colour is what it reflects. With what it passes on, it scatters this many times as much.
const float LEAF_GAIN = 1.75;
const float SUN_RADIUS = 0.012, WATER_INDEX = 1.33;
// What a metre of water takes from each colour. It gives DEEP_WATER in its place.
const vec3 WATER_ABSORPTION = vec3(1.5, 0.8, 0.85);
// No bounce adds more than this, which trades a little light for no fireflies.
const float MAX_RADIANCE = 4.0;

struct Surface {
  vec3 color;
  vec3 facing; // The triangle's normal, on the side that was hit.
  vec3 normal;
  float translucency; // The fraction of the scattered light that leaves by the other side.
};

uint random_count = 0u;

// From pass to pass, a path's first draws follow Roberts's R4 sequence from a start of the pixel's own. Draws that all took
// the same steps would not be independent, so each takes its own multiple of them, and the later ones are plain random numbers.
vec4 next_random() {
  const vec4 R4 = vec4(0.8566749, 0.7338919, 0.6287067, 0.5385973);
  const float STRIDES[3] = float[](1.0, 1.4142136, 1.7320508);
  uint dimension = random_count++;
  if (dimension > 2u) return hash4(uvec4(gl_FragCoord.xy, u_pass, dimension));
  return fract(hash4(uvec4(gl_FragCoord.xy, 0, dimension)) + float(u_pass) * fract(R4 * STRIDES[dimension]));
}

vec3 on_sphere(vec2 uv) {
  float up = uv.x * 2.0 - 1.0;
  return vec3(vec2(cos(uv.y * TAU), sin(uv.y * TAU)) * sqrt(1.0 - up * up), up);
}

Surface surface_at(Hit hit, Ray ray, vec3 position, float footprint) {
  Surface surface = Surface(vec3(1.0), hit.normal, hit.normal, 0.0);
  if (hit.kind == GROUND) {
    Ground ground = ground_at(position, footprint);
    surface.color = ground.color;
    surface.normal = ground.normal;
  } else if (hit.kind == CUT_FACE) {
    surface.color = cut_face_color(position, footprint);
  } else if (hit.kind == WATER) {
    surface.normal = water_normal(position.xz, footprint);
  } else if (hit.kind == GRASS) {
    Blade blade = blade_at(u_trace_scene, hit.item);
    mat3x2 uvs = mat3x2(blade_uv(blade, hit.triangle), blade_uv(blade, hit.triangle + 1), blade_uv(blade, hit.triangle + 2));
    surface.color = blade_color(blade, uvs * vec3(1.0 - hit.barycentric.x - hit.barycentric.y, hit.barycentric));
    surface.translucency = 0.45;
  } else {
    mat3 to_world = mat3(scene_texel(hit.item).xyz, scene_texel(hit.item + 1).xyz, scene_texel(hit.item + 2).xyz);
    vec4 color = triangle_color(hit.triangle, hit.barycentric);
    surface.facing = to_world * hit.normal;
    surface.translucency = hit.kind == GENERATED ? saturate(1.0 - color.a) : scene_texel(hit.triangle + 9).y > 0.0 ? 0.35 : 0.0;
    surface.normal = normalize(surface.translucency > 0.3 ? surface.facing : to_world * interpolate(hit.triangle + 3, hit.barycentric).xyz);
    surface.color = color.rgb * mix(vec3(1.0), plant_tint(scene_texel(hit.item + 4).xyz), color.a < 1.0 ? 1.0 : 0.35) * (1.0 - 0.25 * u_rain);
    if (hit.kind == GENERATED && surface.translucency < 0.05) surface.color *= 1.0 + 0.8 * mottle(position, surface.normal, footprint).x;
  }
  if (surface.translucency > 0.05) surface.color = min(surface.color * LEAF_GAIN, 0.92);
  surface.color += SHEEN;
  surface.facing = normalize(surface.facing) * (dot(surface.facing, ray.direction) > 0.0 ? -1.0 : 1.0);
  surface.normal = normalize(surface.normal) * (dot(surface.normal, surface.facing) < 0.0 ? -1.0 : 1.0);
  if (u_debug_view == VIEW_FURNACE) surface.color = vec3(1.0);
  return surface;
}

// Reflects or refracts, by Schlick's Fresnel term. A reflection is faint but bright, and so is followed more often than that.
vec3 scatter_water(vec3 direction, Surface surface, bool is_leaving, float random, inout vec3 throughput) {
  vec3 normal = dot(surface.normal, direction) < 0.0 ? surface.normal : surface.facing;
  vec3 refracted = refract(direction, normal, is_leaving ? WATER_INDEX : 1.0 / WATER_INDEX), reflected = reflect(direction, normal);
  float fresnel = 0.03 + 0.97 * pow(saturate(1.0 + dot(is_leaving ? refracted : direction, normal)), 5.0);
  if (refracted == vec3(0.0)) fresnel = 1.0;
  float probability = is_leaving ? fresnel : max(fresnel, 0.5);
  throughput *= random < probability ? fresnel / probability : (1.0 - fresnel) / (1.0 - probability);
  return random < probability ? reflected - 2.0 * surface.facing * min(dot(reflected, surface.facing), 0.0) : refracted;
}

// A ray that starts just off a surface, on the side that `direction` leaves by.
Ray spawn_ray(vec3 position, Surface surface, vec3 direction) {
  float gap = 5e-4 + 1e-6 * (length(position) + distance(position, u_eye));
  return Ray(position + surface.facing * (dot(direction, surface.facing) < 0.0 ? -gap : gap), direction);
}

vec3 radiance(Ray ray) {
  bool is_furnace = u_debug_view == VIEW_FURNACE, is_wet = false;
  vec3 sum = vec3(0.0), throughput = vec3(1.0), first = u_eye;
  float footprint = 0.0;
  for (int bounce = 0; bounce <= u_bounces; bounce++) {
    Hit hit = first_hit(ray, u_debug_view != VIEW_DEPTH, false);
    if (u_debug_view == VIEW_DEPTH) return depth_color(min(hit.dist, 6e4));
    if (hit.kind == NOTHING) {
      sum += throughput * (is_furnace ? vec3(0.5) : sky(ray.direction));
      if (bounce == 0 && !is_furnace) sum += sun_disc(ray.direction);
      break;
    }
    vec3 position = ray.origin + ray.direction * hit.dist;
    if (bounce == 0) first = position;
    if (is_wet && !is_furnace) {
      vec3 clear = exp(-WATER_ABSORPTION * hit.dist);
      sum += throughput * (1.0 - clear) * DEEP_WATER * (sun_color() * max(u_sun.y, 0.0) * 0.7 + ambient(vec3(0.0, 1.0, 0.0)));
      throughput *= clear;
    }
    footprint += hit.dist * (bounce == 0 ? u_pixel_angle : 0.02);
    Surface surface = surface_at(hit, ray, position, footprint);
    vec4 random = next_random();
    if (hit.kind == WATER) {
      ray = spawn_ray(position, surface, scatter_water(ray.direction, surface, surface.facing.y < 0.0, random.z, throughput));
      is_wet = ray.direction.y < 0.0;
      continue;
    }

    throughput *= surface.color;
    vec3 to_sun = normalize(u_sun + on_sphere(next_random().xy) * SUN_RADIUS);
    float side = dot(to_sun, surface.facing) > 0.0 ? 1.0 : -1.0;
    float weight = saturate(side * dot(to_sun, surface.normal)) * (side > 0.0 ? 1.0 - surface.translucency : surface.translucency);
    if (!is_furnace && weight > 0.0 && first_hit(spawn_ray(position, surface, to_sun), false, true).kind == NOTHING) {
      sum += min(throughput * sun_color() * weight, MAX_RADIANCE);
    }

    // A cosine-weighted direction, about the side that the light leaves by.
    side = random.z < surface.translucency ? -1.0 : 1.0;
    vec3 direction = normalize(side * surface.normal + on_sphere(random.xy) * 0.9999);
    ray = spawn_ray(position, surface, direction - 2.0 * side * surface.facing * min(side * dot(direction, surface.facing), 0.0));
    float probability = saturate(8.0 * max(throughput.r, max(throughput.g, throughput.b)));
    if (random.w >= probability) break;
    throughput /= probability;
  }
  return is_furnace || first == u_eye ? sum : apply_haze(sum, first);
}

void main() {
  vec2 at = gl_FragCoord.xy + (u_debug_view == VIEW_DEPTH ? vec2(0.0) : next_random().xy - 0.5);
  vec3 light = radiance(Ray(u_eye, normalize(mat3(u_screen_to_direction) * vec3(at / u_viewport * 2.0 - 1.0, 1.0))));
  o_color = texelFetch(u_old_sums, ivec2(gl_FragCoord.xy), 0) + (any(isnan(light)) ? vec4(0.0) : vec4(light, 1.0));
}
#endif
