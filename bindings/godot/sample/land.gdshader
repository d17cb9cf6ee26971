// The ground and what grows on it, under the fog. In the MOBA a tile and a cell of fog are both 1 wide, from the origin.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 tint : source_color;
uniform sampler2D ground : source_color, hint_default_white, filter_linear, repeat_disable;
uniform sampler2D fog : filter_linear, repeat_disable;

varying vec2 place;

float speckle(vec2 cell) {
	return fract(sin(dot(floor(cell), vec2(12.9898, 78.233))) * 43758.5453);
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 uv = place / vec2(textureSize(fog, 0));
	vec2 nudge = 0.5 / vec2(textureSize(fog, 0));
	float level = texture(fog, uv + nudge).r + texture(fog, uv - nudge).r;
	level += texture(fog, uv + vec2(nudge.x, -nudge.y)).r + texture(fog, uv + vec2(-nudge.x, nudge.y)).r;
	level /= 2.0; // 0 unexplored, 1 explored, 2 seen
	level *= 1.0 - smoothstep(0.0, 3.0, distance(place, clamp(place, vec2(0.0), vec2(textureSize(fog, 0)))));

	vec3 color = tint * texture(ground, uv).rgb * (0.95 + 0.08 * speckle(place * 2.0));
	vec3 shade = color * vec3(0.85, 0.9, 1.2) * mix(0.36, 0.56, clamp(level, 0.0, 1.0));
	ALBEDO = mix(shade, color, smoothstep(1.0, 2.0, level));
}
