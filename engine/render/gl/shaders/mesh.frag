uniform float leastUnlit;
uniform float occlusionStrength;

uniform float ior;
uniform vec4 specular;  // colour, strength
uniform vec3 clearcoat;  // strength, roughness, the scale of its normals
uniform vec4 sheen;  // colour, roughness
uniform vec4 iridescence;  // strength, ior, thinnest, thickest
uniform vec3 anisotropy;  // direction, strength
uniform vec4 volume;  // absorbed in a metre, thickness

#if AMBIENT_OCCLUSION
uniform sampler2D ambientOcclusion;
#endif
#if TRANSMISSION && CLEAR_PART
uniform sampler2D backdrop;
uniform mat4 toBackdrop;
uniform vec4 backdropArea;
#endif
uniform vec4 pictureSize;

out vec4 pixel;

Patch patchOf(Surface here, vec3 plain) {
    float metallic = clamp(here.metallic, 0.0, 1.0);
    vec3 dielectric = vec3(0.04);
    float grazing = 1.0;
#if SPECULAR
    grazing = specular.a * SPECULAR_TEXEL.a;
    dielectric = min(squared((ior - 1.0) / (ior + 1.0)) * specular.rgb * SPECULAR_COLOR_TEXEL.rgb, 1.0) * grazing;
#endif

    Patch at = Patch(here.normal, here.toEye, here.color.rgb * (1.0 - metallic), clamp(here.roughness, 0.05, 1.0),
                     mix(dielectric, here.color.rgb, metallic), mix(grazing, 1.0, metallic),
                     plain, clearcoat.x * CLEARCOAT_TEXEL.r, clamp(clearcoat.y * CLEARCOAT_ROUGHNESS_TEXEL.g, 0.05, 1.0),
                     sheen.rgb * SHEEN_COLOR_TEXEL.rgb, clamp(sheen.a * SHEEN_ROUGHNESS_TEXEL.a, 0.07, 1.0), plain, 0.0);

#if CLEARCOAT_NORMAL_MAP
    at.coatNormal = mappedNormal(plain, CLEARCOAT_NORMAL_UV, CLEARCOAT_NORMAL_TEXEL, clearcoat.z);
#endif
#if IRIDESCENCE
    float film = mix(iridescence.z, iridescence.w, IRIDESCENCE_THICKNESS_TEXEL.g);
    vec3 shimmer = filmReflectance(at.specular, clamp(dot(at.normal, at.toEye), 0.0, 1.0), iridescence.y, film);
    at.specular = mix(at.specular, shimmer, film > 0.0 ? iridescence.x * IRIDESCENCE_TEXEL.r : 0.0);
#endif
#if ANISOTROPY
    vec3 stretch = ANISOTROPY_MAP == 1 ? ANISOTROPY_TEXEL.rgb * vec3(2.0, 2.0, 1.0) - vec3(1.0, 1.0, 0.0) : vec3(1.0, 0.0, 1.0);
    vec2 turned = mat2(anisotropy.xy, -anisotropy.y, anisotropy.x) * stretch.xy;
    at.grain = alongSurface(tangentFrame(plain, uvs.xy) * vec3(turned, 0.0), at.normal);
    at.anisotropy = clamp(anisotropy.z * stretch.z, 0.0, 1.0);
#endif
    return at;
}

vec3 directLight(Patch at, vec3 plain) {
    vec3 sum = suns[1].rgb * reflected(at, suns[0].xyz) * sunlit(position, plain);

#if MORE_SUNS
    for (int i = 1; i < sunCount; ++i) {
        sum += suns[i * 2 + 1].rgb * reflected(at, suns[i * 2].xyz);
    }
#endif

#if LAMPS
    ivec2 items = lampsAt(position);
    for (int item = items.x; item < items.y; ++item) {
        vec3 toLight;
        vec3 radiance = radianceOfLamp(item, position, plain, toLight);
        sum += radiance * reflected(at, toLight);
    }
#endif
    return sum;
}

vec3 ambientLight(Patch at, vec3 plain) {
    vec3 toEye = at.toEye * distance(eye, position);
    Surroundings around = surroundingsAt(position, toEye, plain, at.normal, mirroredWay(at), at.roughness);
    vec3 light = mix(at.diffuse * around.diffuse, around.mirrored, reflectanceOf(at));

#if SHEEN
    light = light * (1.0 - brightestOf(at.sheen) * sheenAlbedo(at)) + at.sheen * sheenAlbedo(at) * around.diffuse;
#endif
#if CLEARCOAT
    vec3 inCoat = surroundingsAt(position, toEye, plain, at.coatNormal, reflect(-at.toEye, at.coatNormal), at.coatRoughness).mirrored;
    light = mix(light, inCoat, coatReflectance(at));
#endif
#if OCCLUSION_MAP
    light *= mix(1.0, OCCLUSION_TEXEL.r, occlusionStrength);
#endif
#if AMBIENT_OCCLUSION
    light *= textureLod(ambientOcclusion, gl_FragCoord.xy / pictureSize.xy, 0.0).r;
#endif
    return light;
}

// What comes through from behind. It is exposed already.
vec3 transmitted(Patch at) {
#if TRANSMISSION && CLEAR_PART
    float metres = volume.a * THICKNESS_TEXEL.g * material.w;
    vec4 clip = toBackdrop * vec4(position + refract(-at.toEye, at.normal, 1.0 / max(ior, 1.0)) * metres, 1.0);
    vec2 uv = mix(backdropArea.xy, backdropArea.zw, clamp(clip.xy / clip.w * 0.5 + 0.5, 0.0, 1.0));

    float blur = (at.roughness - 0.05) * clamp(ior * 2.0 - 2.0, 0.0, 1.0) * log2(pictureSize.y);
    vec3 light = textureLod(backdrop, uv, blur).rgb * exp(-volume.rgb * metres);
    return light * at.diffuse * (1.0 - reflectanceOf(at)) * (1.0 - float(CLEARCOAT) * coatReflectance(at));
#else
    return vec3(0.0);
#endif
}

void main() {
    vec3 plain = facingNormal();
    Surface here = surfaceHere(plain);
    Patch at = patchOf(here, plain);

    vec3 through = transmitted(at) * transmissionHere();
    at.diffuse *= 1.0 - transmissionHere();
    vec3 lit = (directLight(at, plain) + ambientLight(at, plain) + here.emission) * exposure + through;

    float unlit = max(material.z, leastUnlit);
    float clear = fogAt(distance(eye, position));
    vec3 light = mix(fogColorAt(mix(eye, position, 0.5)), unlit > 0.5 ? here.color.rgb : lit, clear);

#if CLEAR_PART
    pixel = vec4(clamp(light, 0.0, kBrightest), ALPHA_BLENDS == 1 ? clamp(here.color.a, 0.0, 1.0) : 1.0);
#else
    pixel = solidPixel(light, unlit * clear);
#endif
    discardUnwanted(here.color.a);
}
