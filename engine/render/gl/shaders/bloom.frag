// One step of blurring by halving the picture again and again, and then doubling it.

uniform sampler2D source;
uniform float spread;  // in texels of the source
uniform float threshold;

out vec4 pixel;

// The light above the threshold, with a soft onset. It is capped, so that one glint does not flash.
vec3 glowOf(vec4 texel) {
    float peak = brightestOf(texel.rgb);
    float excess = max(peak - threshold, 0.0);
    float kept = min(excess * excess / (excess + 0.5), 40.0);
    return threshold > 0.0 ? texel.rgb * (1.0 - texel.a) * kept / max(peak, 1e-4) : texel.rgb;
}

void main() {
    vec2 uv = uvHere();
    vec2 reach = spread / vec2(textureSize(source, 0));
    vec2 mirrored = reach * vec2(1.0, -1.0);

    vec3 sum = glowOf(within(source, uv + reach)) + glowOf(within(source, uv - reach)) +
               glowOf(within(source, uv + mirrored)) + glowOf(within(source, uv - mirrored));
    pixel = vec4(sum * 0.25, 0.0);
}
