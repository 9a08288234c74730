// Puts a vertex of a mesh where one of its instances is: by a plant in the arena, by its own bones, or by a leaf particle's record.

VARYING vec3 v_last_position;

#ifdef VERTEX
const int FROM_ARENA = 0, FROM_BONES = 1, FROM_LEAVES = 2;

uniform sampler2D u_vertices, u_last_plants, u_bones;
uniform int u_source;
uniform vec4 u_skin; // The bones per instance, and the height that they share evenly from the foot up.

struct Vertex {
  vec3 position;
  vec3 normal;
  vec4 uvs;
  vec4 color;
};

mat4x3 bone_at(int at) { return transpose(mat3x4(fetch(u_bones, at), fetch(u_bones, at + 1), fetch(u_bones, at + 2))); }

Vertex deform(int index) {
  int at = index * 6;
  vec4 position = vec4(fetch(u_vertices, at).xyz, 1.0), color = fetch(u_vertices, at + 3);
  mat4x3 now, last;
  vec3 foot;
  if (u_source == FROM_BONES) {
    int first = u_first + gl_InstanceID * int(u_skin.x) * 6;
    int bone = first + 6 * int(clamp(position.y / u_skin.y * u_skin.x, 0.0, u_skin.x - 0.5));
    now = bone_at(bone);
    last = bone_at(bone + 3);
    foot = u_skin.x > 1.0 ? bone_at(first)[3] : vec3(0.0);
  } else if (u_source == FROM_LEAVES) {
    now = plant_at(u_plants, gl_InstanceID);
    last = plant_at(u_last_plants, gl_InstanceID);
    foot = vec3(0.0);
  } else {
    last = now = plant_transform(gl_InstanceID);
    foot = now[3];
  }
  v_last_position = last * position;
  color.rgb *= mix(vec3(1.0), plant_tint(foot), color.a < 1.0 ? 1.0 : 0.35);
  vec3 normal = mat3(now) * fetch(u_vertices, at + 1).xyz;
  return Vertex(now * position, normal * inversesqrt(max(dot(normal, normal), 1e-36)), fetch(u_vertices, at + 2), color);
}
#endif
