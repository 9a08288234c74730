// Writes one bone of one plant. `Wind::bones` in the core does the same calculation, for the path tracer.

#ifdef VERTEX
const int BONES = 4;

uniform vec4 u_sway; // How far the top leans in a fresh breeze, and the height of the mesh.
uniform vec4 u_eye_range; // The eye, and how far from it plants stand still.

out vec4 o_x, o_y, o_z, o_last_x, o_last_y, o_last_z;

// How far the stem has moved, at a fraction of its height.
vec3 stem_offset(vec3 foot, float tall, float fraction, vec2 clock) {
  float lean = wind_at(foot.xz, clock) * u_sway.x * (1.0 - smooth_step(u_eye_range.w * 0.7, u_eye_range.w, distance(foot, u_eye_range.xyz)));
  float phase = clock.y * 0.9 / sqrt(tall) + foot.x * 0.37 + foot.z * 0.61;
  vec2 aside = vec2(-u_downwind.y, u_downwind.x) * 0.2 * wave(phase * 0.73);
  vec2 bend = (u_downwind * (1.0 + 0.35 * wave(phase - fraction * 0.2)) + aside) * lean / (1.0 + lean) * fraction;
  return vec3(bend.x, -0.6 * dot(bend, bend), bend.y) * fraction * tall;
}

mat3x4 bent_rows(mat4x3 bone, float slice, vec2 clock) {
  float tall = u_sway.y * length(bone[1]);
  vec3 below = stem_offset(bone[3], tall, slice / float(BONES), clock), rise = stem_offset(bone[3], tall, (slice + 1.0) / float(BONES), clock) - below;
  bone[1] += rise * float(BONES) / u_sway.y;
  bone[3] += below - rise * slice;
  return transpose(bone);
}

void main() {
  mat4x3 rest = plant_transform(gl_VertexID / BONES);
  mat3x4 now = bent_rows(rest, float(gl_VertexID % BONES), u_clock), last = bent_rows(rest, float(gl_VertexID % BONES), u_last_clock);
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
