// What the stages of the path tracer share.
#extension GL_EXT_ray_tracing : require

struct Bounce {
    vec3 emitted;
    vec3 albedo;
    vec3 normal;
    // Negative when the ray leaves the scene.
    float distance;
};

layout(set = 0, binding = 2) uniform Frame {
    mat4 cameraToWorld;
    vec3 sunDirection;
    float focalLength;
    uint sampleIndex;
} frame;
