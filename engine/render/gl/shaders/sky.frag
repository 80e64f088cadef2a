uniform mat3 toWorld;
uniform vec3 toSun;
uniform vec3 sunRadiance;
uniform float isLowRange;

in vec2 screen;
out vec4 pixel;

// The sky is seen through a layer of fog this many metres deep.
const float kFogDepth = 12.0;

void main() {
    vec3 direction = normalize(toWorld * vec3(screen, 1.0));
    vec3 light = skyAt(direction, 0.0);

#if !SKY_PICTURE
    float apart = 1.0 - dot(direction, toSun);
    float glare = 12.0 * (1.0 - smoothstep(1e-4, 2e-4, apart)) + 0.6 / (1.0 + apart * 300.0);
    light += sunRadiance * glare * min(skyIntensity, 1.0) * smoothstep(-0.03, 0.0, direction.y);
#endif

    float clear = fogAt(kFogDepth / max(direction.y, 1e-4));
    pixel = solidPixel(mix(fog.rgb, light * exposure, clear), isLowRange * clear);
}
