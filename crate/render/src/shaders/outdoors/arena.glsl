// Plants as the CPU lays them out, and the indices of those that are drawn.

#ifdef VERTEX
uniform sampler2D u_plants;
uniform usampler2D u_plant_indices;
uniform int u_first;

mat4x3 plant_at(sampler2D table, int plant) {
  vec4 position_scale = fetch(table, plant * 2), q = fetch(table, plant * 2 + 1);
  mat3 cross_q = mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
  mat3 basis = (mat3(1.0) + 2.0 * (q.w * cross_q + cross_q * cross_q)) * position_scale.w;
  return mat4x3(basis[0], basis[1], basis[2], position_scale.xyz);
}

mat4x3 plant_transform(int instance) { return plant_at(u_plants, int(fetch(u_plant_indices, u_first + instance).r)); }
#endif
