//! The rules between the stages of a pipeline. An error is a warning where it is not certain.

use crate::diagnostic::rules;

rules! {
    INPUT_NOT_WRITTEN = Error "input-not-written" VULKAN "" "The stage before writes each input.";
    INTERFACE_TYPE_MISMATCH = Error "interface-type-mismatch" VULKAN "" "An input has the type of the output that feeds it.";
    INTERFACE_COMPONENT_MISMATCH = Error "interface-component-mismatch" VULKAN "" "The outputs at a location have the components of its inputs.";
    INTERFACE_DECORATION_MISMATCH = Error "interface-decoration-mismatch" VULKAN "" "An input and its output agree on Patch and PerPrimitiveEXT.";
    OUTPUT_WIDER_THAN_INPUT = Warning "output-wider-than-input" VULKAN "" "An output that is wider than its input needs maintenance4.";
    OUTPUT_NEVER_STORED = Error "output-never-stored" VULKAN "" "An output that the next stage reads is stored to.";
    EXECUTION_MODE_MISMATCH = Error "execution-mode-mismatch" VULKAN "" "The stages agree on their execution modes.";
    EXECUTION_MODE_MISSING = Error "execution-mode-missing" VULKAN "" "One of the tessellation stages declares each mode that they need.";
    EARLY_TRANSFORM_FEEDBACK = Error "early-transform-feedback" VULKAN "VUID-VkGraphicsPipelineCreateInfo-pStages-02318"
        "Only the last stage before rasterization has transform feedback.";
    PAYLOAD_MISMATCH = Error "payload-mismatch" VULKAN "" "A payload has one type for its sender and its receiver.";
    DESCRIPTOR_TYPE_MISMATCH = Error "descriptor-type-mismatch" VULKAN "" "A binding has one descriptor type.";
    IMAGE_TYPE_MISMATCH = Error "image-type-mismatch" VULKAN "" "A binding has one kind of image.";
    DESCRIPTOR_COUNT_MISMATCH = Warning "descriptor-count-mismatch" VULKAN "" "The arrays at a binding have one length.";
    BLOCK_LAYOUT_MISMATCH = Error "block-layout-mismatch" VULKAN "" "The stages agree on the layout of a block.";
    MISSING_STAGE = Warning "missing-stage" VULKAN "" "The pipeline has the stages that its other stages need.";
    REPEATED_STAGE = Warning "repeated-stage" VULKAN "" "A graphics stage comes once.";
    SEPARATE_PIPELINES = Warning "separate-pipelines" VULKAN "" "The stages belong to one kind of pipeline.";
    NO_STAGE = Warning "no-stage" VULKAN "" "Each module gives the pipeline a stage.";
    DAMAGED_MODULE = Warning "damaged-module" VULKAN "" "A damaged module cannot be checked in full.";
    PIPELINE_TOO_LARGE = Warning "pipeline-too-large" VULKAN "" "A limit has left part of the pipeline unchecked.";
}
