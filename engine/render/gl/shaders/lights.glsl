// Two vectors a sun: the way to it; radiance.
uniform vec4 suns[MOST_SUNS * 2];
uniform int sunCount;

#if LAMPS
// As LampTable packs it: the lists of all cells, then the lamps, then the lists' items.
uniform sampler2D lampTable;
uniform int firstLampItem;
uniform mat4 toClusters;
uniform vec4 toClusterDepth;

const ivec3 kClusters = ivec3(CLUSTERS_X, CLUSTERS_Y, CLUSTERS_Z);

// The first item and the end of the list of the lamps that may reach a point.
ivec2 lampsAt(vec3 point) {
    vec4 clip = toClusters * vec4(point, 1.0);
    vec3 place = vec3(clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5, sqrt(max(dot(toClusterDepth, vec4(point, 1.0)), 0.0)));
    ivec3 cell = ivec3(clamp(place * vec3(kClusters), vec3(0.0), vec3(kClusters - 1)));
    return ivec2(entry(lampTable, (cell.z * kClusters.y + cell.y) * kClusters.x + cell.x).xy);
}

vec3 radianceOfLamp(int item, vec3 point, vec3 normal, out vec3 toLight) {
    int first = int(entry(lampTable, firstLampItem + item / 4)[item & 3]);
    vec4 place = entry(lampTable, first);  // position, range
    vec4 aim = entry(lampTable, first + 1);  // direction, full cone
    vec4 glow = entry(lampTable, first + 2);  // radiance, edge cone

    vec3 offset = place.xyz - point;
    float metresSquared = max(dot(offset, offset), 1e-4);
    toLight = offset * inversesqrt(metresSquared);

    float fade = max(1.0 - squared(metresSquared / squared(place.w)), 0.0);
    float strength = fade * fade / metresSquared * smoothstep(glow.w, aim.w, dot(aim.xyz, -toLight));
#if LAMP_SHADOWS
    if (strength > 0.0) {
        strength *= lamplit(-offset, normal, aim.xyz, place.w, glow.w < -1.0, entry(lampTable, first + 3));
    }
#endif
    return glow.rgb * strength;
}
#endif
