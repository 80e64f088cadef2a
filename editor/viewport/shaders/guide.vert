layout(location = 0) in vec3 position;

uniform mat4 viewProjection;

void main() {
    // It follows the ground only roughly, and must not sink into it.
    gl_Position = viewProjection * vec4(position + vec3(0.0, 0.1, 0.0), 1.0);
}
