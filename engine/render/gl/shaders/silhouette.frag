uniform float shade;

out vec4 pixel;

void main() {
    pixel = vec4(1.0, shade, 0.0, 1.0);
    discardUnwanted(surfaceHere(facingNormal()).color.a);
}
