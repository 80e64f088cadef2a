// Colours the pixels that lie just outside a mask.

uniform sampler2D mask;
uniform float width;

in vec2 screen;
out vec4 pixel;

void main() {
    vec2 place = screen * 0.5 + 0.5;
    vec2 reach = width / vec2(textureSize(mask, 0));

    float around = 0.0;
    for (int eighth = 0; eighth < 8; ++eighth) {
        float angle = radians(45.0) * float(eighth);
        around += texture(mask, place + reach * vec2(cos(angle), sin(angle))).r;
    }
    pixel = vec4(1.0, 0.62, 0.16, min(around * 0.7, 1.0) * (1.0 - texture(mask, place).r));
}
