uniform vec3 eye;
uniform vec3 emission;
uniform float alphaCutoff;
uniform float leastUnlit;
uniform sampler2D colorMap;
uniform sampler2D metallicRoughnessMap;
uniform sampler2D emissionMap;

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;
flat in vec3 finish;

out vec4 pixel;

vec3 facingNormal() {
    vec3 flatNormal = cross(dFdx(position), dFdy(position));
    vec3 chosen = dot(normal, normal) > 1e-6 ? (gl_FrontFacing ? normal : -normal) : flatNormal;

    // Lines and points have no surface.
    return normalize(dot(chosen, chosen) > 0.0 ? chosen : eye - position);
}

void main() {
    vec4 base = color;
    float metallic = finish.x;
    float roughness = finish.y;
    vec3 glow = emission;

#if COLOR_MAP
    base *= texture(colorMap, uv);
#endif
#if METALLIC_ROUGHNESS_MAP
    vec4 texel = texture(metallicRoughnessMap, uv);
    metallic *= texel.b;
    roughness *= texel.g;
#endif
#if EMISSION_MAP
    glow *= texture(emissionMap, uv).rgb;
#endif

    Patch at = Patch(position, facingNormal(), normalize(eye - position), base.rgb * (1.0 - metallic),
                     mix(vec3(0.04), base.rgb, metallic), max(roughness, 0.06));
    vec3 lit = toneMapped(directLight(at) + ambientLight(at) + glow);

#if MASKED
    if (base.a < alphaCutoff) {
        discard;
    }
#endif
    pixel = vec4(toSrgb(max(finish.z, leastUnlit) > 0.5 ? base.rgb : lit), BLENDED == 1 ? base.a : 1.0);
}
