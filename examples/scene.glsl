// What both stages of the mesh pipeline know about the frame and the draw.

struct Light {
    vec3 position;
    float range;
    vec3 color;
};

layout(set = 0, binding = 0) uniform Scene {
    mat4 viewProjection;
    vec3 eye;
    uint lightCount;
    vec3 ambient;
    Light lights[8];
} scene;

layout(push_constant) uniform Draw {
    mat4 model;
    uint firstJoint;
    uint material;
} draw;
