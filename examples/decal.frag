#version 450

layout(set = 0, binding = 0) uniform sampler2DArray decals;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 surface;
layout(location = 2) flat in int layer;

layout(location = 0) out vec4 color;

void main() {
    vec3 shade = surface;
    if (distance(uv, vec2(0.5)) < 0.4) {
        vec4 decal = texture(decals, vec3(uv, layer));
        shade = mix(shade, decal.rgb, decal.a);
    }
    color = vec4(shade, 1.0);
}
