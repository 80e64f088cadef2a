// A material's maps. Each has two vectors: the axes of its UVs; their offset, and 1 if it uses the second set.
uniform vec4 mapPlacements[10];
uniform sampler2D colorMap;
uniform float alphaCutoff;

in vec4 color;

#if ANY_MAP
in vec4 uvs;

// By MapSlot.
const int kColorMap = 0, kMetallicRoughnessMap = 1, kNormalMap = 2, kOcclusionMap = 3, kEmissionMap = 4;

vec2 uvFor(int map) {
    vec4 axes = mapPlacements[2 * map];
    vec4 rest = mapPlacements[2 * map + 1];
    return mat2(axes.xy, axes.zw) * (rest.z > 0.5 ? uvs.zw : uvs.xy) + rest.xy;
}
#endif

vec4 baseColor() {
#if COLOR_MAP
    return color * texture(colorMap, uvFor(kColorMap));
#else
    return color;
#endif
}

// Call it last, since derivatives are undefined after a discard.
void applyMask(float alpha) {
#if MASKED
    if (alpha < alphaCutoff) {
        discard;
    }
#endif
}
