// The atmosphere: the sky, its light, and fog.
uniform sampler2D skyPicture;
uniform float roughestLevel;
uniform float skyIntensity;
uniform mat3 toSky;

uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 ground;

uniform vec4 irradiance[9];
uniform float ambient;
uniform float exposure;
uniform vec4 fog;  // exposed colour, density
uniform float isFogSkyLit;

// What lights a matt surface with that normal.
vec3 skyLight(vec3 normal) {
#if SKY_PICTURE
    vec3 n = toSky * normal;
    vec4 sum = irradiance[0] + irradiance[1] * n.x + irradiance[2] * n.y + irradiance[3] * n.z +
               irradiance[4] * n.x * n.y + irradiance[5] * n.y * n.z + irradiance[6] * n.z * n.x +
               irradiance[7] * n.y * n.y + irradiance[8] * (n.x * n.x - n.z * n.z);
#else
    // A gradient is the same all round, which leaves three terms.
    vec4 sum = irradiance[0] + (irradiance[2] + irradiance[7] * normal.y) * normal.y;
#endif
    return max(sum.rgb, 0.0);
}

// The sky in a direction, as a surface of some roughness mirrors it.
vec3 skyAt(vec3 direction, float roughness) {
#if SKY_PICTURE
    return textureLod(skyPicture, panoramaUv(toSky * direction), roughness * roughestLevel).rgb * skyIntensity;
#else
    // Roughness first widens the horizon, and then evens out the rest.
    float blur = roughness * roughness * 1.5 + 1e-4;
    float away = max(1.0 - length(vec2(direction.y, blur * 0.5)), 0.0);
    float near = away * away * away * away;
    float nearer = near * near * near;
    vec3 seen = mix(mix(ground, horizon, nearer * nearer), mix(zenith, horizon, near), smoothstep(-blur, blur, direction.y));
    return mix(seen, skyLight(direction), smoothstep(0.2, 0.9, roughness));
#endif
}

// How much of a colour is left after so many metres.
float fogAt(float metres) {
#if FOG
    return exp(-fog.a * metres);
#else
    return 1.0;
#endif
}
