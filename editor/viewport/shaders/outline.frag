// Colours the pixels that lie just outside a mask, and those where two shades of its green meet.

uniform sampler2D mask;
uniform float width;

in vec2 screen;
out vec4 pixel;

void main() {
    vec2 size = vec2(textureSize(mask, 0));
    vec2 place = screen * 0.5 + 0.5;
    vec2 own = texture(mask, place).rg;

    float around = 0.0;
    float border = 0.0;
    for (int eighth = 0; eighth < 8; ++eighth) {
        float angle = radians(45.0) * float(eighth);
        vec2 other = place + width / size * vec2(cos(angle), sin(angle));
        around += texture(mask, other).r;
        border += step(own.g + 0.002, texelFetch(mask, ivec2(clamp(other * size, vec2(0.0), size - 1.0)), 0).g);
    }
    pixel = vec4(1.0, 0.62, 0.16, min(mix(around, border, own.r) * 0.7, 1.0));
}
