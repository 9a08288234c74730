// Starts every shader. Each file is compiled twice, with VERTEX and then FRAGMENT defined.
//
// Two things are avoided throughout. No varying is `flat`: Metal takes such values from a triangle's first corner and WebGL from
// its last, so ANGLE rewrites the indices of every draw. No fragment shader has a struct: many Adreno GPUs give their members
// 16 bits, whatever precision is asked for (https://github.com/KhronosGroup/WebGL/issues/3351).

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DShadow;

layout(std140) uniform Frame {
  mat4 u_world_to_clip;
  mat4 u_world_to_shadow;
  vec3 u_eye;
  vec3 u_sun;
  float u_shadow_texel; // The width of a shadow texel in the world.
  vec2 u_viewport;
  float u_clip_height;
  float u_fog_distance;
};

#ifdef VERTEX
#define VARYING out
invariant gl_Position; // Passes over the same mesh must agree on its depth.
uniform sampler2D u_records;

// A corner of the one triangle that covers the screen.
vec4 screen_corner(float depth) { return vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, depth, 1.0); }
#else
#define VARYING in
layout(location = 0) out vec4 o_color; // Linear, premultiplied.
#endif

// Data textures are 4096 texels wide.
#define fetch(table, index) texelFetch(table, ivec2((index) & 4095, (index) >> 12), 0)

// The corners of a quad's two counter-clockwise triangles.
const vec2 QUAD[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

float saturate(float x) { return clamp(x, 0.0, 1.0); }

float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

vec4 premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }
