layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec4 vertexColor;

layout(location = 4) in mat3x4 instanceRows;
layout(location = 7) in vec4 instanceColor;
layout(location = 8) in vec3 instanceFinish;

uniform mat4 viewProjection;

out vec3 position;
out vec3 normal;
out vec2 uv;
out vec4 color;
flat out vec3 finish;  // metallic, roughness, unlit

void main() {
    position = vec4(vertexPosition, 1.0) * instanceRows;

    // Cofactors carry a normal through any scale, and need no inverse.
    mat3 rows = mat3(instanceRows);
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    vec3 turned = vertexNormal * cofactors * (dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
    normal = turned * inversesqrt(max(dot(turned, turned), 1e-36));

    uv = vertexUv;
    color = vertexColor * instanceColor;
    finish = instanceFinish;
    gl_Position = viewProjection * vec4(position, 1.0);
}
