#version 460

// A ball that bounces on a floor, drawn by marching through a distance field.

layout(push_constant) uniform Frame {
    vec2 resolution;
    float seconds;
} frame;

layout(location = 0) out vec4 outColor;

const int MAX_STEPS = 96;
const float HORIZON = 40.0;
const float EPSILON = 1e-3;

float distanceToScene(vec3 point) {
    vec3 centre = vec3(0.0, 1.0 + abs(sin(frame.seconds * 2.0)), 0.0);
    return min(distance(point, centre) - 1.0, point.y);
}

// How far the ray gets before it meets a surface.
float march(vec3 origin, vec3 direction) {
    float travelled = 0.0;
    for (int i = 0; i < MAX_STEPS && travelled < HORIZON; i++) {
        float clearance = distanceToScene(origin + direction * travelled);
        if (clearance < EPSILON) {
            return travelled;
        }
        travelled += clearance;
    }
    return HORIZON;
}

vec3 normalAt(vec3 point) {
    vec2 nudge = vec2(EPSILON, 0.0);
    vec3 ahead = vec3(
        distanceToScene(point + nudge.xyy),
        distanceToScene(point + nudge.yxy),
        distanceToScene(point + nudge.yyx));
    return normalize(ahead - distanceToScene(point));
}

void main() {
    vec2 film = (gl_FragCoord.xy - 0.5 * frame.resolution) / frame.resolution.y;
    vec3 eye = vec3(0.0, 1.5, 6.0);
    vec3 direction = normalize(vec3(film.x, -film.y, -1.0));
    vec3 sun = normalize(vec3(0.5, 0.8, 0.3));

    vec3 color = vec3(0.6, 0.75, 0.95);
    float depth = march(eye, direction);
    if (depth < HORIZON) {
        vec3 point = eye + direction * depth;
        vec3 normal = normalAt(point);
        float lit = march(point + normal * 0.01, sun) < HORIZON ? 0.0 : 1.0;
        color = mix(vec3(0.1 + lit * max(dot(normal, sun), 0.0)), color, depth / HORIZON);
    }
    outColor = vec4(color, 1.0);
}
