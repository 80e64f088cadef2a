// The light that does not come straight from a lamp or a sun: from baked probes where there are some, else from the sky.

struct Surroundings {
    // On a matt surface, and in a mirror.
    vec3 diffuse;
    vec3 mirrored;
};

#if PROBES
// As ProbeTextures packs them.
uniform sampler2D probeTable;
uniform sampler2D probeDepths;
uniform sampler2DArray roomPanoramas;
uniform mat4 probeGrids[MOST_PROBE_SETS];  // three axes, each with its step; the origin, and the first probe
uniform vec4 probeCounts[MOST_PROBE_SETS];  // along each axis; the view bias
uniform int probeSetCount;
uniform int firstRoomEntry;

// An ambient cube, whose fourth numbers hold whether it is valid, its room, and how much sky it sees.
vec3 cubeAt(int first, vec3 normal, out vec3 extras) {
    vec4 x = entry(probeTable, first + (normal.x < 0.0 ? 1 : 0));
    vec4 y = entry(probeTable, first + (normal.y < 0.0 ? 3 : 2));
    vec4 z = entry(probeTable, first + (normal.z < 0.0 ? 5 : 4));
    extras = vec3(x.a, y.a, z.a);
    return mat3(x.rgb, y.rgb, z.rgb) * (normal * normal);
}

float probeDepth(int probe, vec3 direction) {
    vec2 place = direction.xz / (abs(direction.x) + abs(direction.y) + abs(direction.z) + 1e-9);
    place = direction.y < 0.0 ? (1.0 - abs(place.yx)) * (step(0.0, place) * 2.0 - 1.0) : place;

    const int kTilesAcross = TABLE_WIDTH / DEPTH_MAP_SIDE;
    vec2 corner = vec2(probe % kTilesAcross, probe / kTilesAcross) * float(DEPTH_MAP_SIDE);
    vec2 texel = corner + 0.5 + (place * 0.5 + 0.5) * float(DEPTH_MAP_SIDE - 1);
    return textureLod(probeDepths, texel / vec2(textureSize(probeDepths, 0)), 0.0).r;
}

// All in the grid's own space.
struct ProbeSample {
    vec3 light;
    float skyVisibility;
    float room;

    // How well the point is seen by the probe that sees it best, from 0 to 1.
    float seen;
};

// `biased` is a place nearby, from which it is tested whether each probe is in sight.
ProbeSample sampleProbes(int set, vec3 local, vec3 biased, vec3 plainNormal, vec3 normal) {
    mat4 grid = probeGrids[set];
    vec3 steps = vec3(grid[0].w, grid[1].w, grid[2].w);
    ivec3 count = ivec3(probeCounts[set].xyz);
    ivec3 first = clamp(ivec3(local / steps), ivec3(0), count - 2);

    float bestSeen = 0.0;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    vec2 room = vec2(0.0);

    for (int corner = 0; corner < 8; ++corner) {
        ivec3 cell = first + ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        int probe = int(grid[3].w) + (cell.z * count.y + cell.y) * count.x + cell.x;
        vec3 offset = local - vec3(cell) * steps;
        vec3 nearness = max(1.0 - abs(offset) / steps, 0.01);

        vec3 extras;
        vec3 light = cubeAt(probe * 6, normal, extras);
        vec3 sight = biased - vec3(cell) * steps;
        float hidden = length(sight) - probeDepth(probe, sight) * (length(steps) + probeCounts[set].w + PROBE_LIFT);
        float seen = extras.x * (1.0 - smoothstep(0.0, PROBE_TOLERANCE, hidden));

        // One behind the surface may be in sight through a window, but its light is that of the other side.
        float facing = smoothstep(-0.35, 0.3, -dot(offset, plainNormal) / (length(offset) + 1e-4)) + 1e-4;
        float weight = nearness.x * nearness.y * nearness.z * seen * facing;

        sum += vec4(light, extras.z) * weight;
        total += weight;
        bestSeen = max(bestSeen, seen);
        room = weight > room.y ? vec2(extras.y, weight) : room;
    }

    sum /= max(total, 1e-20);
    return ProbeSample(sum.rgb, sum.a, room.x, bestSeen);
}

// A corner or a crevice may be out of every probe's sight. It then takes the light from nearer to the eye, and failing
// that stays dark.
ProbeSample sampleNear(int set, vec3 local, vec3 toEye, vec3 plainNormal, vec3 normal) {
    float distanceToEye = max(length(toEye), 1e-5);
    ProbeSample sum = ProbeSample(vec3(0.0), 0.0, 0.0, 0.0);

    for (int attempt = 0; attempt < 3 && sum.seen < 0.99; ++attempt) {
        float metres = float(attempt) * 0.7 * probeGrids[set][0].w;
        vec2 parts = min(vec2(metres, metres + probeCounts[set].w) / distanceToEye, 1.0);
        ProbeSample here = sampleProbes(set, local + toEye * parts.x, local + toEye * parts.y, plainNormal, normal);

        float share = here.seen * (1.0 - sum.seen);
        sum = ProbeSample(sum.light + here.light * share, sum.skyVisibility + here.skyVisibility * share,
                          share > sum.seen ? here.room : sum.room, sum.seen + share);
    }
    return sum;
}

// The room's picture gives the shapes, and the probes at the point give how bright they are there.
vec3 mirroredRoom(ProbeSample here, vec3 local, vec3 normal, vec3 direction, float roughness, vec3 sky) {
    int first = firstRoomEntry + int(here.room) * 9;
    vec3 extras;
    vec3 there = cubeAt(first, normal, extras);

    vec3 wall = mix(entry(probeTable, first + 7).xyz, entry(probeTable, first + 8).xyz, step(0.0, direction));
    vec3 metres = (wall - local) * (step(0.0, direction) * 2.0 - 1.0) / max(abs(direction), 1e-5);
    vec3 seen = local + direction * max(min(min(metres.x, metres.y), metres.z), 0.1) - entry(probeTable, first + 6).xyz;

    vec4 texel = textureLod(roomPanoramas, vec3(panoramaUv(normalize(seen)), here.room), roughness * 6.0);
    vec3 light = texel.rgb * min(here.light / max(there, 1e-5), 16.0) +
                 sky * texel.a * min(here.skyVisibility / max(extras.z, 1e-4), 1.0);
    return mix(light, here.light, smoothstep(0.4, 0.9, roughness));
}
#endif

// `plainNormal` is the mesh's own, and `direction` is the direction that the surface mirrors. `toEye` goes all the way to
// the eye: nothing is in its path, so a step along it leaves a corner without passing through a wall.
Surroundings surroundingsAt(vec3 point, vec3 toEye, vec3 plainNormal, vec3 normal, vec3 direction, float roughness) {
    Surroundings sky = Surroundings(skyLight(normal) * ambient, skyAt(direction, roughness) * ambient);

#if PROBES
    Surroundings sum = Surroundings(vec3(0.0), vec3(0.0));
    float left = 1.0;

    // The finest grid comes first. Each fades out between its box and its outermost probes.
    for (int set = 0; set < probeSetCount && left > 0.0; ++set) {
        mat4 grid = probeGrids[set];
        mat3 axes = mat3(grid);
        vec3 local = (point + plainNormal * PROBE_LIFT - grid[3].xyz) * axes;
        vec3 cells = local / vec3(grid[0].w, grid[1].w, grid[2].w);
        vec3 inside = min(cells, probeCounts[set].xyz - 1.0 - cells);
        float share = left * smoothstep(0.0, 0.3, min(min(inside.x, inside.y), inside.z));

        if (share > 0.0) {
            ProbeSample here = sampleNear(set, local, toEye * axes, plainNormal * axes, normal * axes);
            sum.diffuse += here.light * share;
            sum.mirrored += mirroredRoom(here, local, normal * axes, direction * axes, roughness, sky.mirrored) * share;
            left -= share;
        }
    }
    return Surroundings(sum.diffuse + sky.diffuse * left, sum.mirrored + sky.mirrored * left);
#else
    return sky;
#endif
}

// The fog's usual colour is the light of the sky, of which a room lets in only a part.
vec3 fogColorAt(vec3 point) {
#if FOG && PROBES
    const vec3 kUp = vec3(0.0, 1.0, 0.0);
    vec3 here = surroundingsAt(point, vec3(0.0), vec3(0.0), kUp, kUp, 1.0).diffuse;
    return fog.rgb * mix(vec3(1.0), min(here / max(skyLight(kUp) * ambient, 1e-5), 1.0), isFogSkyLit);
#else
    return fog.rgb;
#endif
}
