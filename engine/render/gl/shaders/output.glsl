// The way from light to a pixel. The linear picture holds exposed light, and as its alpha the part of that which is a
// screen's colour already, such as an unlit material, and so escapes tone mapping.

const float kKnee = 0.75;

// Leaves colours below the knee alone, and rolls brighter ones off towards white.
vec3 toneMapped(vec3 light) {
    float peak = max(brightestOf(light), kKnee);
    float excess = peak - kKnee;
    float shown = kKnee + (1.0 - kKnee) * excess / (excess + 1.0 - kKnee);

    return mix(light * (shown / peak), vec3(shown), excess / (excess + 8.0));
}

vec4 onScreen(vec4 linear) {
    vec3 shown = mix(toneMapped(linear.rgb), min(linear.rgb, 1.0), linear.a);
    return vec4(mix(1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, shown * 12.92, lessThanEqual(shown, vec3(0.0031308))), 1.0);
}

// For what is opaque. A view that needs no linear picture is drawn straight to the screen.
vec4 solidPixel(vec3 light, float asWritten) {
    vec4 linear = vec4(clamp(light, 0.0, kBrightest), brightestOf(light) > kKnee ? asWritten : 0.0);
#if DIRECT
    return onScreen(linear);
#else
    return linear;
#endif
}
