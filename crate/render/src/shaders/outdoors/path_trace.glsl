// Adds one path to each pixel of some tiles. Surfaces are matt, leaves pass a fraction of the light through, and the sun is
// sampled at every bounce.

#ifdef VERTEX
uniform float u_split;
uniform int u_tile_step;

// Each tile is two triangles. What lies left of the split is not shown, and is squeezed to nothing.
void main() {
  const int TILE = 32;
  ivec2 counts = (ivec2(u_viewport) + TILE - 1) / TILE;
  int tile = gl_VertexID / 6 * u_tile_step % (counts.x * counts.y);
  vec2 corner = vec2(tile % counts.x, tile / counts.x) + QUAD[gl_VertexID % 6] * 0.5 + 0.5;
  gl_Position = vec4(corner * float(TILE) / u_viewport * 2.0 - 1.0, 0.0, 1.0);
  gl_Position.x = max(gl_Position.x, u_split * 2.0 - 1.0);
}
#else
uniform int u_pass, u_bounces, u_debug_view;

layout(location = 1) out vec4 o_indirect;
layout(location = 2) out vec4 o_albedo;
layout(location = 3) out vec4 o_normal;

// A leaf's colour is what it reflects. With what it passes on, it scatters this many times as much.
const float LEAF_GAIN = 1.75;
const float SUN_RADIUS = 0.012, WATER_INDEX = 1.33;
// What a metre of water takes from each colour. It gives DEEP_WATER in its place.
const vec3 WATER_ABSORPTION = vec3(1.5, 0.8, 0.85);
// No bounce adds more than this, which trades a little light for no fireflies.
const float MAX_RADIANCE = 4.0;

// The surface that was last hit.
vec3 surface_color;
vec3 surface_facing; // The triangle's normal, on the side that was hit.
vec3 surface_normal;
float surface_translucency; // The fraction of the scattered light that leaves by the other side.

// What the path has gathered. The direct light has come straight from the sun or the sky, or by way of the first surface from the sun.
vec3 direct_light = vec3(0.0), indirect_light = vec3(0.0);
// Its first surface, which guides the denoiser.
vec3 first_albedo = vec3(0.0), first_normal = vec3(0.0);
float first_distance = FAR;

uint random_count = 0u;

// From pass to pass, a path's first draws are stratified, with seeds of the pixel's own. The later ones are plain random numbers.
vec4 next_random() {
  uint draw = random_count++;
  if (draw > 2u) return hash4(uvec4(gl_FragCoord.xy, u_pass, draw));
  uvec4 seeds = uvec4(hash4(uvec4(gl_FragCoord.xy, 0, draw)) * 16777216.0) * 0x9e3779b9u;
  return vec4(sobol(uint(u_pass), seeds.xyz), sobol(uint(u_pass), seeds.wzx * 0x85ebca6bu + seeds.y));
}

vec3 on_sphere(vec2 uv) {
  float up = uv.x * 2.0 - 1.0;
  return vec3(vec2(cos(uv.y * TAU), sin(uv.y * TAU)) * sqrt(1.0 - up * up), up);
}

// Sets the surface from the hit.
void load_surface(vec3 direction, vec3 position, float footprint) {
  surface_color = vec3(1.0);
  surface_facing = surface_normal = hit_normal;
  surface_translucency = 0.0;
  if (hit_kind == GROUND) {
    surface_color = ground_color(position, footprint, surface_normal);
  } else if (hit_kind == CUT_FACE) {
    surface_color = cut_face_color(position, footprint);
  } else if (hit_kind == WATER) {
    surface_normal = water_normal(position.xz, footprint);
  } else if (hit_kind == GRASS) {
    load_blade(u_trace_scene, hit_item);
    mat3x2 uvs = mat3x2(blade_uv(hit_triangle), blade_uv(hit_triangle + 1), blade_uv(hit_triangle + 2));
    surface_color = blade_color(blade_albedo, blade_kind, uvs * vec3(1.0 - hit_barycentric.x - hit_barycentric.y, hit_barycentric));
    surface_translucency = 0.45;
  } else {
    mat3 to_world = mat3(scene_texel(hit_item).xyz, scene_texel(hit_item + 1).xyz, scene_texel(hit_item + 2).xyz);
    vec4 color = triangle_color(hit_triangle, hit_barycentric);
    surface_facing = to_world * hit_normal;
    surface_translucency = hit_kind == GENERATED ? saturate(1.0 - color.a) : scene_texel(hit_triangle + 9).y > 0.0 ? 0.35 : 0.0;
    surface_normal = normalize(surface_translucency > 0.3 ? surface_facing : to_world * interpolate(hit_triangle + 3, hit_barycentric).xyz);
    surface_color = color.rgb * mix(vec3(1.0), plant_tint(scene_texel(hit_item + 4).xyz), color.a < 1.0 ? 1.0 : 0.35) * (1.0 - 0.25 * u_rain);
    if (hit_kind == GENERATED && surface_translucency < 0.05) surface_color *= 1.0 + 0.8 * mottle(position, surface_normal, footprint).x;
  }
  if (surface_translucency > 0.05) surface_color = min(surface_color * LEAF_GAIN, 0.92);
  surface_color += SHEEN;
  surface_facing = normalize(surface_facing) * (dot(surface_facing, direction) > 0.0 ? -1.0 : 1.0);
  surface_normal = normalize(surface_normal) * (dot(surface_normal, surface_facing) < 0.0 ? -1.0 : 1.0);
  if (u_debug_view == VIEW_FURNACE) surface_color = vec3(1.0);
}

// Reflects or refracts, by Schlick's Fresnel term. A reflection is faint but bright, and so is followed more often than that.
vec3 scatter_water(vec3 direction, float random, inout vec3 throughput) {
  bool is_leaving = surface_facing.y < 0.0;
  vec3 normal = dot(surface_normal, direction) < 0.0 ? surface_normal : surface_facing;
  vec3 refracted = refract(direction, normal, is_leaving ? WATER_INDEX : 1.0 / WATER_INDEX), reflected = reflect(direction, normal);
  float fresnel = 0.03 + 0.97 * pow(saturate(1.0 + dot(is_leaving ? refracted : direction, normal)), 5.0);
  if (refracted == vec3(0.0)) fresnel = 1.0;
  float probability = is_leaving ? fresnel : max(fresnel, 0.5);
  throughput *= random < probability ? fresnel / probability : (1.0 - fresnel) / (1.0 - probability);
  return random < probability ? reflected - 2.0 * surface_facing * min(dot(reflected, surface_facing), 0.0) : refracted;
}

// A cosine-weighted direction, about the side that the light leaves by.
vec3 scatter_matt(vec3 random) {
  float side = random.z < surface_translucency ? -1.0 : 1.0;
  vec3 direction = normalize(side * surface_normal + on_sphere(random.xy) * 0.9999);
  return direction - 2.0 * side * surface_facing * min(side * dot(direction, surface_facing), 0.0);
}

// A point just off the surface, on the side that `direction` leaves by.
vec3 off_surface(vec3 position, vec3 direction) {
  float gap = 5e-4 + 1e-6 * (length(position) + distance(position, u_eye));
  return position + surface_facing * (dot(direction, surface_facing) < 0.0 ? -gap : gap);
}

// The path's rays and its shadow rays take turns in one loop. A compiler inlines every call, and with the traversal in it
// twice, this shader would take much longer to compile.
void follow_path(vec3 direction) {
  bool is_furnace = u_debug_view == VIEW_FURNACE, is_wet = false, is_shadow_ray = false, goes_on = true;
  vec3 origin = u_eye, throughput = vec3(1.0), shadow_origin = u_eye, to_sun = u_sun, sunlight = vec3(0.0);
  float footprint = 0.0;
  int surfaces = 0;
  while (is_shadow_ray || goes_on && surfaces <= u_bounces) {
    trace(is_shadow_ray ? shadow_origin : origin, is_shadow_ray ? to_sun : direction, !is_shadow_ray && u_debug_view != VIEW_DEPTH, is_shadow_ray);
    if (is_shadow_ray) {
      if (hit_kind == NOTHING && surfaces == 1) direct_light += sunlight;
      else if (hit_kind == NOTHING) indirect_light += sunlight;
      is_shadow_ray = false;
      continue;
    }
    if (u_debug_view == VIEW_DEPTH) {
      direct_light = depth_color(min(hit_distance, 6e4));
      return;
    }
    if (hit_kind == NOTHING) {
      vec3 light = throughput * (is_furnace ? vec3(0.5) : sky(direction));
      if (surfaces > 0) indirect_light += light;
      else direct_light = is_furnace ? light : light + sun_disc(direction);
      return;
    }

    vec3 position = origin + direction * hit_distance;
    if (is_wet && !is_furnace) {
      vec3 clear = exp(-WATER_ABSORPTION * hit_distance);
      indirect_light += throughput * (1.0 - clear) * DEEP_WATER * (sun_color() * max(u_sun.y, 0.0) * 0.7 + ambient(vec3(0.0, 1.0, 0.0)));
      throughput *= clear;
    }
    footprint += hit_distance * (surfaces == 0 ? u_pixel_angle : 0.02);
    load_surface(direction, position, footprint);
    if (surfaces++ == 0) {
      first_albedo = surface_color;
      first_normal = surface_normal;
      first_distance = hit_distance;
    }
    vec4 random = next_random();
    if (hit_kind == WATER) {
      direction = scatter_water(direction, random.z, throughput);
      is_wet = direction.y < 0.0;
    } else {
      throughput *= surface_color;
      to_sun = normalize(u_sun + on_sphere(next_random().xy) * SUN_RADIUS);
      float side = dot(to_sun, surface_facing) > 0.0 ? 1.0 : -1.0;
      float weight = saturate(side * dot(to_sun, surface_normal)) * (side > 0.0 ? 1.0 - surface_translucency : surface_translucency);
      is_shadow_ray = !is_furnace && weight > 0.0;
      shadow_origin = off_surface(position, to_sun);
      sunlight = min(throughput * sun_color() * weight, MAX_RADIANCE);

      direction = scatter_matt(random.xyz);
      float probability = saturate(8.0 * max(throughput.r, max(throughput.g, throughput.b)));
      goes_on = random.w < probability;
      throughput /= max(probability, 1e-6);
    }
    origin = off_surface(position, direction);
  }
}

void main() {
  vec2 at = gl_FragCoord.xy + (u_debug_view == VIEW_DEPTH ? vec2(0.0) : next_random().xy - 0.5);
  vec3 direction = normalize(mat3(u_screen_to_direction) * vec3(at / u_viewport * 2.0 - 1.0, 1.0));
  follow_path(direction);
  if (u_debug_view != VIEW_FURNACE && first_distance < FAR) {
    vec3 position = u_eye + direction * first_distance;
    direct_light = apply_haze(direct_light, position);
    indirect_light *= transmittance_to(position);
  }

  ivec2 pixel = ivec2(gl_FragCoord.xy);
  o_color = texelFetch(u_path_sum, pixel, 0);
  o_indirect = texelFetch(u_path_indirect, pixel, 0);
  o_albedo = texelFetch(u_path_albedo, pixel, 0);
  o_normal = texelFetch(u_path_normal, pixel, 0);
  if (any(isnan(direct_light + indirect_light + first_normal))) return;
  o_color += vec4(direct_light + indirect_light, 1.0);
  // Welford's running mean and variance, which stay within the range of half floats.
  float share = 1.0 / o_color.a, surprise = luminance(indirect_light - o_indirect.rgb);
  float variance = mix(o_indirect.a * o_indirect.a, (1.0 - share) * surprise * surprise, share);
  o_indirect = vec4(mix(o_indirect.rgb, indirect_light, share), sqrt(variance));
  o_albedo = mix(o_albedo, vec4(first_albedo, log2(min(first_distance, 6e4))), share);
  o_normal = mix(o_normal, vec4(first_normal * 0.5 + 0.5, 1.0), share);
}
#endif
