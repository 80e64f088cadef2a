const vec3 kZenith = vec3(0.10, 0.23, 0.52);
const vec3 kHorizon = vec3(0.50, 0.60, 0.72);
const vec3 kGround = vec3(0.050, 0.056, 0.068);

// The linear colour of the sky in a direction whose height is from -1 to 1.
vec3 skyAt(float height) {
    float away = 1.0 - abs(height);
    float near = away * away * away * away;
    return height >= 0.0 ? mix(kZenith, kHorizon, near) : mix(kGround, kHorizon, near * near * near * near * near * near);
}

vec3 toSrgb(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, linear * 12.92, lessThanEqual(linear, vec3(0.0031308)));
}
