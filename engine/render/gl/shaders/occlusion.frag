// Ambient occlusion from depth alone, at half the picture's size. With BLUR, it evens out the noise of that.

uniform sampler2D depths;
uniform sampler2D source;
uniform mat4 projection;
uniform float radius;
uniform float strength;

out vec4 pixel;

// In the view's space.
vec3 pointAt(vec2 uv) {
    vec2 size = vec2(textureSize(depths, 0));
    vec2 centre = (floor(uv * size - 0.25) + 0.5) / size;
    float depth = within(depths, centre).r * 2.0 - 1.0;

    float z = (projection[3][2] - depth * projection[3][3]) / (depth * projection[2][3] - projection[2][2]);
    vec2 clip = (centre - area.xy) / (area.zw - area.xy) * 2.0 - 1.0;
    return vec3(clip * (z * projection[2][3] + projection[3][3]) / vec2(projection[0][0], projection[1][1]), z);
}

// Towards the neighbour that lies on the same surface.
vec3 slopeAt(vec2 uv, vec3 point, vec2 side) {
    vec3 ahead = pointAt(uv + side) - point;
    vec3 behind = point - pointAt(uv - side);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

#if BLUR
void main() {
    vec2 uv = uvHere();
    float own = pointAt(uv).z;

    vec2 sum = vec2(0.0);
    for (int tap = 0; tap < 9; ++tap) {
        vec2 other = uv + vec2(tap % 3 - 1, tap / 3 - 1) / targetSize.xy;
        float weight = max(1.0 - abs(pointAt(other).z - own) / (0.05 * abs(own) + 0.02), 1e-3);
        sum += vec2(within(source, other).r, 1.0) * weight;
    }
    pixel = vec4(sum.x / sum.y);
}
#else
void main() {
    const int kTaps = 8;
    const float kGoldenAngle = 2.39996;

    vec2 uv = uvHere();
    vec3 point = pointAt(uv);
    vec2 texel = 1.0 / targetSize.xy;
    vec3 normal = normalize(cross(slopeAt(uv, point, vec2(texel.x, 0.0)), slopeAt(uv, point, vec2(0.0, texel.y))));

    // Each pixel of a block of nine takes other points of one spiral, and the blur joins them.
    ivec2 block = ivec2(gl_FragCoord.xy) % 3;
    int turn = block.y * 3 + block.x;
    float scale = min(radius / (point.z * projection[2][3] + projection[3][3]), 0.3);
    vec2 reach = scale * 0.5 * vec2(projection[0][0], projection[1][1]) * (area.zw - area.xy);

    float blocked = 0.0;
    for (int tap = 0; tap < kTaps; ++tap) {
        float number = float(tap * 9 + turn) + 0.5;
        float angle = float(tap) * kGoldenAngle + float(turn) * 2.0 * kPi / 9.0;
        vec3 offset = pointAt(uv + vec2(cos(angle), sin(angle)) * reach * number / float(kTaps * 9)) - point;
        float metres = length(offset) + 1e-4;
        blocked += max(dot(offset, normal) / metres - 0.1, 0.0) * (1.0 - smoothstep(radius * 0.7, radius * 2.0, metres));
    }
    pixel = vec4(pow(max(1.0 - 1.8 * blocked / float(kTaps), 0.02), strength));
}
#endif
