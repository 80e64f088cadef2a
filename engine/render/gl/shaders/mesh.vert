layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec4 vertexColor;
layout(location = 4) in vec2 vertexSecondUv;
layout(location = 5) in vec4 vertexTangent;
layout(location = 6) in vec4 vertexJoints;
layout(location = 7) in vec4 vertexWeights;

layout(location = 8) in mat3x4 instanceRows;
layout(location = 11) in vec4 instanceColor;
layout(location = 12) in vec4 instanceMaterial;  // metallic, roughness, unlit, first pose row

uniform mat4 viewProjection;

// As DrawList lays them out.
uniform sampler2D poseRows;
uniform int firstBinding;
uniform int firstWeight;

// A position and a normal for each vertex of each target.
uniform sampler2D morphs;
uniform int morphCount;
uniform int vertexCount;

// A pass for depth alone must land on exactly the same values.
invariant gl_Position;

out vec3 position;
out vec3 normal;
out vec4 color;
flat out vec4 material;
#if HAS_UVS
out vec4 uvs;
#endif
#if TANGENTS
out vec4 tangent;
#endif

// As `deform` does on the CPU.
void deform(inout vec3 point, inout vec3 facing, inout vec3 along) {
    int firstRow = int(instanceMaterial.w);

#if MORPHED
    for (int target = 0; target < morphCount; ++target) {
        float weight = entry(poseRows, firstRow - 1 - firstWeight - target).x;
        int offset = (target * vertexCount + gl_VertexID) * 2;
        point += entry(morphs, offset).xyz * weight;
        facing += entry(morphs, offset + 1).xyz * weight;
    }
#endif

#if SKINNED
    mat3x4 rows = mat3x4(0.0);
    for (int lane = 0; lane < 4; ++lane) {
        int row = firstRow + (firstBinding + int(vertexJoints[lane])) * 3;
        rows += mat3x4(entry(poseRows, row), entry(poseRows, row + 1), entry(poseRows, row + 2)) *
                vertexWeights[lane];
    }
    point = vec4(point, 1.0) * rows;
    facing = facing * mat3(rows);
    along = along * mat3(rows);
#endif
}

void main() {
    vec3 point = vertexPosition;
    vec3 facing = vertexNormal;
    vec3 along = vertexTangent.xyz;
    deform(point, facing, along);

    // Cofactors carry a normal through any scale, and need no inverse.
    mat3 rows = mat3(instanceRows);
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float mirror = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 turned = facing * cofactors * mirror;

    position = vec4(point, 1.0) * instanceRows;
    normal = turned * inversesqrt(max(dot(turned, turned), 1e-36));
    color = vertexColor * instanceColor;
    material = vec4(instanceMaterial.xyz, TRANSMISSION == 1 ? length(rows * vec3(0.57735)) : 1.0);
#if HAS_UVS
    uvs = vec4(vertexUv, vertexSecondUv);
#endif
#if TANGENTS
    tangent = vec4(along * rows, vertexTangent.w * mirror);
#endif

#if VERTEX_FUNCTION
    Vertex moved = Vertex(position, normal, point, vertexUv, color);
    user_vertex(moved);
    position = moved.position;
    normal = moved.normal;
    color = moved.color;
    uvs.xy = moved.uv;
#endif

    gl_PointSize = 3.0;
    gl_Position = viewProjection * vec4(position, 1.0);
}
