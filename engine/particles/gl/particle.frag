uniform sampler2D picture;
uniform sampler2D depths;
uniform mat4 projection;
uniform vec3 flipbook;
uniform float covering;
uniform float softness;

in vec2 corner;
in vec2 uv;
flat in vec4 color;
flat in float depth;

out vec4 pixel;

void main() {
    float blob = max(1.0 - dot(corner, corner), 0.0);
    vec4 texel = flipbook.z > 0.5 ? texture(picture, uv) : vec4(1.0, 1.0, 1.0, blob * blob);
    float alpha = color.a * texel.a;

    if (softness > 0.0) {
        float clip = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r * 2.0 - 1.0;
        float behind = (projection[3][2] - clip * projection[3][3]) / (projection[2][2] - clip * projection[2][3]);
        alpha *= clamp((behind - depth) / softness, 0.0, 1.0);
    }
    pixel = vec4(color.rgb * texel.rgb, covering) * alpha;
}
