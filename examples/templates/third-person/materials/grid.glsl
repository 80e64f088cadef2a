// Draws squares of one metre on any surface, which helps to judge sizes while you block out a level.

uniform float strength = 0.16;  // @range(0, 1) How much darker every other square is.

void surface(inout Surface s) {
    // Looking just below the surface keeps a face that lies on a border from flickering.
    vec3 cell = floor(s.position - s.normal * 0.01);
    s.color.rgb *= 1.0 - strength * mod(cell.x + cell.y + cell.z, 2.0);
}
