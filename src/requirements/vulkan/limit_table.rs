//! The limits of a device that a module can exceed.
//!
//! Each row is a static of its own, so a build holds only those that its rules name.

use super::limits::{Holders, LimitKind};
use super::registry::{Extension, Source};
use crate::grammar::Version;

pub const CORE: Holders = &[("VkPhysicalDeviceLimits", Source::Core(Version::FIRST))];
const INDEXING: Holders = &[
    ("VkPhysicalDeviceVulkan12Properties", Source::Core(Version::new(1, 2))),
    (
        "VkPhysicalDeviceDescriptorIndexingProperties",
        Source::Extension(Extension::VK_EXT_descriptor_indexing),
    ),
];

macro_rules! holders {
    ($($name:ident = $structure:ident, $extension:ident;)*) => {$(
        pub const $name: Holders = &[(stringify!($structure), Source::Extension(Extension::$extension))];
    )*};
}

holders! {
    MESH = VkPhysicalDeviceMeshShaderPropertiesEXT, VK_EXT_mesh_shader;
    MESH_NV = VkPhysicalDeviceMeshShaderPropertiesNV, VK_NV_mesh_shader;
    FEEDBACK = VkPhysicalDeviceTransformFeedbackPropertiesEXT, VK_EXT_transform_feedback;
    RAY_TRACING = VkPhysicalDeviceRayTracingPipelinePropertiesKHR, VK_KHR_ray_tracing_pipeline;
    RAY_TRACING_NV = VkPhysicalDeviceRayTracingPropertiesNV, VK_NV_ray_tracing;
    ACCELERATION = VkPhysicalDeviceAccelerationStructurePropertiesKHR, VK_KHR_acceleration_structure;
    REORDER = VkPhysicalDeviceRayTracingInvocationReorderPropertiesEXT, VK_EXT_ray_tracing_invocation_reorder;
    MATRIX_2 = VkPhysicalDeviceCooperativeMatrix2PropertiesNV, VK_NV_cooperative_matrix2;
    COOPERATIVE_VECTOR = VkPhysicalDeviceCooperativeVectorPropertiesNV, VK_NV_cooperative_vector;
    LONG_VECTOR = VkPhysicalDeviceShaderLongVectorPropertiesEXT, VK_EXT_shader_long_vector;
    TENSOR = VkPhysicalDeviceTensorPropertiesARM, VK_ARM_tensors;
    IMAGE_PROCESSING = VkPhysicalDeviceImageProcessingPropertiesQCOM, VK_QCOM_image_processing;
    TILE_SHADING = VkPhysicalDeviceTileShadingPropertiesQCOM, VK_QCOM_tile_shading;
    HEAP = VkPhysicalDeviceDescriptorHeapPropertiesEXT, VK_EXT_descriptor_heap;
    HEAP_TENSOR = VkPhysicalDeviceDescriptorHeapTensorPropertiesARM, VK_EXT_descriptor_heap;
}

const ALONG: &str = "invocations along one axis of a workgroup";
const INVOCATIONS: &str = "invocations in a workgroup";
const MEMORY: &str = "bytes of workgroup memory";
const WITH_PAYLOAD: &str = "bytes of payload and workgroup memory";
const WITH_OUTPUT: &str = "bytes of workgroup memory and output";
const INPUTS: &str = "input components";
const OUTPUTS: &str = "output components";
const ALL_OUTPUTS: &str = "output components in all";
const VERTICES: &str = "output vertices";
const SCENES_IN_LAYOUT: &str = "acceleration structures in a layout";
const LOCATIONS: &str = "RuntimeSpirv-Location-06272";

macro_rules! first {
    ($first:expr $(, $rest:expr)?) => {
        $first
    };
}

/// A row is the limit, its guarantee, its unit and its rule. Where a guarantee is 0, a file must state the limit.
macro_rules! limits {
    ($($holders:ident {$(
        $kind:ident = $name:ident $([$element:literal])?, $guaranteed:literal $(then $later:literal)?,
        $unit:expr, $rule:expr $(, raised $raised:ident in $raised_holders:ident)?;
    )*})*) => {
        $($(pub static $kind: LimitKind = LimitKind {
            holders: $holders,
            name: stringify!($name),
            element: first!($(Some($element),)? None),
            raised: first!($(Some(($raised_holders, stringify!($raised))),)? None),
            unit: $unit,
            guaranteed: [$guaranteed, first!($($later,)? $guaranteed)],
        };)*)*

        /// Every limit, with its VUID after `VUID-`. That is empty where the limit's definition is the rule.
        pub static ALL: &[(&LimitKind, &str)] = &[$($((&$kind, $rule),)*)*];
    };
}

limits! {
    CORE {
        COMPUTE_X = maxComputeWorkGroupSize[0], 128 then 256, ALONG, "RuntimeSpirv-x-06429";
        COMPUTE_Y = maxComputeWorkGroupSize[1], 128 then 256, ALONG, "RuntimeSpirv-y-06430";
        COMPUTE_Z = maxComputeWorkGroupSize[2], 64, ALONG, "RuntimeSpirv-z-06431";
        COMPUTE_INVOCATIONS = maxComputeWorkGroupInvocations, 128 then 256, INVOCATIONS, "RuntimeSpirv-x-06432";
        COMPUTE_MEMORY = maxComputeSharedMemorySize, 16384, MEMORY, "RuntimeSpirv-Workgroup-06530";
        PUSH_CONSTANTS = maxPushConstantsSize, 128 then 256, "bytes of push constants", "VkPushConstantRange-size-00298";
        SETS = maxBoundDescriptorSets, 4 then 7, "descriptor sets", "VkPipelineLayoutCreateInfo-setLayoutCount-00286";
        UNIFORM_RANGE = maxUniformBufferRange, 16384 then 65536, "bytes into a uniform buffer", "VkWriteDescriptorSet-descriptorType-00332";
        STORAGE_RANGE = maxStorageBufferRange, 134217728, "bytes into a storage buffer", "VkWriteDescriptorSet-descriptorType-00333";

        VERTEX_INPUTS = maxVertexInputAttributes, 16, "input locations", LOCATIONS;
        VERTEX_OUTPUTS = maxVertexOutputComponents, 64, OUTPUTS, LOCATIONS;
        CONTROL_INPUTS = maxTessellationControlPerVertexInputComponents, 64, INPUTS, LOCATIONS;
        CONTROL_OUTPUTS = maxTessellationControlPerVertexOutputComponents, 64, OUTPUTS, LOCATIONS;
        PATCH_OUTPUTS = maxTessellationControlPerPatchOutputComponents, 120, "output components for a patch", "";
        CONTROL_TOTAL = maxTessellationControlTotalOutputComponents, 2048, ALL_OUTPUTS, "";
        EVALUATION_INPUTS = maxTessellationEvaluationInputComponents, 64, INPUTS, LOCATIONS;
        EVALUATION_OUTPUTS = maxTessellationEvaluationOutputComponents, 64, OUTPUTS, LOCATIONS;
        GEOMETRY_INPUTS = maxGeometryInputComponents, 64, INPUTS, LOCATIONS;
        GEOMETRY_OUTPUTS = maxGeometryOutputComponents, 64, OUTPUTS, LOCATIONS;
        GEOMETRY_TOTAL = maxGeometryTotalOutputComponents, 1024, ALL_OUTPUTS, "";
        FRAGMENT_INPUTS = maxFragmentInputComponents, 64, INPUTS, LOCATIONS;
        FRAGMENT_OUTPUTS = maxFragmentOutputAttachments, 4, "output locations", LOCATIONS;
        FRAGMENT_WRITES = maxFragmentCombinedOutputResources, 4 then 16, "attachments, storage buffers and storage images that are written", "RuntimeSpirv-Location-06428";
        CLIP_DISTANCES = maxClipDistances, 8, "clip distances", "VkPipelineShaderStageCreateInfo-maxClipDistances-00708";
        CULL_DISTANCES = maxCullDistances, 8, "cull distances", "VkPipelineShaderStageCreateInfo-maxCullDistances-00709";
        DISTANCES = maxCombinedClipAndCullDistances, 8, "clip and cull distances", "VkPipelineShaderStageCreateInfo-maxCombinedClipAndCullDistances-00710";
        SAMPLE_MASK = maxSampleMaskWords, 1, "words in the sample mask", "VkPipelineShaderStageCreateInfo-maxSampleMaskWords-00711";
        PATCH_SIZE = maxTessellationPatchSize, 32, "vertices in a patch", "VkPipelineShaderStageCreateInfo-stage-00713";
        GEOMETRY_VERTICES = maxGeometryOutputVertices, 256, VERTICES, "VkPipelineShaderStageCreateInfo-stage-00714";
        GEOMETRY_INVOCATIONS = maxGeometryShaderInvocations, 32, "invocations", "VkPipelineShaderStageCreateInfo-stage-00715";

        LOW_OFFSET = minTexelOffset, 8, "as a texel offset", "RuntimeSpirv-OpImageSample-06435";
        HIGH_OFFSET = maxTexelOffset, 7, "as a texel offset", "RuntimeSpirv-OpImageSample-06436";
        LOW_GATHER = minTexelGatherOffset, 8, "as the offset of a gather", "RuntimeSpirv-OpImage-06376";
        HIGH_GATHER = maxTexelGatherOffset, 7, "as the offset of a gather", "RuntimeSpirv-OpImage-06377";
        LOW_INTERPOLATION = minInterpolationOffset, 0, "as an interpolation offset", "RuntimeSpirv-Offset-06344";
        HIGH_INTERPOLATION = maxInterpolationOffset, 0, "as an interpolation offset", "RuntimeSpirv-Offset-06345";

        SAMPLERS = maxPerStageDescriptorSamplers, 16, "samplers in a stage", "VkPipelineLayoutCreateInfo-descriptorType-03016",
            raised maxPerStageDescriptorUpdateAfterBindSamplers in INDEXING;
        UNIFORM_BUFFERS = maxPerStageDescriptorUniformBuffers, 12 then 15, "uniform buffers in a stage", "VkPipelineLayoutCreateInfo-descriptorType-03017",
            raised maxPerStageDescriptorUpdateAfterBindUniformBuffers in INDEXING;
        STORAGE_BUFFERS = maxPerStageDescriptorStorageBuffers, 4, "storage buffers in a stage", "VkPipelineLayoutCreateInfo-descriptorType-03018",
            raised maxPerStageDescriptorUpdateAfterBindStorageBuffers in INDEXING;
        SAMPLED_IMAGES = maxPerStageDescriptorSampledImages, 16, "sampled images in a stage", "VkPipelineLayoutCreateInfo-descriptorType-06939",
            raised maxPerStageDescriptorUpdateAfterBindSampledImages in INDEXING;
        STORAGE_IMAGES = maxPerStageDescriptorStorageImages, 4, "storage images in a stage", "VkPipelineLayoutCreateInfo-descriptorType-03020",
            raised maxPerStageDescriptorUpdateAfterBindStorageImages in INDEXING;
        INPUT_ATTACHMENTS = maxPerStageDescriptorInputAttachments, 4, "input attachments", "VkPipelineLayoutCreateInfo-descriptorType-03021";
        RESOURCES = maxPerStageResources, 44, "resources in a stage", "",
            raised maxPerStageUpdateAfterBindResources in INDEXING;
        ALL_SAMPLERS = maxDescriptorSetSamplers, 48, "samplers in a layout", "VkPipelineLayoutCreateInfo-descriptorType-03028",
            raised maxDescriptorSetUpdateAfterBindSamplers in INDEXING;
        ALL_UNIFORM_BUFFERS = maxDescriptorSetUniformBuffers, 36, "uniform buffers in a layout", "VkPipelineLayoutCreateInfo-descriptorType-03029",
            raised maxDescriptorSetUpdateAfterBindUniformBuffers in INDEXING;
        ALL_STORAGE_BUFFERS = maxDescriptorSetStorageBuffers, 12, "storage buffers in a layout", "VkPipelineLayoutCreateInfo-descriptorType-03031",
            raised maxDescriptorSetUpdateAfterBindStorageBuffers in INDEXING;
        ALL_SAMPLED_IMAGES = maxDescriptorSetSampledImages, 48, "sampled images in a layout", "VkPipelineLayoutCreateInfo-descriptorType-03033",
            raised maxDescriptorSetUpdateAfterBindSampledImages in INDEXING;
        ALL_STORAGE_IMAGES = maxDescriptorSetStorageImages, 12, "storage images in a layout", "VkPipelineLayoutCreateInfo-descriptorType-03034",
            raised maxDescriptorSetUpdateAfterBindStorageImages in INDEXING;
        ALL_INPUT_ATTACHMENTS = maxDescriptorSetInputAttachments, 4, "input attachments in a layout", "VkPipelineLayoutCreateInfo-descriptorType-03035";
    }
    MESH {
        TASK_X = maxTaskWorkGroupSize[0], 128, ALONG, "RuntimeSpirv-TaskEXT-07291";
        TASK_Y = maxTaskWorkGroupSize[1], 128, ALONG, "RuntimeSpirv-TaskEXT-07292";
        TASK_Z = maxTaskWorkGroupSize[2], 128, ALONG, "RuntimeSpirv-TaskEXT-07293";
        TASK_INVOCATIONS = maxTaskWorkGroupInvocations, 128, INVOCATIONS, "RuntimeSpirv-TaskEXT-07294";
        TASK_MEMORY = maxTaskSharedMemorySize, 32768, MEMORY, "RuntimeSpirv-maxTaskSharedMemorySize-08759";
        TASK_PAYLOAD = maxTaskPayloadSize, 16384, "bytes of payload", "RuntimeSpirv-maxTaskPayloadSize-08758";
        TASK_PAYLOAD_AND_MEMORY = maxTaskPayloadAndSharedMemorySize, 32768, WITH_PAYLOAD, "RuntimeSpirv-maxTaskPayloadAndSharedMemorySize-08760";
        GROUPS_X = maxMeshWorkGroupCount[0], 65535, "mesh workgroups along x", "RuntimeSpirv-TaskEXT-07299";
        GROUPS_Y = maxMeshWorkGroupCount[1], 65535, "mesh workgroups along y", "RuntimeSpirv-TaskEXT-07300";
        GROUPS_Z = maxMeshWorkGroupCount[2], 65535, "mesh workgroups along z", "RuntimeSpirv-TaskEXT-07301";
        GROUPS = maxMeshWorkGroupTotalCount, 4194304, "mesh workgroups", "RuntimeSpirv-TaskEXT-07302";
        MESH_X = maxMeshWorkGroupSize[0], 128, ALONG, "RuntimeSpirv-MeshEXT-07295";
        MESH_Y = maxMeshWorkGroupSize[1], 128, ALONG, "RuntimeSpirv-MeshEXT-07296";
        MESH_Z = maxMeshWorkGroupSize[2], 128, ALONG, "RuntimeSpirv-MeshEXT-07297";
        MESH_INVOCATIONS = maxMeshWorkGroupInvocations, 128, INVOCATIONS, "RuntimeSpirv-MeshEXT-07298";
        MESH_MEMORY = maxMeshSharedMemorySize, 28672, MEMORY, "RuntimeSpirv-maxMeshSharedMemorySize-08754";
        MESH_PAYLOAD_AND_MEMORY = maxMeshPayloadAndSharedMemorySize, 28672, WITH_PAYLOAD, "RuntimeSpirv-maxMeshPayloadAndSharedMemorySize-08755";
        MESH_OUTPUT_MEMORY = maxMeshOutputMemorySize, 32768, "bytes of output", "RuntimeSpirv-maxMeshOutputMemorySize-08756";
        MESH_PAYLOAD_AND_OUTPUT = maxMeshPayloadAndOutputMemorySize, 48128, "bytes of payload and output", "RuntimeSpirv-maxMeshPayloadAndOutputMemorySize-08757";
        MESH_OUTPUTS = maxMeshOutputComponents, 128, OUTPUTS, LOCATIONS;
        MESH_VERTICES = maxMeshOutputVertices, 256, VERTICES, "RuntimeSpirv-MeshEXT-07115";
        MESH_PRIMITIVES = maxMeshOutputPrimitives, 256, "output primitives", "RuntimeSpirv-MeshEXT-07116";
    }
    MESH_NV {
        NV_TASK_X = maxTaskWorkGroupSize[0], 32, ALONG, "";
        NV_TASK_Y = maxTaskWorkGroupSize[1], 1, ALONG, "";
        NV_TASK_Z = maxTaskWorkGroupSize[2], 1, ALONG, "";
        NV_TASK_INVOCATIONS = maxTaskWorkGroupInvocations, 32, INVOCATIONS, "";
        NV_TASK_MEMORY = maxTaskTotalMemorySize, 16384, WITH_OUTPUT, "";
        NV_GROUPS = maxTaskOutputCount, 65535, "mesh workgroups", "";
        NV_MESH_X = maxMeshWorkGroupSize[0], 32, ALONG, "";
        NV_MESH_Y = maxMeshWorkGroupSize[1], 1, ALONG, "";
        NV_MESH_Z = maxMeshWorkGroupSize[2], 1, ALONG, "";
        NV_MESH_INVOCATIONS = maxMeshWorkGroupInvocations, 32, INVOCATIONS, "";
        NV_MESH_MEMORY = maxMeshTotalMemorySize, 16384, WITH_OUTPUT, "";
        NV_MESH_VERTICES = maxMeshOutputVertices, 256, VERTICES, "RuntimeSpirv-MeshNV-07113";
        NV_MESH_PRIMITIVES = maxMeshOutputPrimitives, 256, "output primitives", "RuntimeSpirv-MeshNV-07114";
    }
    FEEDBACK {
        FEEDBACK_BUFFERS = maxTransformFeedbackBuffers, 1, "transform feedback buffers", "";
        FEEDBACK_DATA = maxTransformFeedbackBufferDataSize, 512, "captured bytes in a buffer", "RuntimeSpirv-Offset-06308";
        STREAM_DATA = maxTransformFeedbackStreamDataSize, 512, "captured bytes in a stream", "RuntimeSpirv-XfbBuffer-06309";
        EMITTED_STREAMS = maxTransformFeedbackStreams, 1, "streams that are emitted to", "RuntimeSpirv-OpEmitStreamVertex-06310";
        STREAMS = maxTransformFeedbackStreams, 1, "streams of outputs", "RuntimeSpirv-Stream-06312";
        FEEDBACK_STRIDE = maxTransformFeedbackBufferDataStride, 512, "bytes of stride in transform feedback", "RuntimeSpirv-XfbStride-06313";
    }
    RAY_TRACING {
        HIT_ATTRIBUTE = maxRayHitAttributeSize, 32, "bytes in a hit attribute", "";
    }
    ACCELERATION {
        SCENES = maxPerStageDescriptorAccelerationStructures, 16, "acceleration structures in a stage", "VkPipelineLayoutCreateInfo-descriptorType-03571",
            raised maxPerStageDescriptorUpdateAfterBindAccelerationStructures in ACCELERATION;
        ALL_SCENES = maxDescriptorSetAccelerationStructures, 16, SCENES_IN_LAYOUT, "VkPipelineLayoutCreateInfo-descriptorType-03573",
            raised maxDescriptorSetUpdateAfterBindAccelerationStructures in ACCELERATION;
    }
    RAY_TRACING_NV {
        NV_SCENES = maxDescriptorSetAccelerationStructures, 16, SCENES_IN_LAYOUT, "VkPipelineLayoutCreateInfo-descriptorType-02381";
    }
    REORDER {
        RECORD_INDEX = maxShaderBindingTableRecordIndex, 0, "as the index of a shader record", "RuntimeSpirv-maxShaderBindingTableRecordIndex-11888";
    }
    MATRIX_2 {
        MATRIX_DIMENSION = cooperativeMatrixFlexibleDimensionsMaxDimension, 0, "rows or columns in a cooperative matrix", "RuntimeSpirv-cooperativeMatrixFlexibleDimensionsMaxDimension-10167";
        MATRIX_INVOCATIONS = cooperativeMatrixWorkgroupScopeMaxWorkgroupSize, 0, "invocations that share a cooperative matrix", "";
    }
    COOPERATIVE_VECTOR {
        COOPERATIVE_COMPONENTS = maxCooperativeVectorComponents, 0, "components in a cooperative vector", "RuntimeSpirv-maxCooperativeVectorComponents-10094";
    }
    LONG_VECTOR {
        VECTOR_COMPONENTS = maxVectorComponents, 4, "components in a vector", "RuntimeSpirv-longVector-12296";
    }
    TENSOR {
        TENSOR_ELEMENTS = maxTensorShaderAccessArrayLength, 1, "tensor elements at once", "RuntimeSpirv-maxTensorShaderAccessArrayLength-09903";
        TENSOR_BYTES = maxTensorShaderAccessSize, 0, "bytes of a tensor at once", "RuntimeSpirv-maxTensorShaderAccessSize-09904";
        TENSORS = maxPerStageDescriptorSetStorageTensors, 0, "tensors in a stage", "",
            raised maxPerStageDescriptorUpdateAfterBindStorageTensors in TENSOR;
        ALL_TENSORS = maxDescriptorSetStorageTensors, 0, "tensors in a layout", "",
            raised maxDescriptorSetUpdateAfterBindStorageTensors in TENSOR;
    }
    IMAGE_PROCESSING {
        BLOCK_WIDTH = maxBlockMatchRegion[0], 0, "as the width of a block", "RuntimeSpirv-OpImageBlockMatchSSDQCOM-06988";
        BLOCK_HEIGHT = maxBlockMatchRegion[1], 0, "as the height of a block", "RuntimeSpirv-OpImageBlockMatchSSDQCOM-06988";
        BOX_WIDTH = maxBoxFilterBlockSize[0], 0, "as the width of a box filter", "";
        BOX_HEIGHT = maxBoxFilterBlockSize[1], 0, "as the height of a box filter", "RuntimeSpirv-OpImageBoxFilterQCOM-06989";
    }
    TILE_SHADING {
        TILE_RATE_X = maxTileShadingRate[0], 1, "as the tile shading rate along x", "RuntimeSpirv-x-10702";
        TILE_RATE_Y = maxTileShadingRate[1], 1, "as the tile shading rate along y", "RuntimeSpirv-y-10703";
    }
    HEAP {
        PUSH_DATA = maxPushDataSize, 256, "bytes of push constants", "";
        SAMPLER_ALIGNMENT = samplerDescriptorAlignment, 0, "as the offset of a sampler", "RuntimeSpirv-samplerDescriptorAlignment-11476";
        IMAGE_ALIGNMENT = imageDescriptorAlignment, 0, "as the offset of an image", "RuntimeSpirv-imageDescriptorAlignment-11477";
        BUFFER_ALIGNMENT = bufferDescriptorAlignment, 0, "as the offset of a buffer or acceleration structure", "RuntimeSpirv-bufferDescriptorAlignment-11478";
    }
    HEAP_TENSOR {
        TENSOR_ALIGNMENT = tensorDescriptorAlignment, 0, "as the offset of a tensor", "RuntimeSpirv-tensorDescriptorAlignment-11480";
    }
}
