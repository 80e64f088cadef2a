// A plane through the origin, found for each pixel by a ray, so that it has no edge.

uniform mat4 pose;
uniform mat4 projection;
uniform mat4 viewProjection;
uniform int normal;
uniform float spacing;
uniform float reach;
uniform float lineWidth;

in vec2 screen;
out vec4 pixel;

const vec4 kAxisColors[3] = vec4[](vec4(0.94, 0.42, 0.42, 0.75), vec4(0.53, 0.81, 0.39, 0.75), vec4(0.38, 0.63, 0.97, 0.75));

// 1 on a line, fading out where lines crowd together.
float lines(vec2 place, float gap) {
    vec2 cells = place / gap;
    vec2 width = fwidth(cells) * lineWidth;
    vec2 nearness = 1.0 - min(abs(fract(cells + 0.5) - 0.5) / width, 1.0);
    return max(nearness.x, nearness.y) * (1.0 - smoothstep(0.05, 0.25, max(width.x, width.y)));
}

void main() {
    bool parallel = projection[3][3] != 0.0;
    vec3 aside = mat3(pose) * vec3(screen.x / projection[0][0], screen.y / projection[1][1], 0.0);
    vec3 eye = pose[3].xyz + (parallel ? aside : vec3(0.0));
    vec3 direction = normalize((parallel ? vec3(0.0) : aside) - pose[2].xyz);

    float away = -eye[normal] / direction[normal];
    vec3 point = eye + direction * away;
    int first = (normal + 1) % 3;
    int second = (normal + 2) % 3;
    vec2 place = vec2(point[first], point[second]);

    vec4 color = vec4(0.85, 0.88, 0.95, max(lines(place, spacing) * 0.13, lines(place, spacing * 10.0) * 0.26));
    vec2 onAxis = 1.0 - min(abs(place) / (fwidth(place) * lineWidth) * 0.8, 1.0);
    color = mix(color, kAxisColors[first], onAxis.y);
    color = mix(color, kAxisColors[second], onAxis.x);
    color.a *= parallel ? 1.0 : 1.0 - smoothstep(reach * 0.3, reach, away);

    if (parallel ? abs(direction[normal]) < 0.01 : !(away > 0.0 && away < reach)) {
        discard;
    }

    // Lifted by about a pixel, so that it does not fight with a floor at the same height.
    float lift = abs(away) * min(0.0015 / abs(direction[normal]), 0.02);
    vec4 clip = viewProjection * vec4(point - direction * lift, 1.0);
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
    pixel = color;
}
