// Two vectors a sun: the way to it; radiance.
uniform vec4 suns[MOST_SUNS * 2];
uniform int sunCount;

// Three vectors a lamp: position and range; direction and full cone; radiance and edge cone.
uniform vec4 lamps[MOST_LAMPS * 3];
uniform int lampCount;
uniform int castingSpots;

struct Patch {
    vec3 position;

    // As it is shaded, and as the mesh has it.
    vec3 normal;
    vec3 plainNormal;

    vec3 toEye;
    vec3 diffuse;
    vec3 specular;
    float roughness;
};

float fifthPower(float x) {
    return x * x * x * x * x;
}

// Lambert and GGX, scaled so that a radiance of 1 lights a white surface fully.
vec3 reflected(Patch at, vec3 toLight) {
    vec3 halfway = normalize(toLight + at.toEye);
    float alpha = at.roughness * at.roughness;
    float lit = max(dot(at.normal, toLight), 0.0);
    float seen = max(dot(at.normal, at.toEye), 1e-3);
    float alignment = dot(at.normal, halfway);

    float spread = alignment * alignment * (alpha * alpha - 1.0) + 1.0;
    float unmasked = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    vec3 fresnel = mix(at.specular, vec3(1.0), fifthPower(1.0 - max(dot(toLight, halfway), 0.0)));

    return lit * (at.diffuse + fresnel * min(alpha * alpha / max(spread * spread, 1e-12) * unmasked, 1e4));
}

vec3 sunLight(Patch at) {
    float reaching = 1.0;
#if SUN_SHADOWS
    reaching = sunlit(at.position, at.plainNormal);
#endif

    vec3 sum = vec3(0.0);
    for (int i = 0; i < sunCount; ++i) {
        sum += suns[i * 2 + 1].rgb * reflected(at, suns[i * 2].xyz) * (i == 0 ? reaching : 1.0);
    }
    return sum;
}

vec3 lampLight(Patch at) {
    vec3 sum = vec3(0.0);

#if LAMPS
    for (int i = 0; i < lampCount; ++i) {
        vec4 place = lamps[i * 3];
        vec4 aim = lamps[i * 3 + 1];
        vec4 glow = lamps[i * 3 + 2];

        vec3 offset = place.xyz - at.position;
        float squared = max(dot(offset, offset), 1e-4);
        vec3 toLight = offset * inversesqrt(squared);

        float reach = squared / (place.w * place.w);
        float fade = max(1.0 - reach * reach, 0.0);
        float strength = fade * fade / squared * smoothstep(glow.w, aim.w, dot(aim.xyz, -toLight));

#if SPOT_SHADOWS
        if (i < castingSpots) {
            strength *= spotlit(i, at.position, at.plainNormal, sqrt(squared));
        }
#endif
        sum += glow.rgb * strength * reflected(at, toLight);
    }
#endif
    return sum;
}

vec3 ambientLight(Patch at) {
    // Rough surfaces gain less at grazing angles, and mirror more of what lies along their normal.
    float edge = fifthPower(1.0 - max(dot(at.normal, at.toEye), 0.0));
    vec3 reflectance = mix(at.specular, max(vec3(1.0 - at.roughness), at.specular), edge);
    float alpha = at.roughness * at.roughness;
    vec3 mirrored = normalize(mix(reflect(-at.toEye, at.normal), at.normal, alpha * alpha));

    return at.diffuse * (1.0 - reflectance) * skyLight(at.normal) + reflectance * skyAt(mirrored, at.roughness);
}
