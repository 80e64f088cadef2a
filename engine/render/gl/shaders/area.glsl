// For passes that read one picture and draw another. Both cover the whole target, of which the view has a part.
uniform vec4 area;  // its corners, from 0 to 1
uniform vec4 targetSize;

vec2 uvHere() {
    return gl_FragCoord.xy / targetSize.xy;
}

// It never reads a neighbouring view.
vec4 within(sampler2D source, vec2 uv) {
    vec2 margin = 0.5 / vec2(textureSize(source, 0));
    return textureLod(source, min(max(uv, area.xy + margin), area.zw - margin), 0.0);
}
