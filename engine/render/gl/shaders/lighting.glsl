// Three vectors a light: position and range (0 if directional); direction and full cone; radiance and edge cone.
uniform vec4 lights[MOST_LIGHTS * 3];
uniform int lightCount;

struct Patch {
    vec3 position;
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    vec3 specular;
    float roughness;
};

#if SHADOWED
uniform sampler2DShadow shadowMap;
uniform mat4 shadowViewProjection;
uniform int shadowLight;
uniform float shadowGrain;

float sunlit(Patch at) {
    vec3 lifted = at.position + at.normal * shadowGrain * 1.5;
    vec3 place = (shadowViewProjection * vec4(lifted, 1.0)).xyz;
    vec3 inMap = place * 0.5 + 0.5;
    vec2 texel = 0.75 / vec2(textureSize(shadowMap, 0));

    float lit = texture(shadowMap, inMap + vec3(texel.x, texel.y, 0.0)) +
                texture(shadowMap, inMap + vec3(-texel.x, texel.y, 0.0)) +
                texture(shadowMap, inMap + vec3(texel.x, -texel.y, 0.0)) +
                texture(shadowMap, inMap + vec3(-texel.x, -texel.y, 0.0));
    return any(greaterThan(abs(place), vec3(1.0))) ? 1.0 : lit * 0.25;
}
#endif

// Lambert and GGX, scaled so that a radiance of 1 lights a white surface fully.
vec3 reflected(Patch at, vec3 toLight) {
    vec3 halfway = normalize(toLight + at.toEye);
    float alpha = at.roughness * at.roughness;
    float alignment = max(dot(at.normal, halfway), 0.0);
    float spread = alignment * alignment * (alpha * alpha - 1.0) + 1.0;
    float grazing = max(dot(toLight, halfway), 0.3);

    float highlight = alpha * alpha / (spread * spread * grazing * grazing * (4.0 * alpha + 2.0));
    return (at.diffuse + at.specular * highlight) * max(dot(at.normal, toLight), 0.0);
}

vec3 directLight(Patch at) {
#if SHADOWED
    float shadowing = sunlit(at);
#endif

    vec3 sum = vec3(0.0);
    for (int i = 0; i < lightCount; ++i) {
        vec4 place = lights[i * 3];
        vec4 aim = lights[i * 3 + 1];
        vec4 glow = lights[i * 3 + 2];

        vec3 toLight = -aim.xyz;
        float strength = 1.0;
        if (place.w > 0.0) {
            vec3 offset = place.xyz - at.position;
            float squared = max(dot(offset, offset), 1e-4);
            float reach = squared / (place.w * place.w);
            float fade = max(1.0 - reach * reach, 0.0);

            toLight = offset * inversesqrt(squared);
            strength = fade * fade / squared * smoothstep(glow.w, aim.w, dot(aim.xyz, -toLight));
        }
#if SHADOWED
        strength *= i == shadowLight ? shadowing : 1.0;
#endif
        sum += glow.rgb * strength * reflected(at, toLight);
    }
    return sum;
}

// A paler sky than the one that is drawn, so that shade keeps its colour.
vec3 ambientLight(Patch at) {
    const vec3 kFromAbove = vec3(0.25, 0.28, 0.34);
    const vec3 kFromBelow = vec3(0.12, 0.11, 0.10);

    float mirrored = reflect(-at.toEye, at.normal).y;
    vec3 blurred = mix(kFromBelow, kFromAbove * 1.6, mirrored * 0.5 + 0.5);
    vec3 seen = mix(skyAt(mirrored), blurred, min(at.roughness * 2.0, 1.0));

    float edge = 1.0 - max(dot(at.normal, at.toEye), 0.0);
    vec3 reflectance = mix(at.specular, max(vec3(1.0 - at.roughness), at.specular), edge * edge * edge * edge * edge);
    return at.diffuse * mix(kFromBelow, kFromAbove, at.normal.y * 0.5 + 0.5) + seen * reflectance;
}

// Leaves colours below the knee alone, and rolls brighter ones off towards white.
vec3 toneMapped(vec3 light) {
    const float kKnee = 0.75;
    float peak = max(max(light.r, light.g), max(light.b, kKnee));
    float excess = peak - kKnee;
    float shown = kKnee + (1.0 - kKnee) * excess / (excess + 1.0 - kKnee);
    return mix(light * (shown / peak), vec3(shown), excess / (excess + 8.0));
}
