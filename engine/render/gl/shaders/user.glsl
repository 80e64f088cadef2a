// What a material's own shader works with, in either stage. docs/rendering.md describes it.

uniform float time;

struct Surface {
    vec3 position;
    vec3 toEye;
    vec2 uv;
    vec2 secondUv;
    vec4 color;
    vec3 normal;
    float metallic;
    float roughness;
    vec3 emission;
};

struct Vertex {
    vec3 position;
    vec3 normal;
    vec3 local;
    vec2 uv;
    vec4 color;
};

vec4 colorTexel(vec2 uv) {
    return COLOR_AT(uv);
}

vec3 normalTexel(vec2 uv) {
    return NORMAL_MAP == 1 ? NORMAL_AT(uv).xyz * 2.0 - 1.0 : vec3(0.0, 0.0, 1.0);
}

// One file serves both stages, so what only a pixel can do must still compile for a vertex.
#if IS_VERTEX_STAGE
#define dFdx(value) (value)
#define dFdy(value) (value)
#define fwidth(value) (value)
#define discard return
#endif
