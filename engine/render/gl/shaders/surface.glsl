// What a material is like at one pixel, before any light falls on it.

uniform vec3 eye;
uniform vec4 parallelToEye;  // w is 1 without perspective
uniform vec3 emission;
uniform float normalScale;
uniform float alphaCutoff;
uniform float transmission;

in vec3 position;
in vec3 normal;
in vec4 color;
flat in vec4 material;  // metallic, roughness, unlit, the mesh's scale
#if TANGENTS
in vec4 tangent;
#endif

vec3 facingNormal() {
    vec3 flatNormal = cross(dFdx(position), dFdy(position));
    vec3 chosen = dot(normal, normal) > 1e-6 ? (gl_FrontFacing ? normal : -normal) : flatNormal;

    // Lines and points have no surface.
    return normalize(dot(chosen, chosen) > 0.0 ? chosen : eye - position);
}

vec3 alongSurface(vec3 way, vec3 up) {
    vec3 level = way - up * dot(way, up);
    return level * inversesqrt(max(dot(level, level), 1e-36));
}

// The ways in which U grows and V shrinks, and the normal.
mat3 tangentFrame(vec3 plain, vec2 uv) {
    float side = gl_FrontFacing ? 1.0 : -1.0;

#if TANGENTS
    vec3 right = alongSurface(tangent.xyz, plain);
    vec3 up = cross(plain * side, right) * tangent.w;
#else
    vec2 uvX = dFdx(uv);
    vec2 uvY = dFdy(uv);
    float handedness = sign(uvX.x * uvY.y - uvX.y * uvY.x);
    vec3 right = alongSurface((dFdx(position) * uvY.y - dFdy(position) * uvX.y) * handedness, plain);
    vec3 up = alongSurface((dFdx(position) * uvY.x - dFdy(position) * uvX.x) * handedness, plain);
#endif
    return mat3(right * side, up * side, plain);
}

vec3 mappedNormal(vec3 plain, vec2 uv, vec4 texel, float scale) {
    vec3 bent = texel.xyz * 2.0 - 1.0;
    return normalize(tangentFrame(plain, uv) * vec3(bent.xy * scale, max(bent.z, 1e-3)));
}

Surface surfaceHere(vec3 plain) {
    vec4 metallicRoughness = METALLIC_ROUGHNESS_TEXEL;
    Surface here = Surface(position, parallelToEye.w > 0.5 ? parallelToEye.xyz : normalize(eye - position), vec2(0.0),
                           vec2(0.0), color * COLOR_TEXEL, plain, material.x * metallicRoughness.b,
                           material.y * metallicRoughness.g, emission * EMISSION_TEXEL.rgb);
#if NORMAL_MAP
    here.normal = mappedNormal(plain, NORMAL_UV, NORMAL_TEXEL, normalScale);
#endif
#if SURFACE_FUNCTION
    here.uv = uvs.xy;
    here.secondUv = uvs.zw;
    user_surface(here);
    here.normal = normalize(here.normal);
#endif
    return here;
}

float transmissionHere() {
    return TRANSMISSION == 1 ? transmission * TRANSMISSION_TEXEL.r : 0.0;
}

// A blended mesh is drawn twice: its solid texels with the opaque meshes, and the rest later. Call it last, since
// derivatives are undefined after a discard.
void discardUnwanted(float alpha) {
#if SOLID_PART || CLEAR_PART
    bool isSolid = (ALPHA_BLENDS == 1 ? alpha : 1.0) * (1.0 - transmissionHere()) >= SOLID_ALPHA;
    if (isSolid == (CLEAR_PART == 1)) {
        discard;
    }
#endif
#if MASKED
    if (alpha < alphaCutoff) {
        discard;
    }
#endif
}
