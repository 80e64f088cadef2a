// Ripples for a flat, shiny surface. Only the normal moves, so two triangles are enough.

uniform float ripple = 0.014;  // @range(0, 0.3) How steep the ripples are.

void surface(inout Surface s) {
    vec2 place = s.position.xz;
    float across = sin(place.x * 1.3 + sin(place.y * 0.9) * 2.0 + time);
    float along = sin(place.y * 3.1 + sin(place.x * 0.7) * 2.5 - time * 1.4);
    s.normal = normalize(s.normal + ripple * vec3(across, 0.0, along));
}
