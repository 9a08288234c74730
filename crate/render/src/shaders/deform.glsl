// Takes a vertex index to the world, for every pass: morphs, then bones, then the instance.
// It mirrors Deformation in cullery-core, by which the CPU picks and culls.

#ifdef VERTEX
uniform sampler2D u_vertices;
uniform sampler2D u_morphs;
// Offsets into u_records, or -1 for none.
uniform int u_first_morph_weight;
uniform int u_first_bone;
uniform int u_first_instance;

struct Vertex {
  vec3 position;
  vec3 normal; // Zero where the mesh has none.
  vec4 uvs;
  vec4 color;
};

// An affine transform as its three rows.
mat3x4 transform_at(int record) {
  return mat3x4(fetch(u_records, record), fetch(u_records, record + 1), fetch(u_records, record + 2));
}

void apply(mat3x4 rows, inout Vertex vertex) {
  vertex.position = vec4(vertex.position, 1.0) * rows;
  vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
  vec3 normal = vertex.normal * mat3(cross(y, z), cross(z, x), cross(x, y)) * sign(dot(x, cross(y, z)));
  vertex.normal = normal * inversesqrt(max(dot(normal, normal), 1e-36));
}

Vertex deform(int index) {
  int at = index * 6;
  vec4 position = fetch(u_vertices, at), normal = fetch(u_vertices, at + 1);
  Vertex vertex = Vertex(position.xyz, normal.xyz, fetch(u_vertices, at + 2), fetch(u_vertices, at + 3));

  if (u_first_morph_weight >= 0) {
    for (int delta = int(position.w); delta < int(normal.w); delta++) {
      vec4 offset = fetch(u_morphs, delta * 2);
      float weight = fetch(u_records, u_first_morph_weight + int(offset.w)).x;
      vertex.position += weight * offset.xyz;
      vertex.normal += weight * fetch(u_morphs, delta * 2 + 1).xyz;
    }
  }
  if (u_first_bone >= 0) {
    ivec4 bones = u_first_bone + 3 * ivec4(fetch(u_vertices, at + 4));
    vec4 weights = fetch(u_vertices, at + 5);
    apply(transform_at(bones.x) * weights.x + transform_at(bones.y) * weights.y
        + transform_at(bones.z) * weights.z + transform_at(bones.w) * weights.w, vertex);
  }
  apply(transform_at(u_first_instance + 3 * gl_InstanceID), vertex);
  return vertex;
}
#endif
