// Adds one path to each pixel of some tiles. Surfaces are matt, leaves pass a share of the light through, and the sun is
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
uniform int u_pass, u_bounces, u_layer;

// A leaf's colour is what it reflects. With what it passes on, it scatters this many times as much.
const float LEAF_GAIN = 1.75;
const float SUN_RADIUS = 0.012, WATER_INDEX = 1.33;
// What a metre of water takes from each colour. It gives DEEP in its place.
const vec3 MURK = vec3(1.5, 0.8, 0.85);
// No bounce adds more than this, which trades a little light for no fireflies.
const float BRIGHTEST = 4.0;

struct Surface {
  vec3 color;
  vec3 facing; // The triangle's normal, on the side that was hit.
  vec3 normal;
  float through; // The share of the scattered light that leaves by the other side.
};

uint draws = 0u;

// From pass to pass, a path's first draws follow Roberts's R4 sequence from a start of the pixel's own. Draws that all took
// the same steps would not be independent, so each takes its own multiple of them, and the later ones are plain chance.
vec4 chance() {
  const vec4 R4 = vec4(0.8566749, 0.7338919, 0.6287067, 0.5385973);
  const float STRIDES[3] = float[](1.0, 1.4142136, 1.7320508);
  uint draw = draws++;
  if (draw > 2u) return hashed(uvec4(gl_FragCoord.xy, u_pass, draw));
  return fract(hashed(uvec4(gl_FragCoord.xy, 0, draw)) + float(u_pass) * fract(R4 * STRIDES[draw]));
}

vec3 on_sphere(vec2 shares) {
  float up = shares.x * 2.0 - 1.0;
  return vec3(vec2(cos(shares.y * TAU), sin(shares.y * TAU)) * sqrt(1.0 - up * up), up);
}

Surface surface_at(Hit hit, Ray ray, vec3 position, float footprint) {
  Surface surface = Surface(vec3(1.0), hit.normal, hit.normal, 0.0);
  if (hit.kind == GROUND) {
    Ground ground = ground_at(position, footprint);
    surface.color = ground.color;
    surface.normal = ground.normal;
  } else if (hit.kind == CUT_FACE) {
    surface.color = strata(position, footprint);
  } else if (hit.kind == WATER) {
    surface.normal = rippled(position.xz, footprint);
  } else if (hit.kind == GRASS) {
    Blade blade = blade_at(u_traced, hit.item);
    mat3x2 uvs = mat3x2(blade_uv(blade, hit.triangle), blade_uv(blade, hit.triangle + 1), blade_uv(blade, hit.triangle + 2));
    surface.color = blade_color(blade, uvs * vec3(1.0 - hit.across.x - hit.across.y, hit.across));
    surface.through = 0.45;
  } else {
    mat3 to_world = mat3(word(hit.item).xyz, word(hit.item + 1).xyz, word(hit.item + 2).xyz);
    vec4 color = triangle_color(hit.triangle, hit.across);
    surface.facing = to_world * hit.normal;
    surface.through = hit.kind == GENERATED ? saturate(1.0 - color.a) : word(hit.triangle + 9).y > 0.0 ? 0.35 : 0.0;
    surface.normal = normalize(surface.through > 0.3 ? surface.facing : to_world * blended(hit.triangle + 3, hit.across).xyz);
    surface.color = color.rgb * mix(vec3(1.0), cast_of(word(hit.item + 4).xyz), color.a < 1.0 ? 1.0 : 0.35) * (1.0 - 0.25 * u_rain);
    if (hit.kind == GENERATED && surface.through < 0.05) surface.color *= 1.0 + 0.8 * mottle(position, surface.normal, footprint).x;
  }
  if (surface.through > 0.05) surface.color = min(surface.color * LEAF_GAIN, 0.92);
  surface.color += SHEEN;
  surface.facing = normalize(surface.facing) * (dot(surface.facing, ray.heading) > 0.0 ? -1.0 : 1.0);
  surface.normal = normalize(surface.normal) * (dot(surface.normal, surface.facing) < 0.0 ? -1.0 : 1.0);
  if (u_layer == LAYER_FURNACE) surface.color = vec3(1.0);
  return surface;
}

// Reflected or bent, by Schlick's Fresnel term. A reflection is faint but bright, and so is followed more often than that.
vec3 through_water(vec3 heading, Surface surface, bool is_leaving, float dice, inout vec3 carried) {
  vec3 normal = dot(surface.normal, heading) < 0.0 ? surface.normal : surface.facing;
  vec3 bent = refract(heading, normal, is_leaving ? WATER_INDEX : 1.0 / WATER_INDEX), mirrored = reflect(heading, normal);
  float fresnel = 0.03 + 0.97 * pow(saturate(1.0 + dot(is_leaving ? bent : heading, normal)), 5.0);
  if (bent == vec3(0.0)) fresnel = 1.0;
  float odds = is_leaving ? fresnel : max(fresnel, 0.5);
  carried *= dice < odds ? fresnel / odds : (1.0 - fresnel) / (1.0 - odds);
  return dice < odds ? mirrored - 2.0 * surface.facing * min(dot(mirrored, surface.facing), 0.0) : bent;
}

// Just off a surface, on the side that `heading` leaves by.
Ray leaving(vec3 position, Surface surface, vec3 heading) {
  float gap = 5e-4 + 1e-6 * (length(position) + distance(position, u_eye));
  return Ray(position + surface.facing * (dot(heading, surface.facing) < 0.0 ? -gap : gap), heading);
}

vec3 radiance(Ray ray) {
  bool is_furnace = u_layer == LAYER_FURNACE, is_wet = false;
  vec3 sum = vec3(0.0), carried = vec3(1.0), first = u_eye;
  float footprint = 0.0;
  for (int bounce = 0; bounce <= u_bounces; bounce++) {
    Hit hit = first_hit(ray, u_layer != LAYER_DEPTH, false);
    if (u_layer == LAYER_DEPTH) return depth_color(min(hit.away, 6e4));
    if (hit.kind == NOTHING) {
      sum += carried * (is_furnace ? vec3(0.5) : sky(ray.heading));
      if (bounce == 0 && !is_furnace) sum += sun_disc(ray.heading);
      break;
    }
    vec3 position = ray.origin + ray.heading * hit.away;
    if (bounce == 0) first = position;
    if (is_wet && !is_furnace) {
      vec3 clear = exp(-MURK * hit.away);
      sum += carried * (1.0 - clear) * DEEP * (sun_color() * max(u_sun.y, 0.0) * 0.7 + ambient(vec3(0.0, 1.0, 0.0)));
      carried *= clear;
    }
    footprint += hit.away * (bounce == 0 ? u_pixel_angle : 0.02);
    Surface surface = surface_at(hit, ray, position, footprint);
    vec4 dice = chance();
    if (hit.kind == WATER) {
      ray = leaving(position, surface, through_water(ray.heading, surface, surface.facing.y < 0.0, dice.z, carried));
      is_wet = ray.heading.y < 0.0;
      continue;
    }

    carried *= surface.color;
    vec3 to_sun = normalize(u_sun + on_sphere(chance().xy) * SUN_RADIUS);
    float side = dot(to_sun, surface.facing) > 0.0 ? 1.0 : -1.0;
    float share = saturate(side * dot(to_sun, surface.normal)) * (side > 0.0 ? 1.0 - surface.through : surface.through);
    if (!is_furnace && share > 0.0 && first_hit(leaving(position, surface, to_sun), false, true).kind == NOTHING) {
      sum += min(carried * sun_color() * share, BRIGHTEST);
    }

    // The cosine's distribution, about the side that the light leaves by.
    side = dice.z < surface.through ? -1.0 : 1.0;
    vec3 heading = normalize(side * surface.normal + on_sphere(dice.xy) * 0.9999);
    ray = leaving(position, surface, heading - 2.0 * side * surface.facing * min(side * dot(heading, surface.facing), 0.0));
    float odds = saturate(8.0 * max(carried.r, max(carried.g, carried.b)));
    if (dice.w >= odds) break;
    carried /= odds;
  }
  return is_furnace || first == u_eye ? sum : hazed(sum, first);
}

void main() {
  vec2 at = gl_FragCoord.xy + (u_layer == LAYER_DEPTH ? vec2(0.0) : chance().xy - 0.5);
  vec3 light = radiance(Ray(u_eye, normalize(mat3(u_screen_to_heading) * vec3(at / u_viewport * 2.0 - 1.0, 1.0))));
  o_color = texelFetch(u_old_sums, ivec2(gl_FragCoord.xy), 0) + (any(isnan(light)) ? vec4(0.0) : vec4(light, 1.0));
}
#endif
