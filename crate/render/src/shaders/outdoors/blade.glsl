// A blade of grass: a strip of nine vertices along a quadratic curve. On a clover or a flower, the last seven are its head.

// The blade that was last loaded.
vec3 blade_root;
float blade_kind; // 0 for grass, 1 for clover, and from 2 the colours of flowers.
vec3 blade_tip, blade_last_tip; // Relative to the root.
float blade_knee; // The height of the curve's middle control point.
vec3 blade_side; // Half of its width.
float blade_head; // The radius of its head.
vec3 blade_albedo;
vec4 blade_ground; // The ground's normal, and its sky visibility.

void load_blade(sampler2D table, int at) {
  vec4 root = fetch(table, at), tip = fetch(table, at + 1), last = fetch(table, at + 2), albedo = fetch(table, at + 3), ground = fetch(table, at + 4);
  blade_root = root.xyz;
  blade_kind = root.w;
  blade_tip = tip.xyz;
  blade_last_tip = last.xyz;
  blade_knee = last.w;
  blade_side = vec3(cos(albedo.w), 0.0, sin(albedo.w)) * tip.w;
  blade_head = ground.w;
  blade_albedo = albedo.rgb;
  blade_ground = vec4(ground.x, sqrt(max(1.0 - dot(ground.xy, ground.xy), 0.0)), ground.yz);
}

// Across, from −1 to 1, and along: from 0 to 1 on a blade or a stalk, and from 1 to 3 over a head.
vec2 blade_uv(int vertex) {
  const vec2 LEAF[5] = vec2[](vec2(0.8, 0.0), vec2(1.0, 0.34), vec2(0.85, 0.62), vec2(0.52, 0.84), vec2(0.0, 1.0));
  const vec2 HEADED[5] = vec2[](vec2(0.0, 0.0), vec2(0.0, 1.0), vec2(0.87, 1.5), vec2(0.87, 2.5), vec2(0.0, 3.0));
  return (blade_kind > 0.0 ? HEADED[vertex >> 1] : LEAF[vertex >> 1]) * vec2((vertex & 1) * 2 - 1, 1.0);
}

vec3 blade_vertex(vec3 tip, int vertex) {
  vec2 uv = blade_uv(vertex);
  if (blade_kind == 0.0) return blade_root + vec3(0.0, 2.0 * uv.y * (1.0 - uv.y) * blade_knee, 0.0) + uv.y * uv.y * tip + uv.x * blade_side;
  if (vertex < 4) return blade_root + uv.y * tip + float((vertex & 1) * 2 - 1) * blade_side;
  vec3 across = blade_side / max(length(blade_side), 1e-9), onward = vec3(-across.z, 0.45, across.x) * 0.91;
  return blade_root + tip + blade_head * (across * uv.x + onward * (uv.y - 1.0));
}

vec3 blade_color(vec3 albedo, float kind, vec2 uv) {
  const vec3 PETALS[3] = vec3[](vec3(0.8, 0.55, 0.015), vec3(0.78, 0.78, 0.72), vec3(0.3, 0.17, 0.68));
  if (uv.y <= 1.0) return albedo * mix(vec3(0.75, 0.8, 0.7), vec3(1.45, 1.3, 1.2), uv.y * uv.y) * (0.92 + 0.16 * abs(uv.x));
  vec2 spoke = vec2(uv.x, uv.y - 2.0);
  float angle = atan(spoke.y, spoke.x + 1e-6);
  if (kind == 1.0) return albedo * (0.65 + 0.7 * sqrt(abs(sin(angle * 1.5))) * length(spoke));
  vec3 petal = PETALS[int(kind) - 2] * (0.7 + 0.3 * abs(sin(angle * 3.0))) * (1.0 - 0.25 * u_rain);
  return mix(vec3(0.7, 0.42, 0.01), petal, smooth_step(0.22, 0.34, length(spoke)));
}
