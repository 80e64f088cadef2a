// Each gives how much of a light reaches a point, from 0 to 1. A grain is the width of a texel.

// A point is looked up this many texels off its surface, which would otherwise shade itself.
const float kLift = 1.6;

float filtered(sampler2DArrayShadow maps, float layer, vec2 uv, float depth) {
    vec4 place = vec4(uv, layer, depth * 0.5 + 0.5);
    vec2 texel = vec2(0.75, -0.75) / float(textureSize(maps, 0).x);

    return 0.25 * (texture(maps, place + vec4(texel.xx, 0.0, 0.0)) + texture(maps, place + vec4(texel.xy, 0.0, 0.0)) +
                   texture(maps, place + vec4(texel.yx, 0.0, 0.0)) + texture(maps, place + vec4(texel.yy, 0.0, 0.0)));
}

#if SUN_SHADOWS
uniform sampler2DArrayShadow cascadeMaps;
uniform mat4 toCascades[CASCADES];
uniform vec4 cascadeSpheres[CASCADES];  // centre, squared radius
uniform vec4 cascadeGrains;

float sunlit(vec3 point, vec3 normal) {
    int layer = CASCADES - 1;
    vec3 clip = vec3(0.0);
    float faded = 1.0;

    for (int i = CASCADES - 1; i >= 0; --i) {
        vec3 offset = point - cascadeSpheres[i].xyz;
        float outwards = dot(offset, offset) / max(cascadeSpheres[i].w, 1e-20);
        if (outwards < 1.0) {
            layer = i;
            clip = (toCascades[i] * vec4(point + normal * cascadeGrains[i] * kLift, 1.0)).xyz;
            faded = i == CASCADES - 1 ? smoothstep(0.85, 1.0, outwards) : 0.0;
        }
    }
    return max(filtered(cascadeMaps, float(layer), clip.xy * 0.5 + 0.5, clip.z), faded);
}
#else
float sunlit(vec3 point, vec3 normal) {
    return 1.0;
}
#endif

#if LAMP_SHADOWS
uniform sampler2DArrayShadow lampMaps;

// As ShadowAtlas draws them: a spot has a page to itself, and a point light has six faces in three columns.
// `shadow` has the page, the strength, the near plane, and the tangent of half a face's angle.
float lamplit(vec3 fromLamp, vec3 normal, vec3 aim, float range, bool isPoint, vec4 shadow) {
    vec2 tiles = isPoint ? vec2(3.0, 2.0) : vec2(1.0);
    float grain = 2.0 * shadow.w * tiles.x / float(textureSize(lampMaps, 0).x);
    vec3 way = fromLamp + normal * grain * length(fromLamp) * kLift;

    vec3 reach = abs(way);
    vec3 axis = reach.x >= max(reach.y, reach.z) ? vec3(1.0, 0.0, 0.0) : reach.y >= reach.z ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    float isBack = dot(way, axis) < 0.0 ? 1.0 : 0.0;
    vec3 forward = isPoint ? axis * (1.0 - 2.0 * isBack) : aim;
    vec2 tile = isPoint ? vec2(axis.y + 2.0 * axis.z, isBack) : vec2(0.0);

    vec3 right = normalize(cross(forward, abs(forward.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    float along = max(dot(way, forward), 1e-5);
    vec2 clip = vec2(dot(way, right), dot(way, cross(right, forward))) / (along * shadow.w);
    float depth = (range + shadow.z - 2.0 * range * shadow.z / along) / (range - shadow.z);

    float reaching = filtered(lampMaps, shadow.x, (tile + clip * 0.5 + 0.5) / tiles, depth);
    return max(abs(clip.x), abs(clip.y)) > 1.0 ? 1.0 : mix(1.0, reaching, shadow.y);
}
#endif
