#version 460
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

layout(constant_id = 0) const bool SKINNED = true;

layout(set = 0, binding = 1) readonly buffer Skeletons {
    mat4 joints[];
} skeletons;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
layout(location = 4) in uvec4 joints;
layout(location = 5) in vec4 weights;

layout(location = 0) out vec3 outPosition;
layout(location = 0, component = 3) out float outDistance;
layout(location = 1) out vec2 outUv;
layout(location = 2) out mat3 outTangentFrame;

mat4 skin() {
    mat4 blended = mat4(0.0);
    for (int i = 0; i < 4; i++) {
        blended += weights[i] * skeletons.joints[draw.firstJoint + joints[i]];
    }
    return blended;
}

void main() {
    mat4 toWorld = SKINNED ? draw.model * skin() : draw.model;
    vec4 world = toWorld * vec4(position, 1.0);
    vec3 n = normalize(mat3(toWorld) * normal);
    vec3 t = normalize(mat3(toWorld) * tangent.xyz);

    outPosition = world.xyz;
    outDistance = distance(world.xyz, scene.eye);
    outUv = uv;
    outTangentFrame = mat3(t, cross(n, t) * tangent.w, n);
    gl_Position = scene.viewProjection * world;
}
