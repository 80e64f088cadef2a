uniform sampler2D source;
uniform sampler2D glow;
uniform float bloom;
uniform vec3 colorFilter;
uniform vec3 grading;  // contrast, saturation, vignette

in vec2 screen;
out vec4 pixel;

vec3 graded(vec3 light) {
    const float kMiddleGrey = 0.18;
    light = max(mix(vec3(dot(light, vec3(0.2126, 0.7152, 0.0722))), light, grading.y) * colorFilter, 0.0);
    light = kMiddleGrey * pow(light / kMiddleGrey, vec3(grading.x));
    return min(light * (1.0 - grading.z * smoothstep(0.2, 1.9, dot(screen, screen))), kBrightest);
}

void main() {
    vec4 linear = min(texelFetch(source, ivec2(gl_FragCoord.xy), 0), kBrightest);
#if BLOOM
    linear.rgb += within(glow, uvHere()).rgb * bloom;
#endif
#if GRADING
    linear.rgb = graded(linear.rgb);
#endif
    pixel = onScreen(linear);
}
