layout(location = 0) in vec4 spritePlace;  // position, size
layout(location = 1) in vec4 spriteColor;
layout(location = 2) in vec4 spriteShape;  // streak, angle
layout(location = 3) in float spriteAge;

uniform mat4 toView;
uniform mat4 projection;
uniform vec3 flipbook;  // columns, rows, 1 if there is a picture
uniform float covering;

out vec2 corner;
out vec2 uv;
flat out vec4 color;
flat out float depth;

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 centre = (toView * vec4(spritePlace.xyz, 1.0)).xyz;
    vec2 streak = (mat3(toView) * spriteShape.xyz).xy;
    float streakLength = length(streak);

    vec2 up = streakLength > 1e-5 ? streak / streakLength : vec2(-sin(spriteShape.w), cos(spriteShape.w));
    vec2 offset = (vec2(up.y, -up.x) * corner.x + up * corner.y) * spritePlace.w * 0.5 + streak * (corner.y - 1.0) * 0.5;
    gl_Position = projection * vec4(centre.xy + offset, centre.z, 1.0);
    depth = -centre.z;

    float frame = min(floor(spriteAge * flipbook.x * flipbook.y), flipbook.x * flipbook.y - 1.0);
    float row = floor((frame + 0.5) / flipbook.x);
    uv = (vec2(frame - row * flipbook.x, row) + corner * vec2(0.5, -0.5) + 0.5) / flipbook.xy;

    vec3 light = spriteColor.rgb * exposure;
#if LIT
    light *= lightAt(spritePlace.xyz);
#endif

    // Fog swallows added light, and colours the rest.
    color = vec4(min(mix(fogColorAt(spritePlace.xyz) * covering, light, fogAt(length(centre))), 1000.0), spriteColor.a);
}
