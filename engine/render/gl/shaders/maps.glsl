// A material's maps. For each there are macros: NAME_MAP is 1 if it is there, NAME_UV is where the pixel lies in it,
// NAME_AT(uv) reads it anywhere, and NAME_TEXEL reads it at the pixel. A map that is not there is white.

// Two vectors a map: the axes of its UVs; their offset, and 1 if it uses the second set.
uniform vec4 mapPlacements[MOST_MAPS * 2];

#if HAS_UVS
in vec4 uvs;

vec2 uvFor(int unit) {
    vec4 axes = mapPlacements[2 * unit];
    vec4 rest = mapPlacements[2 * unit + 1];
    return mat2(axes.xy, axes.zw) * (rest.z > 0.5 ? uvs.zw : uvs.xy) + rest.xy;
}
#endif
