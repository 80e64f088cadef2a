const float kPi = 3.14159265;

// The most that a half float holds.
const float kBrightest = 60000.0;

// One entry of a Table.
vec4 entry(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & (TABLE_WIDTH - 1), index / TABLE_WIDTH), 0);
}

float squared(float x) {
    return x * x;
}

float brightestOf(vec3 color) {
    return max(max(color.r, color.g), color.b);
}

// Where a direction lies in an equirectangular picture.
vec2 panoramaUv(vec3 way) {
    return vec2(atan(way.x, -way.z) / (2.0 * kPi) + 0.5, acos(clamp(way.y, -1.0, 1.0)) / kPi);
}
