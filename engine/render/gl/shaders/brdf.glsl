// How a surface answers light: glTF's metallic-roughness model, with the layers that its extensions add.

struct Patch {
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    float roughness;

    // What it mirrors when it is seen head on, and at a grazing angle.
    vec3 specular;
    float grazing;

    vec3 coatNormal;
    float coat;
    float coatRoughness;

    vec3 sheen;
    float sheenRoughness;

    // The way in which highlights are stretched.
    vec3 grain;
    float anisotropy;
};

float fifthPower(float x) {
    return x * x * x * x * x;
}

float edgeOn(vec3 normal, vec3 way) {
    return fifthPower(1.0 - clamp(dot(normal, way), 0.0, 1.0));
}

float unmasked(float lit, float seen, float alpha) {
    return 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
}

// GGX, without its Fresnel term. All lobes are scaled so that a radiance of 1 lights a white surface fully.
float roundLobe(vec3 normal, vec3 toEye, vec3 toLight, vec3 halfway, float roughness) {
    float alpha = roughness * roughness;
    float lit = max(dot(normal, toLight), 0.0);
    float spread = squared(dot(normal, halfway)) * (alpha * alpha - 1.0) + 1.0;
    return lit * min(alpha * alpha / max(spread * spread, 1e-12) * unmasked(lit, max(dot(normal, toEye), 1e-3), alpha), 1e4);
}

float stretchedLobe(Patch at, vec3 toLight, vec3 halfway) {
    float across = at.roughness * at.roughness;
    float along = mix(across, 1.0, at.anisotropy * at.anisotropy);
    vec3 slopes = vec3(dot(halfway, at.grain) / along, dot(halfway, cross(at.normal, at.grain)) / across, dot(halfway, at.normal));

    float lit = max(dot(at.normal, toLight), 0.0);
    float seen = max(dot(at.normal, at.toEye), 1e-3);
    return lit * min(unmasked(lit, seen, sqrt(along * across)) / (along * across * squared(dot(slopes, slopes))), 1e4);
}

// Fibres that stand up from the surface.
float sheenLobe(Patch at, vec3 toLight, vec3 halfway) {
    float sharpness = 1.0 / squared(at.sheenRoughness);
    float sineSquared = max(1.0 - squared(dot(at.normal, halfway)), 1e-6);
    float lit = max(dot(at.normal, toLight), 0.0);
    float seen = max(dot(at.normal, at.toEye), 1e-3);
    return lit * (2.0 + sharpness) * pow(sineSquared, sharpness * 0.5) / (8.0 * (lit + seen - lit * seen));
}

// The part of an even light that the sheen sends to the eye: a fit to the lobe's integral.
float sheenAlbedo(Patch at) {
    float slant = 1.0 - clamp(dot(at.normal, at.toEye), 0.0, 1.0);
    float headOn = 0.25 * squared(at.sheenRoughness);
    return mix(headOn, 0.8, pow(slant, mix(5.0, 1.6, at.sheenRoughness)));
}

float coatReflectance(Patch at) {
    return at.coat * mix(0.04, 1.0, edgeOn(at.coatNormal, at.toEye));
}

// Light from the two sides of a thin film adds up or cancels by its wavelength. Thickness is in nanometres.
vec3 filmReflectance(vec3 base, float cosine, float ior, float thickness) {
    float inside = sqrt(max(1.0 - (1.0 - cosine * cosine) / squared(ior), 0.0));
    float top = sqrt(mix(squared((ior - 1.0) / (ior + 1.0)), 1.0, fifthPower(1.0 - cosine)));
    vec3 root = sqrt(min(base, 0.99));
    vec3 baseIor = (1.0 + root) / (1.0 - root);
    vec3 bottom = (baseIor - ior) / (baseIor + ior);

    // Each channel sees a band of wavelengths, so the colours wash out in a thick film.
    float detour = 2.0 * ior * thickness * inside;
    vec3 crossed = 2.0 * top * bottom * cos(2.0 * kPi * detour / vec3(612.0, 545.0, 455.0)) * exp(-squared(detour / 1900.0));
    return clamp((top * top + bottom * bottom + crossed) / (1.0 + top * top * bottom * bottom + crossed), 0.0, 1.0);
}

vec3 reflected(Patch at, vec3 toLight) {
    vec3 halfway = normalize(toLight + at.toEye);
#if ANISOTROPY
    float lobe = stretchedLobe(at, toLight, halfway);
#else
    float lobe = roundLobe(at.normal, at.toEye, toLight, halfway, at.roughness);
#endif
    vec3 light = at.diffuse * max(dot(at.normal, toLight), 0.0) + mix(at.specular, vec3(at.grazing), edgeOn(halfway, toLight)) * lobe;

#if SHEEN
    light = light * (1.0 - brightestOf(at.sheen) * sheenAlbedo(at)) + at.sheen * sheenLobe(at, toLight, halfway);
#endif
#if CLEARCOAT
    light = mix(light, vec3(roundLobe(at.coatNormal, at.toEye, toLight, halfway, at.coatRoughness)), coatReflectance(at));
#endif
    return light;
}

// Of light from all round. Rough surfaces gain less at grazing angles.
vec3 reflectanceOf(Patch at) {
    return mix(at.specular, max(vec3(at.grazing * (1.0 - at.roughness)), at.specular), edgeOn(at.normal, at.toEye));
}

// Rough surfaces mirror more of what lies along their normal.
vec3 mirroredWay(Patch at) {
    vec3 normal = at.normal;
#if ANISOTROPY
    vec3 groove = cross(at.normal, at.grain);
    vec3 facing = at.toEye - groove * dot(at.toEye, groove);
    normal = normalize(mix(normal, facing, at.anisotropy * (1.0 - at.roughness) * 0.9));
#endif
    return normalize(mix(reflect(-at.toEye, normal), normal, squared(squared(at.roughness))));
}
