uniform mat4 pose;
uniform mat4 projection;

in vec2 screen;
out vec4 pixel;

void main() {
    vec3 direction = mat3(pose) * vec3(screen.x / projection[0][0], screen.y / projection[1][1], -1.0);
    pixel = vec4(toSrgb(skyAt(normalize(direction).y)), 1.0);
}
