uniform vec3 eye;
uniform vec4 parallelToEye;  // w is 1 without perspective
uniform float leastUnlit;

uniform vec3 emission;
uniform float normalScale;
uniform float occlusionStrength;
uniform sampler2D metallicRoughnessMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissionMap;

in vec3 position;
in vec3 normal;
flat in vec3 material;
#if TANGENTS
in vec4 tangent;
#endif

out vec4 pixel;

vec3 facingNormal() {
    vec3 flatNormal = cross(dFdx(position), dFdy(position));
    vec3 chosen = dot(normal, normal) > 1e-6 ? (gl_FrontFacing ? normal : -normal) : flatNormal;

    // Lines and points have no surface.
    return normalize(dot(chosen, chosen) > 0.0 ? chosen : eye - position);
}

#if NORMAL_MAP
vec3 alongSurface(vec3 way, vec3 up) {
    vec3 level = way - up * dot(way, up);
    return level * inversesqrt(max(dot(level, level), 1e-36));
}

vec3 mappedNormal(vec3 plain) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec2 uv = uvFor(kNormalMap);

#if TANGENTS
    vec3 right = alongSurface(tangent.xyz, plain);
    vec3 up = cross(plain * side, right) * tangent.w;
#else
    // The ways in which U grows and V shrinks, from how the position and the UVs change across the pixel.
    vec2 uvX = dFdx(uv);
    vec2 uvY = dFdy(uv);
    float handedness = sign(uvX.x * uvY.y - uvX.y * uvY.x);
    vec3 right = alongSurface((dFdx(position) * uvY.y - dFdy(position) * uvX.y) * handedness, plain);
    vec3 up = alongSurface((dFdx(position) * uvY.x - dFdy(position) * uvX.x) * handedness, plain);
#endif

    vec3 bent = texture(normalMap, uv).xyz * 2.0 - 1.0;
    return normalize((right * bent.x + up * bent.y) * normalScale * side + plain * max(bent.z, 1e-3));
}
#endif

void main() {
    vec4 base = baseColor();
    float metallic = material.x;
    float roughness = material.y;
    float openness = 1.0;
    vec3 glow = emission;
    vec3 plain = facingNormal();
    vec3 shaded = plain;

#if METALLIC_ROUGHNESS_MAP
    vec4 texel = texture(metallicRoughnessMap, uvFor(kMetallicRoughnessMap));
    metallic *= texel.b;
    roughness *= texel.g;
#endif
#if NORMAL_MAP
    shaded = mappedNormal(plain);
#endif
#if OCCLUSION_MAP
    openness = mix(1.0, texture(occlusionMap, uvFor(kOcclusionMap)).r, occlusionStrength);
#endif
#if EMISSION_MAP
    glow *= texture(emissionMap, uvFor(kEmissionMap)).rgb;
#endif

    vec3 toEye = parallelToEye.w > 0.5 ? parallelToEye.xyz : normalize(eye - position);
    Patch at = Patch(position, shaded, plain, toEye, base.rgb * (1.0 - metallic), mix(vec3(0.04), base.rgb, metallic),
                     clamp(roughness, 0.05, 1.0));
    vec3 lit = toneMapped(sunLight(at) + lampLight(at) + ambientLight(at) * openness + glow);
    vec3 shown = throughFog(max(material.z, leastUnlit) > 0.5 ? base.rgb : lit, distance(eye, position));

    pixel = vec4(toSrgb(shown), BLENDED == 1 ? base.a : 1.0);
    applyMask(base.a);
}
