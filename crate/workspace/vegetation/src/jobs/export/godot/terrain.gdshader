// One tile of a terrain. Its mesh is a flat grid, in cells, whose skirt has a y of -1.
shader_type spatial;
render_mode cull_disabled;

uniform sampler2D heights : filter_nearest, repeat_disable;
uniform sampler2D colors : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D normals : filter_linear_mipmap, repeat_disable;
uniform vec2 first_cell;
uniform vec2 cell_size;
uniform float skirt_depth;

varying vec2 share;

vec2 to_texel_centres(vec2 at, ivec2 size) {
	return (at * vec2(size - 1) + 0.5) / vec2(size);
}

void vertex() {
	vec2 last_cell = vec2(textureSize(heights, 0) - 1);
	vec2 cell = min(first_cell + VERTEX.xz, last_cell);
	float height = texelFetch(heights, ivec2(cell + 0.5), 0).r;
	VERTEX = vec3(cell.x * cell_size.x, height + VERTEX.y * skirt_depth, cell.y * cell_size.y);
	NORMAL = vec3(0.0, 1.0, 0.0);
	share = cell / last_cell;
}

void fragment() {
	vec2 slope = texture(normals, to_texel_centres(share, textureSize(normals, 0))).xy * 2.0 - 1.0;
	vec3 normal = vec3(slope.x, sqrt(max(1.0 - dot(slope, slope), 0.0)), slope.y);
	NORMAL = normalize(mat3(VIEW_MATRIX) * (MODEL_NORMAL_MATRIX * normal));
	ALBEDO = texture(colors, to_texel_centres(share, textureSize(colors, 0))).rgb;
	ROUGHNESS = 1.0;
	SPECULAR = 0.2;
}
