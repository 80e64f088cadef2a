// For things that have no surface. A speck scatters light all round, so it is half as bright as a wall that faces a lamp.
vec3 lightAt(vec3 point) {
    const vec3 kNone = vec3(0.0);
    const vec3 kSlant = vec3(0.57735);

    vec3 direct = vec3(0.0);
    for (int i = 0; i < sunCount; ++i) {
        direct += suns[i * 2 + 1].rgb * (i == 0 ? sunlit(point, kNone) : 1.0);
    }

#if LAMPS
    ivec2 items = lampsAt(point);
    for (int item = items.x; item < items.y; ++item) {
        vec3 toLight;
        direct += min(radianceOfLamp(item, point, kNone, toLight), 4.0);
    }
#endif
    return 0.5 * direct + surroundingsAt(point, kNone, kNone, kSlant, kSlant, 1.0).diffuse;
}
