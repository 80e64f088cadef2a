// Greys out the level round a prefab that is edited in place.

out vec4 pixel;

void main() {
    pixel = vec4(0.16, 0.17, 0.2, 0.62);
}
