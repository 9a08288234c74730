// Carries a deformed vertex to the fragment stage, and reads its material there.

VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec4 v_uvs;
VARYING vec4 v_color;

#ifdef VERTEX
void emit(mat4 world_to_clip) {
  Vertex vertex = deform(gl_VertexID);
  v_position = vertex.position;
  v_normal = vertex.normal;
  v_uvs = vertex.uvs;
  v_color = vertex.color;
  gl_Position = world_to_clip * vec4(vertex.position, 1.0);
  gl_PointSize = 4.0;
}
#else
const int MAP_BASE_COLOR = 0, MAP_METALLIC_ROUGHNESS = 1, MAP_NORMAL = 2, MAP_OCCLUSION = 3, MAP_EMISSIVE = 4;

uniform sampler2D u_base_color_map, u_metallic_roughness_map, u_normal_map, u_occlusion_map, u_emissive_map;
uniform int u_maps; // One bit for each map that is present.
uniform vec4 u_uv_rows[10]; // Two rows of a UV transform for each map; w picks the UV set.
uniform vec4 u_base_color;
uniform vec4 u_emissive;
uniform vec4 u_factors; // Metalness, roughness, normal scale, occlusion strength.
uniform float u_cutoff;
uniform float u_mip_bias;
uniform vec4 u_override_color;

bool has(int map) { return (u_maps >> map & 1) != 0; }

vec2 uv_of(int map) {
  vec4 u = u_uv_rows[map * 2], v = u_uv_rows[map * 2 + 1];
  vec3 uv = vec3(u.w == 0.0 ? v_uvs.xy : v_uvs.zw, 1.0);
  return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

vec4 texel(sampler2D image, int map) {
  if (has(map)) return texture(image, uv_of(map), u_mip_bias);
  return vec4(1.0);
}

vec4 base_color() { return u_base_color * v_color * texel(u_base_color_map, MAP_BASE_COLOR); }

bool is_discarded(float alpha) { return alpha < u_cutoff || v_position.y > u_clip_height; }

// The normal of the side that is seen, before normal mapping.
vec3 facing_normal() {
  vec3 flat_normal = normalize(cross(normalize(dFdx(v_position)), normalize(dFdy(v_position))));
  if (dot(v_normal, v_normal) < 1e-6) return flat_normal;
  return normalize(gl_FrontFacing ? v_normal : -v_normal);
}
#endif
