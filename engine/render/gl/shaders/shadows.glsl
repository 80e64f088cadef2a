// Each gives how much of a light reaches a point, from 0 to 1. A grain is the width of a texel.
uniform sampler2DArrayShadow cascadeMaps;
uniform sampler2DArrayShadow spotMaps;
uniform mat4 toShadowMaps[CASCADES + MOST_CASTING_SPOTS];
uniform vec4 cascadeSpheres[CASCADES];  // centre, squared radius
uniform vec4 cascadeGrains;
uniform vec4 spotGrains;

// A point is looked up this many texels off its surface, which would otherwise shade itself.
const float kLift = 1.6;

float filtered(sampler2DArrayShadow maps, int layer, vec3 clip) {
    vec4 place = vec4(clip.xy * 0.5 + 0.5, layer, clip.z * 0.5 + 0.5);
    vec2 texel = vec2(0.75, -0.75) / float(textureSize(maps, 0).x);

    return 0.25 * (texture(maps, place + vec4(texel.xx, 0.0, 0.0)) + texture(maps, place + vec4(texel.xy, 0.0, 0.0)) +
                   texture(maps, place + vec4(texel.yx, 0.0, 0.0)) + texture(maps, place + vec4(texel.yy, 0.0, 0.0)));
}

#if SUN_SHADOWS
float sunlit(vec3 point, vec3 normal) {
    int layer = CASCADES - 1;
    vec3 clip = vec3(0.0);
    float faded = 1.0;

    for (int i = CASCADES - 1; i >= 0; --i) {
        vec3 offset = point - cascadeSpheres[i].xyz;
        float outwards = dot(offset, offset) / max(cascadeSpheres[i].w, 1e-20);
        if (outwards < 1.0) {
            layer = i;
            clip = (toShadowMaps[i] * vec4(point + normal * cascadeGrains[i] * kLift, 1.0)).xyz;
            faded = i == CASCADES - 1 ? smoothstep(0.85, 1.0, outwards) : 0.0;
        }
    }
    return max(filtered(cascadeMaps, layer, clip), faded);
}
#endif

#if SPOT_SHADOWS
float spotlit(int spot, vec3 point, vec3 normal, float metres) {
    vec4 clip = toShadowMaps[CASCADES + spot] * vec4(point + normal * spotGrains[spot] * metres * kLift, 1.0);
    return any(greaterThan(abs(clip.xy), clip.ww)) ? 1.0 : filtered(spotMaps, spot, clip.xyz / clip.w);
}
#endif
