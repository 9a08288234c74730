// glTF's metal-roughness model: GGX with height-correlated Smith masking, over Lambert.

#ifdef VERTEX
void main() { emit(u_world_to_clip); }
#else
uniform bool u_unlit;
uniform bool u_blend;
uniform bool u_grey;
uniform vec4 u_color;
uniform vec4 u_rim;

// The surface that is being shaded.
vec3 surface_diffuse;
vec3 surface_specular; // At normal incidence.
float surface_roughness;
vec3 surface_normal;

// The tangent frame comes from screen derivatives, so meshes need no tangents.
vec3 apply_normal_map(vec3 normal) {
  if (!has(MAP_NORMAL)) return normal;
  vec2 uv = uv_of(MAP_NORMAL), du = vec2(dFdx(uv.x), dFdy(uv.x)), dv = vec2(dFdx(uv.y), dFdy(uv.y));
  vec3 bump = texture(u_normal_map, uv, u_mip_bias).xyz * 2.0 - 1.0;
  mat2x3 across = mat2x3(cross(dFdy(v_position), normal), cross(normal, dFdx(v_position)));
  // glTF's v runs down the image, and its green up.
  vec3 tangent = across * du, bitangent = -(across * dv);
  float longest = max(dot(tangent, tangent), dot(bitangent, bitangent));
  if (longest == 0.0) return normal;
  float scale = inversesqrt(longest) * u_factors.z * (gl_FrontFacing ? 1.0 : -1.0);
  return normalize((tangent * bump.x + bitangent * bump.y) * scale + normal * bump.z);
}

vec3 shade_direct(vec3 to_light, vec3 to_eye) {
  vec3 halfway = normalize(to_light + to_eye);
  float nl = saturate(dot(surface_normal, to_light)), nv = abs(dot(surface_normal, to_eye)) + 1e-4;
  float nh = saturate(dot(surface_normal, halfway)), vh = saturate(dot(to_eye, halfway));
  float a2 = pow(surface_roughness, 4.0), lobe = nh * nh * (a2 - 1.0) + 1.0;
  float masking = 0.5 / (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2));
  vec3 fresnel = mix(surface_specular, vec3(1.0), pow(1.0 - vh, 5.0));
  return nl * (surface_diffuse * (1.0 - fresnel) + fresnel * masking * a2 / (lobe * lobe));
}

// The specular term is the fit in Karis, "Physically Based Shading on Mobile" (2014).
vec3 shade_sky(vec3 to_eye) {
  vec4 fit = surface_roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float grazing = min(fit.x * fit.x, exp2(-9.28 * saturate(dot(surface_normal, to_eye)))) * fit.x + fit.y;
  vec2 scale_bias = vec2(-1.04, 1.04) * grazing + fit.zw;
  vec3 mirrored = sky(reflect(-to_eye, surface_normal), surface_roughness);
  return surface_diffuse * sky(surface_normal, 1.0) + (surface_specular * scale_bias.x + scale_bias.y) * mirrored;
}

vec3 shade(vec3 albedo, vec3 normal, vec3 to_eye) {
  vec2 metal_rough = u_factors.xy * texel(u_metallic_roughness_map, MAP_METALLIC_ROUGHNESS).bg;
  surface_diffuse = albedo * (1.0 - metal_rough.x);
  surface_specular = mix(vec3(0.04), albedo, metal_rough.x);
  surface_roughness = clamp(metal_rough.y, 0.08, 1.0);
  surface_normal = apply_normal_map(normal);
  float occlusion = mix(1.0, texel(u_occlusion_map, MAP_OCCLUSION).r, u_factors.w);
  return SUN * sunlight(v_position, normal, 3.0) * shade_direct(u_sun, to_eye)
       + occlusion * (BACK_LIGHT * shade_direct(back_light_direction(), to_eye) + shade_sky(to_eye))
       + u_emissive.rgb * texel(u_emissive_map, MAP_EMISSIVE).rgb;
}

void main() {
  vec4 color = base_color() * u_color;
  vec3 normal = facing_normal(), to_eye = normalize(u_eye - v_position);
  // Toward a middle grey, which leaves the pattern of a texture to steer by.
  if (u_grey) color.rgb = vec3(0.2 + 0.45 * luminance(color.rgb));
  color.rgb = mix(color.rgb, u_override_color.rgb, u_override_color.a);
  if (!u_unlit) color.rgb = shade(color.rgb, normal, to_eye) / (1.0 + distance(u_eye, v_position) / u_fog_distance);
  if (u_rim.a > 0.0) color.rgb = mix(color.rgb, u_rim.rgb, u_rim.a * pow(saturate(1.0 - dot(normal, to_eye)), 2.5));
  // Last, since derivatives are undefined beside a discarded fragment.
  if (is_discarded(color.a)) discard;
  o_color = premultiplied(vec4(color.rgb, u_blend ? color.a : 1.0));
}
#endif
