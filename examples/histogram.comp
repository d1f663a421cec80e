#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require

// Counts the pixels of an HDR frame by luminance, for automatic exposure.

layout(local_size_x = 16, local_size_y = 16, local_size_x_id = 0, local_size_y_id = 1) in;
layout(constant_id = 2) const uint BIN_COUNT = 128;

layout(set = 0, binding = 0, rgba16f) uniform readonly image2D frame;
layout(set = 0, binding = 1) buffer Histogram {
    uint peakBits;
    uint bins[];
} histogram;

layout(push_constant) uniform Range {
    float darkestStop;
    float brightestStop;
} range;

shared uint tileBins[BIN_COUNT];

uint binOf(float luminance) {
    float stops = log2(max(luminance, 1e-6)) - range.darkestStop;
    float position = clamp(stops / (range.brightestStop - range.darkestStop), 0.0, 1.0);
    return uint(position * float(BIN_COUNT - 1));
}

void main() {
    const uint tileSize = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
    for (uint bin = gl_LocalInvocationIndex; bin < BIN_COUNT; bin += tileSize) {
        tileBins[bin] = 0;
    }
    barrier();

    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    float luminance = 0.0;
    if (all(lessThan(pixel, imageSize(frame)))) {
        luminance = dot(imageLoad(frame, pixel).rgb, vec3(0.2126, 0.7152, 0.0722));
        atomicAdd(tileBins[binOf(luminance)], 1);
    }

    // Positive floats sort as their bits do.
    float peak = subgroupMax(luminance);
    if (subgroupElect()) {
        atomicMax(histogram.peakBits, floatBitsToUint(peak));
    }
    barrier();

    for (uint bin = gl_LocalInvocationIndex; bin < BIN_COUNT; bin += tileSize) {
        atomicAdd(histogram.bins[bin], tileBins[bin]);
    }
}
