// Only the grid and the shadow are drawn, so the floor takes the colour of the page.

uniform vec4 u_ground; // Centre and radius.
VARYING vec2 v_disc;
VARYING vec3 v_position;

#ifdef VERTEX
void main() {
  v_disc = QUAD[gl_VertexID];
  v_position = u_ground.xyz + vec3(v_disc.x, 0.0, -v_disc.y) * u_ground.w;
  gl_Position = u_world_to_clip * vec4(v_position, 1.0);
}
#else
uniform float u_spacing;

const vec3 GRID = vec3(0.25, 0.27, 0.31);

// Lines one pixel wide, fading out before they crowd into moiré.
float grid(float spacing) {
  vec2 cells = v_position.xz / spacing, per_pixel = fwidth(cells);
  vec2 lines = (1.0 - min(abs(fract(cells - 0.5) - 0.5) / per_pixel, 1.0)) * (1.0 - smoothstep(0.05, 0.3, per_pixel));
  return max(lines.x, lines.y);
}

void main() {
  float fade = 1.0 - smoothstep(0.15, 1.0, length(v_disc));
  float lines = max(0.16 * grid(u_spacing), 0.36 * grid(u_spacing * 4.0));
  float shadow = 0.38 * (1.0 - sunlight(v_position, vec3(0.0, 1.0, 0.0), 5.0));
  o_color = vec4(GRID * lines, lines + shadow * (1.0 - lines)) * fade;
}
#endif
