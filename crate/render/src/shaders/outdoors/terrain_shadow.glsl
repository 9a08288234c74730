#ifdef VERTEX
uniform vec4 u_world_to_map[4];

void main() { gl_Position = mat4(u_world_to_map[0], u_world_to_map[1], u_world_to_map[2], u_world_to_map[3]) * vec4(patch_vertex().xyz, 1.0); }
#else
void main() {}
#endif
