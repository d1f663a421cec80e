#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_GOOGLE_include_directive : require
#include "path.glsl"

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

layout(buffer_reference, scalar) readonly buffer Vertices {
    Vertex at[];
};
layout(buffer_reference, scalar) readonly buffer Triangles {
    uvec3 at[];
};

layout(shaderRecordEXT) buffer Surface {
    Vertices vertices;
    Triangles triangles;
    vec3 emitted;
} surface;

layout(set = 0, binding = 3) uniform sampler2D albedoMap;

layout(location = 0) rayPayloadInEXT Bounce bounce;
hitAttributeEXT vec2 barycentrics;

void main() {
    uvec3 corners = surface.triangles.at[gl_PrimitiveID];
    Vertex a = surface.vertices.at[corners.x];
    Vertex b = surface.vertices.at[corners.y];
    Vertex c = surface.vertices.at[corners.z];
    vec3 weights = vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics);
    vec3 normal = mat3(a.normal, b.normal, c.normal) * weights;

    bounce.emitted = surface.emitted;
    bounce.albedo = textureLod(albedoMap, mat3x2(a.uv, b.uv, c.uv) * weights, 0.0).rgb;
    bounce.normal = normalize(normal * mat3(gl_WorldToObjectEXT));
    bounce.distance = gl_HitTEXT;
}
