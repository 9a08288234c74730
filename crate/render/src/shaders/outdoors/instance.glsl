// Puts a vertex of a mesh where one of its instances is: by a plant in the arena, by its own bones, or by a swarm's record.

VARYING vec3 v_last_position;

#ifdef VERTEX
const int FROM_PICKS = 0, FROM_BONES = 1, FROM_SWARM = 2;

uniform sampler2D u_vertices, u_plants, u_last_plants;
uniform usampler2D u_picks;
uniform int u_source;
uniform int u_first;
uniform vec4 u_bones; // How many an instance has, the height that they share, and the texels to those of the last frame.

struct Vertex {
  vec3 position;
  vec3 normal;
  vec4 uvs;
  vec4 color;
};

mat4x3 plant_at(sampler2D table, int plant) {
  vec4 place = fetch(table, plant * 2), q = fetch(table, plant * 2 + 1);
  mat3 cross_q = mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
  mat3 turn = (mat3(1.0) + 2.0 * (q.w * cross_q + cross_q * cross_q)) * place.w;
  return mat4x3(turn[0], turn[1], turn[2], place.xyz);
}

mat4x3 bone_at(int at) { return transpose(mat3x4(fetch(u_records, at), fetch(u_records, at + 1), fetch(u_records, at + 2))); }

Vertex deform(int number) {
  int at = number * 6;
  vec4 position = vec4(fetch(u_vertices, at).xyz, 1.0), color = fetch(u_vertices, at + 3);
  mat4x3 now, last;
  vec3 foot;
  if (u_source == FROM_BONES) {
    int first = u_first + gl_InstanceID * int(u_bones.x) * 3;
    int own = first + 3 * int(clamp(position.y / u_bones.y * u_bones.x, 0.0, u_bones.x - 0.5));
    now = bone_at(own);
    last = bone_at(own + int(u_bones.z));
    foot = u_bones.x > 1.0 ? bone_at(first)[3] : vec3(0.0);
  } else if (u_source == FROM_SWARM) {
    now = plant_at(u_plants, gl_InstanceID);
    last = plant_at(u_last_plants, gl_InstanceID);
    foot = vec3(0.0);
  } else {
    last = now = plant_at(u_plants, int(fetch(u_picks, u_first + gl_InstanceID).r));
    foot = now[3];
  }
  v_last_position = last * position;
  color.rgb *= mix(vec3(1.0), cast_of(foot), color.a < 1.0 ? 1.0 : 0.35);
  return Vertex(now * position, normalize(mat3(now) * fetch(u_vertices, at + 1).xyz), fetch(u_vertices, at + 2), color);
}
#endif
