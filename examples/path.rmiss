#version 460
#extension GL_GOOGLE_include_directive : require
#include "path.glsl"

layout(location = 0) rayPayloadInEXT Bounce bounce;

void main() {
    vec3 direction = gl_WorldRayDirectionEXT;
    vec3 sky = mix(vec3(0.9), vec3(0.3, 0.5, 1.0), max(direction.y, 0.0));
    float sun = smoothstep(0.999, 0.9995, dot(direction, frame.sunDirection));
    bounce.emitted = sky + vec3(50.0, 45.0, 40.0) * sun;
    bounce.distance = -1.0;
}
