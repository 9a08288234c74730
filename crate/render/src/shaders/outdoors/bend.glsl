// Writes one bone of one plant. `Wind::bones` in the core does the same sums, for the path tracer.

#ifdef VERTEX
const int BONES = 4;

uniform vec4 u_sway; // How far the top leans in a fresh breeze, and the height of the mesh.
uniform vec4 u_sight; // The eye, and how far from it plants stand still.

flat out vec4 o_x, o_y, o_z, o_last_x, o_last_y, o_last_z;

// How far the stem has moved, at a share of its height.
vec3 bent(vec3 foot, float tall, float share, vec2 clock) {
  float lean = wind_at(foot.xz, clock) * u_sway.x * (1.0 - ease(u_sight.w * 0.7, u_sight.w, distance(foot, u_sight.xyz)));
  float phase = clock.y * 0.9 / sqrt(tall) + foot.x * 0.37 + foot.z * 0.61;
  vec2 aside = vec2(-u_downwind.y, u_downwind.x) * 0.2 * wave(phase * 0.73);
  vec2 bend = (u_downwind * (1.0 + 0.35 * wave(phase - share * 0.2)) + aside) * lean / (1.0 + lean) * share;
  return vec3(bend.x, -0.6 * dot(bend, bend), bend.y) * share * tall;
}

mat3x4 rows_of(mat4x3 bone, float slice, vec2 clock) {
  float tall = u_sway.y * length(bone[1]);
  vec3 below = bent(bone[3], tall, slice / float(BONES), clock), rise = bent(bone[3], tall, (slice + 1.0) / float(BONES), clock) - below;
  bone[1] += rise * float(BONES) / u_sway.y;
  bone[3] += below - rise * slice;
  return transpose(bone);
}

void main() {
  mat4x3 rest = picked(gl_VertexID / BONES);
  mat3x4 now = rows_of(rest, float(gl_VertexID % BONES), u_clock), last = rows_of(rest, float(gl_VertexID % BONES), u_last_clock);
  o_x = now[0];
  o_y = now[1];
  o_z = now[2];
  o_last_x = last[0];
  o_last_y = last[1];
  o_last_z = last[2];
  gl_Position = vec4(0.0);
}
#else
void main() { o_color = vec4(0.0); }
#endif
