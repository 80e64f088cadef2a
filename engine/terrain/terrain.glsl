// Blends a terrain's layers. `coverOf` in terrain_material.cpp follows the same rules.

uniform sampler2DArray map6;  // colours
uniform sampler2DArray map7;  // normals, with roughness as their alpha

// Three vectors a layer: colour and roughness; its slopes and heights; tiling, bumpiness, metallic, and 1 if it has rules.
uniform vec4 terrainLayers[24];
uniform float terrainLayerCount;

float terrainCover(vec4 rule, float slope, float height) {
    vec4 inside = smoothstep(-1.0, 1.0, vec4(slope - rule.x, rule.y - slope, height - rule.z, rule.w - height) / vec4(4.0, 4.0, 0.5, 0.5));
    return inside.x * inside.y * inside.z * inside.w;
}

void user_surface(inout Surface s) {
    float painted[8] = float[](s.color.r, s.color.g, s.color.b, s.color.a, s.uv.x, s.uv.y, s.secondUv.x, s.secondUv.y);
    float slope = degrees(acos(clamp(s.normal.y, 0.0, 1.0)));

    // Pictures are cast from three sides, so that a cliff does not stretch them.
    vec3 sides = max(pow(abs(s.normal), vec3(6.0)) - 0.01, 0.0);
    sides /= sides.x + sides.y + sides.z;

    float allPaint = dot(s.color, vec4(1.0)) + dot(vec4(s.uv, s.secondUv), vec4(1.0));
    float unclaimed = max(1.0 - allPaint, 0.0);
    vec4 look = vec4(0.0);
    vec3 bend = vec3(0.0);
    float metallic = 0.0;
    float total = 1e-5;

    for (int layer = int(terrainLayerCount) - 1; layer >= 0; --layer) {
        vec4 own = terrainLayers[layer * 3];
        vec4 facts = terrainLayers[layer * 3 + 2];
        float claimed = unclaimed * (layer == 0 ? 1.0 : facts.w * terrainCover(terrainLayers[layer * 3 + 1], slope, s.position.y));
        float weight = claimed + painted[layer];
        unclaimed -= claimed;

#if TERRAIN_PICTURES
        vec3 place = s.position * facts.x;
        vec3 fromX = vec3(place.z, -place.y, layer), fromY = vec3(place.xz, layer), fromZ = vec3(place.x, -place.y, layer);
        own.rgb *= mat3(texture(map6, fromX).rgb, texture(map6, fromY).rgb, texture(map6, fromZ).rgb) * sides;
#endif
#if TERRAIN_BUMPS
        vec4 x = texture(map7, fromX), y = texture(map7, fromY), z = texture(map7, fromZ);
        own.a *= dot(vec3(x.a, y.a, z.a), sides);
        bend += mat3(0.0, x.g - 0.5, x.r - 0.5, y.r - 0.5, 0.0, 0.5 - y.g, z.r - 0.5, z.g - 0.5, 0.0) * sides * (2.0 * facts.y * weight);
#endif

        look += own * weight;
        metallic += facts.z * weight;
        total += weight;
    }

    s.color = vec4(look.rgb / total, 1.0);
    s.roughness = look.a / total;
    s.metallic = metallic / total;
    s.normal += bend / total;
}
