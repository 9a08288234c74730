// Puts a vertex of a mesh where one of its plants stands.

#ifdef VERTEX
uniform sampler2D u_vertices, u_plants;
uniform usampler2D u_picks;
uniform int u_first;

struct Vertex {
  vec3 position;
  vec3 normal;
  vec4 uvs;
  vec4 color;
};

vec3 turned(vec4 rotation, vec3 vector) {
  return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

// No two plants have quite the same colour, and neighbours are alike.
vec3 cast_of(vec3 foot) {
  vec2 own = hashed(uvec4(ivec2(floor(foot.xz * 16.0)), 0, 0)).xy - 0.5 + noise(foot.xz, 230.0, 4.0).zw;
  return (1.0 + 0.36 * own.x) * vec3(1.0 + 0.34 * own.y, 1.0, 1.0 - 0.2 * own.y);
}

Vertex deform(int number) {
  int plant = int(fetch(u_picks, u_first + gl_InstanceID).r) * 2, at = number * 6;
  vec4 place = fetch(u_plants, plant), rotation = fetch(u_plants, plant + 1), color = fetch(u_vertices, at + 3);
  vec3 position = place.xyz + turned(rotation, fetch(u_vertices, at).xyz * place.w);
  color.rgb *= mix(vec3(1.0), cast_of(place.xyz), color.a < 1.0 ? 1.0 : 0.35);
  return Vertex(position, turned(rotation, fetch(u_vertices, at + 1).xyz), fetch(u_vertices, at + 2), color);
}
#endif
