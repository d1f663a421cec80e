#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

layout(constant_id = 1) const float ALPHA_CUTOFF = 0.5;
layout(constant_id = 2) const float FOG_DENSITY = 0.01;

const float PI = 3.14159265;

struct Material {
    vec4 tint;
    float metallic;
    float roughness;
    uint albedoMap;
    uint normalMap;
};

layout(set = 1, binding = 0) readonly buffer Materials {
    Material materials[];
};
layout(set = 1, binding = 1) uniform sampler trilinear;
layout(set = 1, binding = 2) uniform texture2D maps[];

layout(location = 0) in vec3 inPosition;
layout(location = 0, component = 3) in float inDistance;
layout(location = 1) in vec2 inUv;
layout(location = 2) in mat3 inTangentFrame;

layout(location = 0) out vec4 outColor;

vec4 sampleMap(uint index) {
    return texture(sampler2D(maps[index], trilinear), inUv);
}

// Lambert's diffuse term and a GGX highlight.
vec3 reflectance(vec3 n, vec3 toEye, vec3 toLight, vec3 albedo, Material material) {
    vec3 halfway = normalize(toEye + toLight);
    float alpha2 = pow(material.roughness, 4.0);
    float cosine = max(dot(n, halfway), 0.0);
    float spread = cosine * cosine * (alpha2 - 1.0) + 1.0;
    float grazing = pow(1.0 - max(dot(halfway, toEye), 0.0), 5.0);
    vec3 fresnel = mix(mix(vec3(0.04), albedo, material.metallic), vec3(1.0), grazing);
    vec3 diffuse = albedo * (1.0 - material.metallic) / PI;
    return diffuse + fresnel * alpha2 / (4.0 * PI * spread * spread);
}

void main() {
    Material material = materials[draw.material];
    vec4 albedo = material.tint * sampleMap(material.albedoMap);
    vec3 bump = sampleMap(material.normalMap).xyz * 2.0 - 1.0;
    if (albedo.a < ALPHA_CUTOFF) {
        discard;
    }

    vec3 n = normalize(inTangentFrame * bump);
    vec3 toEye = normalize(scene.eye - inPosition);
    vec3 color = scene.ambient * albedo.rgb;
    for (uint i = 0; i < scene.lightCount; i++) {
        Light light = scene.lights[i];
        vec3 offset = light.position - inPosition;
        vec3 toLight = normalize(offset);
        float falloff = 1.0 - smoothstep(0.0, light.range, length(offset));
        vec3 incoming = light.color * falloff * max(dot(n, toLight), 0.0);
        color += incoming * reflectance(n, toEye, toLight, albedo.rgb, material);
    }
    outColor = vec4(mix(scene.ambient, color, exp(-FOG_DENSITY * inDistance)), albedo.a);
}
