// Greys out the level round a prefab that is edited in place.

out vec4 pixel;

void main() {
    pixel = vec4(0.035, 0.038, 0.05, 0.84);
}
