// Plants as the CPU lays them out, and the list of those that are picked.

#ifdef VERTEX
uniform sampler2D u_plants;
uniform usampler2D u_picks;
uniform int u_first;

mat4x3 plant_at(sampler2D table, int plant) {
  vec4 place = fetch(table, plant * 2), q = fetch(table, plant * 2 + 1);
  mat3 cross_q = mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
  mat3 turn = (mat3(1.0) + 2.0 * (q.w * cross_q + cross_q * cross_q)) * place.w;
  return mat4x3(turn[0], turn[1], turn[2], place.xyz);
}

mat4x3 picked(int instance) { return plant_at(u_plants, int(fetch(u_picks, u_first + instance).r)); }
#endif
