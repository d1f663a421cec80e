//! The validator's rules on how instructions stand to each other, and on a module as a whole.

use crate::diagnostic::rules;

rules! {
    // Form
    SECTION_ORDER = Error "section-order" ALL "2.4" "Instructions come in the order of their sections.";
    MISPLACED_INSTRUCTION = Error "misplaced-instruction" ALL "2.4" "An instruction is in a block, or outside functions, as its kind demands.";
    REPEATED_INSTRUCTION = Error "repeated-instruction" ALL "2.4" "A module has one memory model, and one sampler addressing mode at most.";
    SAMPLER_ADDRESSING = Error "sampler-addressing" ALL "SPV_NV_bindless_texture" "A module with bindless textures says whether their handles have 32 or 64 bits.";
    GRAPH_LAYOUT = Error "graph-layout" ALL "SPV_ARM_graph" "A graph has its inputs, then its operations, then its outputs.";
    UNTERMINATED_BLOCK = Error "unterminated-block" ALL "2.2.5" "A block ends with a branch, a return or another terminator.";
    BLOCK_START = Error "block-start" ALL "2.4" "Variables come first in the first block of a function, and OpPhi first in any other.";
    MERGE_POSITION = Error "merge-position" ALL "2.11" "A merge instruction comes directly before the branch that it is for.";
    LINKAGE = Error "linkage" ALL "2.13" "A function or variable is either imported or defined.";
    UNIVERSAL_LIMIT = Error "universal-limit" ALL "2.17" "Counts and depths stay within the universal limits.";
    FORWARD_REFERENCE = Error "forward-reference" ALL "2.4" "An id is defined before it is used, but for labels, functions and annotations.";
    ID_OF_OTHER_FUNCTION = Error "id-of-other-function" ALL "2.16.1" "A function does not use the ids that another defines.";
    USE_NOT_DOMINATED = Error "use-not-dominated" ALL "2.16.1" "A definition dominates each of its uses.";
    ID_ROLE = Error "id-role" ALL "2.16.1" "Function types, decoration groups and non-semantic results are only used where they have a meaning.";

    // Declarations
    MISSING_CAPABILITY = Error "missing-capability" ALL "2.16.1" "A module declares the capabilities that it uses.";
    MISSING_EXTENSION = Error "missing-extension" ALL "2.16.1" "A module declares the extensions that it uses.";
    VERSION = Error "version" ALL "2.22" "What a module uses is in its version of SPIR-V.";
    ENVIRONMENT_VERSION = Error "environment-version" ALL "2.3" "The environment takes the module's version of SPIR-V.";
    ENVIRONMENT_CAPABILITY = Error "environment-capability" VULKAN | OPENCL "2.1" "The environment has each declared capability, or an extension brings it.";
    MEMORY_MODEL = Error "memory-model" ALL "2.18" "The VulkanMemoryModel capability goes with the Vulkan memory model.";
    VULKAN_ADDRESSING = Error "addressing-model" VULKAN "VUID-StandaloneSpirv-None-04635" "The addressing model is Logical or PhysicalStorageBuffer64.";
    OPENCL_MODELS = Error "opencl-models" OPENCL "2.18" "An OpenCL module has physical addressing and the OpenCL memory model.";

    // Control flow
    BRANCH_TARGET = Error "branch-target" ALL "2.16.1" "A branch or a merge names a block of its own function, other than the first.";
    BRANCH_OPERAND = Error "branch-operand" ALL "2.11" "Conditions, selectors, weights and loop controls are as their instruction describes.";
    BLOCK_ORDER = Error "block-order" ALL "2.16.1" "A block comes after the blocks that dominate it.";
    PHI_PARENTS = Error "phi-parents" ALL "2.16.1" "OpPhi has one value for each block that branches to its own.";
    PHI_TYPE = Error "phi-type" ALL "2.16.1" "The values of OpPhi have its result type, which is neither void nor an image or sampler.";
    MERGE_BLOCK = Error "merge-block" ALL "2.11.1" "Each header has a merge block of its own.";
    HEADER_DOMINANCE = Error "header-dominance" ALL "2.11.1" "A header dominates its merge block, its continue target and its cases.";
    BACK_EDGE = Error "back-edge" ALL "2.11.1" "A cycle is a loop, with one back edge at the end of its continue construct.";
    UNSTRUCTURED_SELECTION = Error "unstructured-selection" ALL "2.11.1" "A selection has an OpSelectionMerge.";
    CONSTRUCT_EXIT = Error "construct-exit" ALL "2.11.3" "Control leaves a construct by its merge block, a break, a continue or a return.";
    FALL_THROUGH = Error "fall-through" ALL "2.11.3" "A case falls through only to the next one in its OpSwitch.";
    RECONVERGENCE = Error "reconvergence" ALL "SPV_KHR_maximal_reconvergence" "With maximal reconvergence, paths join only where a header declares it.";

    // Entry points and modes
    NO_ENTRY_POINT = Error "no-entry-point" ALL "2.16.1" "A module has an entry point, unless it is a library.";
    ENTRY_POINT_FUNCTION = Error "entry-point-function" ALL "2.16.1" "An entry point is a function that returns void and is never called.";
    VULKAN_ENTRY_POINT = Error "entry-point-function" VULKAN "VUID-StandaloneSpirv-None-04633" "An entry point returns void and has no parameters.";
    ENTRY_POINT_NAME = Error "entry-point-name" ALL "2.16.1" "No two entry points have the same stage and name.";
    RECURSION = Error "recursion" VULKAN "VUID-StandaloneSpirv-None-04634" "No function of an entry point leads back to itself.";
    MIXED_MESH_STAGES = Error "mixed-mesh-stages" ALL "VUID-StandaloneSpirv-MeshEXT-07102" "A module does not have task or mesh stages of both the EXT and the NV kind.";
    MODE_TARGET = Error "mode-target" ALL "2.16.1" "An execution mode is given to an entry point.";
    MODE_STAGE = Error "mode-stage" ALL "2.16.2" "An execution mode is given to a stage that has it.";
    TILE_READ_STAGE = Error "mode-stage" VULKAN "VUID-StandaloneSpirv-Execution-10687" "NonCoherentTileAttachmentReadQCOM is for the fragment stage.";
    TILE_RATE_STAGE = Error "mode-stage" VULKAN "VUID-StandaloneSpirv-Execution-10688" "TileShadingRateQCOM is for the compute stage.";
    TILE_SHADING_STAGE = Error "mode-stage" VULKAN "VUID-StandaloneSpirv-TileShadingQCOM-10686" "Tile shading is for the fragment and compute stages.";
    MODE_CHOICE = Error "mode-choice" ALL "2.16.2" "An entry point has no mode twice, and no two that exclude each other.";
    TILE_RATE_SIZE = Error "mode-choice" VULKAN "VUID-StandaloneSpirv-TileShadingRateQCOM-10692" "TileShadingRateQCOM stands in for a workgroup size.";
    MISSING_MODE = Error "missing-mode" ALL "2.16.2" "An entry point has the modes that its stage needs.";
    WORKGROUP_SIZE = Error "missing-mode" VULKAN "VUID-StandaloneSpirv-None-10685" "A compute, task or mesh stage has a workgroup size.";
    MODE_OPERAND = Error "mode-operand" ALL "2.16.2" "The operands of an execution mode are as it describes.";
    MESH_VERTEX_COUNT = Error "mode-operand" VULKAN "VUID-StandaloneSpirv-MeshEXT-07330" "A mesh stage may output at least one vertex.";
    MESH_PRIMITIVE_COUNT = Error "mode-operand" VULKAN "VUID-StandaloneSpirv-MeshEXT-07331" "A mesh stage may output at least one primitive.";
    LOWER_LEFT_ORIGIN = Error "foreign-mode" VULKAN "VUID-StandaloneSpirv-OriginLowerLeft-04653" "The origin is at the upper left.";
    PIXEL_CENTER = Error "foreign-mode" VULKAN "VUID-StandaloneSpirv-PixelCenterInteger-04654" "Pixels are centred at half-integer coordinates.";
    LOCAL_SIZE_ID = Error "foreign-mode" VULKAN "VK_KHR_maintenance4" "LocalSizeId needs Vulkan 1.3 or the maintenance4 feature.";
    DERIVATIVE_QUADS = Error "derivative-group" VULKAN "VUID-StandaloneSpirv-DerivativeGroupQuadsKHR-10151" "With derivatives in quads, a workgroup has an even width and height.";
    DERIVATIVE_LINEAR = Error "derivative-group" VULKAN "VUID-StandaloneSpirv-DerivativeGroupLinearKHR-10152" "With linear derivatives, a workgroup has a multiple of four invocations.";

    // Decorations
    ANNOTATION_TARGET = Error "annotation-target" ALL "2.16.1" "A name, a line or a decoration refers to a member, string or group that exists.";
    DECORATION_FORM = Error "decoration-form" ALL "2.16.1" "A decoration that takes ids has an opcode of its own, and those ids come before its target.";
    DECORATION_TARGET = Error "decoration-target" ALL "2.16.1" "A decoration is on the kind of thing that it is for.";
    DECORATION_VALUE = Error "decoration-value" ALL "2.16.1" "A decoration's parameters, and the memory model, allow it.";
    REPEATED_DECORATION = Error "repeated-decoration" ALL "2.16.1" "An id or a member has a decoration once.";
    CONFLICTING_DECORATIONS = Error "conflicting-decorations" ALL "2.16.1" "An id or a member has no two decorations that exclude each other.";
    GLSL_LAYOUT = Error "foreign-decoration" VULKAN "VUID-StandaloneSpirv-GLSLShared-04669" "GLSLShared and GLSLPacked are not used.";
    ROUNDING_MODE = Error "foreign-decoration" VULKAN "VUID-StandaloneSpirv-FPRoundingMode-04675" "FPRoundingMode rounds to the nearest even number or towards zero.";
    LOCATION_CLASS = Error "decoration-class" VULKAN "VUID-StandaloneSpirv-Location-06672" "Location and Component are for what passes between stages.";
    COMPONENT_CLASS = Error "decoration-class" ALL "2.16.2" "Component is for inputs and outputs.";
    INDEX_CLASS = Error "decoration-class" VULKAN "2.16.2" "Index is for outputs.";
    BINDING_CLASS = Error "decoration-class" VULKAN "VUID-StandaloneSpirv-DescriptorSet-06491" "DescriptorSet and Binding are for resources.";
    ATTACHMENT_CLASS = Error "decoration-class" VULKAN "VUID-StandaloneSpirv-InputAttachmentIndex-06678" "InputAttachmentIndex is for UniformConstant variables.";
    INTERPOLATION_CLASS = Error "decoration-class" VULKAN "VUID-StandaloneSpirv-Flat-04670" "Flat, NoPerspective, Sample and Centroid are for inputs and outputs.";
    PER_VERTEX_CLASS = Error "decoration-class" VULKAN "VUID-StandaloneSpirv-PerVertexKHR-06777" "PerVertexKHR is for the inputs of the fragment stage.";
    INVARIANT_CLASS = Error "decoration-class" VULKAN "VUID-StandaloneSpirv-Invariant-04677" "Invariant is for inputs and outputs.";
    COMPONENT_TYPE = Error "component" VULKAN "VUID-StandaloneSpirv-Component-10583" "Component is for scalars and vectors, and arrays of them.";
    COMPONENT_RANGE = Error "component" VULKAN "VUID-StandaloneSpirv-Component-04920" "Component is 3 at most.";
    COMPONENT_FIT = Error "component" VULKAN "VUID-StandaloneSpirv-Component-04921" "A vector fits into its location from its Component on.";
    COMPONENT_WIDE_FIT = Error "component" VULKAN "VUID-StandaloneSpirv-Component-04922" "A 64-bit vector fits into its location from its Component on.";
    COMPONENT_ODD = Error "component" VULKAN "VUID-StandaloneSpirv-Component-04923" "A 64-bit type starts at component 0 or 2.";
    COMPONENT_LONG_VECTOR = Error "component" VULKAN "VUID-StandaloneSpirv-Component-07703" "A 64-bit vector of three or four has no Component.";
    INPUT_COMPONENT_ARRAYS = Warning "component" VULKAN "VUID-StandaloneSpirv-Execution-10584" "An input with a Component is no array of arrays, but in tessellation control and geometry.";
    OUTPUT_COMPONENT_ARRAYS = Warning "component" VULKAN "VUID-StandaloneSpirv-Execution-10585" "An output with a Component is no array of arrays, but in MeshNV.";

    // Variables
    INITIALIZER_CLASS = Error "initializer" VULKAN "VUID-StandaloneSpirv-OpVariable-04651" "Only Output, Private, Function and Workgroup variables have an initializer.";
    WORKGROUP_INITIALIZER = Error "initializer" VULKAN "VUID-StandaloneSpirv-OpVariable-04734" "A Workgroup variable's initializer is OpConstantNull.";
    UNTYPED_DATA = Error "resource-type" VULKAN "VUID-StandaloneSpirv-OpUntypedVariableKHR-11167" "An untyped variable outside UniformConstant has a data type.";
    UNTYPED_HEAP = Error "resource-type" VULKAN "VUID-StandaloneSpirv-OpUntypedVariableKHR-11347" "An untyped variable without a data type is a descriptor heap.";
    HANDLE_TYPE = Error "resource-type" VULKAN "VUID-StandaloneSpirv-UniformConstant-04655" "A UniformConstant variable holds a handle or an array of handles.";
    BUFFER_TYPE = Error "resource-type" VULKAN "VUID-StandaloneSpirv-Uniform-06807" "A Uniform or StorageBuffer variable holds a struct or an array of structs.";
    PUSH_CONSTANT_TYPE = Error "resource-type" VULKAN "VUID-StandaloneSpirv-PushConstant-06808" "A PushConstant variable holds a struct.";
    STORAGE_BLOCK = Error "resource-type" VULKAN "VUID-StandaloneSpirv-PushConstant-06675" "The struct of a PushConstant or StorageBuffer variable is a Block.";
    UNIFORM_BLOCK = Error "resource-type" VULKAN "VUID-StandaloneSpirv-Uniform-06676" "The struct of a Uniform variable is a Block or a BufferBlock.";
    TILE_ATTACHMENT_DIM = Error "resource-type" ALL "VUID-StandaloneSpirv-OpTypeImage-10693" "A tile attachment is a 2D image.";
    TILE_ATTACHMENT_SAMPLED = Error "resource-type" ALL "VUID-StandaloneSpirv-OpTypeImage-10694" "A tile attachment is a sampled or a storage image.";
    TILE_IMAGE_TYPE = Warning "resource-type" VULKAN "VUID-StandaloneSpirv-None-08724" "A TileImageEXT variable holds a tile image or an array of them.";
    RUNTIME_ARRAY_VARIABLE = Error "resource-type" VULKAN "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680" "A runtime array is an array of descriptors, or the end of a buffer.";
    TILE_ATTACHMENT_QUERY = Error "tile-attachment-query" ALL "VUID-StandaloneSpirv-TileAttachmentQCOM-10697" "A tile attachment is not queried.";
    MESH_OUTPUT_READ = Error "mesh-output" ALL "VUID-StandaloneSpirv-MeshEXT-07107" "A mesh stage does not read its outputs.";
    MISSING_BINDING = Error "missing-binding" VULKAN "VUID-StandaloneSpirv-UniformConstant-06677" "A resource has a DescriptorSet and a Binding.";
    TILE_ATTACHMENT_BINDING = Error "missing-binding" ALL "VUID-StandaloneSpirv-TileAttachmentQCOM-10695" "A tile attachment has a DescriptorSet and a Binding.";
    OPENGL_BINDING = Warning "missing-binding" OPENGL "GL_ARB_gl_spirv" "A buffer that is used has a Binding.";
    VISIBLE_BOOL = Error "variable-contents" ALL "2.16.1" "Memory that the host can see holds no bool.";
    INTERFACE_BOOL = Error "variable-contents" ALL "VUID-StandaloneSpirv-Input-07290" "An input or output holds no bool, unless it is a built-in.";
    INTERFACE_BFLOAT16 = Error "variable-contents" VULKAN "VUID-StandaloneSpirv-OpTypeFloat-10370" "An input or output holds no bfloat16.";
    INTERFACE_FLOAT8 = Error "variable-contents" VULKAN "VUID-StandaloneSpirv-OpTypeFloat-10823" "An input or output holds no 8-bit float.";
    INTERFACE_POINTER = Error "variable-contents" VULKAN "VUID-StandaloneSpirv-Input-09557" "An input or output holds no PhysicalStorageBuffer pointer.";
    SPECIALIZED_ARRAY = Warning "specialized-length" VULKAN "VUID-StandaloneSpirv-Function-04681" "In memory with a layout, only a variable's outermost array has a specialized length.";
    SPECIALIZED_VECTOR = Error "specialized-length" VULKAN "VUID-StandaloneSpirv-Function-12294" "In memory with a layout, a vector with a specialized length is not part of another type.";
    ROW_MAJOR_POINTER = Warning "row-major-pointer" VULKAN "VUID-StandaloneSpirv-PhysicalStorageBuffer64-04709" "An address inside a row-major matrix is only loaded from and stored to.";
    MISSING_LAYOUT = Error "missing-layout" ALL "2.16.2" "The members, arrays and matrices in a block have offsets and strides.";
    BUFFER_POINTER_LAYOUT = Warning "missing-layout" VULKAN "VUID-StandaloneSpirv-Result-11346" "What OpBufferPointerEXT points to has an explicit layout.";
    UNWANTED_LAYOUT = Error "unwanted-layout" VULKAN "VUID-StandaloneSpirv-None-10684" "Memory that the host cannot see has no explicit layout.";
    BLOCK_OFFSET = Error "block-offset" VULKAN "Offset and Stride Assignment" "A member of a block is aligned, and overlaps no other.";
    BLOCK_STRIDE = Error "block-stride" ALL "Offset and Stride Assignment" "A stride in a block is aligned, and leaves room for each element.";

    // Interfaces
    INTERFACE_LIST = Error "interface-list" ALL "2.16.1" "An entry point lists global variables, each once, and before SPIR-V 1.4 only inputs and outputs.";
    UNLISTED_VARIABLE = Error "unlisted-variable" ALL "2.16.1" "An entry point lists the inputs and outputs that it uses, and from SPIR-V 1.4 every global variable.";
    STORAGE_CLASS_STAGE = Error "storage-class-stage" ALL "2.16.2" "A storage class is used by a stage that has it.";
    OUTPUT_STAGE = Error "storage-class-stage" VULKAN "VUID-StandaloneSpirv-None-04644" "Compute and ray tracing stages have no outputs.";
    WORKGROUP_STAGE = Error "storage-class-stage" VULKAN "VUID-StandaloneSpirv-None-04645" "Workgroup is for the compute, task and mesh stages.";
    TILE_IMAGE_STAGE = Error "storage-class-stage" VULKAN "VUID-StandaloneSpirv-None-08720" "TileImageEXT is for the fragment stage.";
    PAYLOAD_STAGE = Error "storage-class-stage" ALL "VUID-StandaloneSpirv-RayPayloadKHR-04698" "RayPayloadKHR is for the stages that trace rays.";
    INCOMING_PAYLOAD_STAGE = Error "storage-class-stage" ALL "VUID-StandaloneSpirv-IncomingRayPayloadKHR-04699" "IncomingRayPayloadKHR is for the hit and miss stages.";
    HIT_ATTRIBUTE_STAGE = Error "storage-class-stage" ALL "VUID-StandaloneSpirv-HitAttributeKHR-04701" "HitAttributeKHR is for the intersection and hit stages.";
    CALLABLE_STAGE = Error "storage-class-stage" ALL "VUID-StandaloneSpirv-CallableDataKHR-04704" "CallableDataKHR is for the stages that call callable shaders.";
    INCOMING_CALLABLE_STAGE = Error "storage-class-stage" ALL "VUID-StandaloneSpirv-IncomingCallableDataKHR-04705" "IncomingCallableDataKHR is for the callable stage.";
    SHADER_RECORD_STAGE = Error "storage-class-stage" ALL "VUID-StandaloneSpirv-ShaderRecordBufferKHR-07119" "ShaderRecordBufferKHR is for the ray tracing stages.";
    LISTED_PUSH_CONSTANTS = Error "single-variable" VULKAN "VUID-StandaloneSpirv-OpVariable-06673" "An entry point lists one PushConstant variable at most.";
    USED_PUSH_CONSTANTS = Error "single-variable" VULKAN "VUID-StandaloneSpirv-OpEntryPoint-06674" "An entry point uses one PushConstant variable at most.";
    SINGLE_INCOMING_PAYLOAD = Error "single-variable" VULKAN "VUID-StandaloneSpirv-IncomingRayPayloadKHR-04700" "An entry point has one IncomingRayPayloadKHR variable at most.";
    SINGLE_HIT_ATTRIBUTE = Error "single-variable" VULKAN "VUID-StandaloneSpirv-HitAttributeKHR-04702" "An entry point has one HitAttributeKHR variable at most.";
    SINGLE_INCOMING_CALLABLE = Error "single-variable" VULKAN "VUID-StandaloneSpirv-IncomingCallableDataKHR-04706" "An entry point has one IncomingCallableDataKHR variable at most.";
    SINGLE_TASK_PAYLOAD = Error "single-variable" ALL "SPV_EXT_mesh_shader" "An entry point has one task payload at most.";
    MESH_OUTPUT = Error "mesh-output" ALL "SPV_EXT_mesh_shader" "The outputs of a mesh stage are arrays.";
    WORKGROUP_BLOCKS = Error "workgroup-blocks" ALL "SPV_KHR_workgroup_memory_explicit_layout" "Workgroup variables are all blocks or none, and several blocks are Aliased.";
    MISSING_FLAT = Error "interpolation" VULKAN "VUID-StandaloneSpirv-Flat-04744" "A fragment input that holds integers or doubles is Flat.";
    INTERPOLATED_OUTPUT = Error "interpolation" VULKAN "VUID-StandaloneSpirv-Flat-06201" "A fragment output has no interpolation decoration.";
    INTERPOLATED_ATTRIBUTE = Error "interpolation" VULKAN "VUID-StandaloneSpirv-Flat-06202" "A vertex input has no interpolation decoration.";
    PER_VERTEX_ARRAY = Error "interpolation" VULKAN "VUID-StandaloneSpirv-Input-06778" "A PerVertexKHR input is an array.";
    SHARED_INTERPOLATION = Warning "interpolation" VULKAN "VUID-StandaloneSpirv-Input-10604" "The fragment inputs in one location are interpolated alike.";
    PER_PRIMITIVE = Error "interpolation" ALL "SPV_EXT_mesh_shader" "PerPrimitiveEXT is for mesh outputs and fragment inputs.";
    MISSING_LOCATION = Error "location" VULKAN "VUID-StandaloneSpirv-Location-04916" "An input or output that is no built-in has a Location.";
    MISSING_STRUCT_LOCATION = Error "location" VULKAN "VUID-StandaloneSpirv-Location-04917" "An input or output struct that is no Block has a Location.";
    MEMBER_LOCATION = Error "location" VULKAN "VUID-StandaloneSpirv-Location-04918" "The members of a variable with a Location have none.";
    MISSING_MEMBER_LOCATION = Error "location" VULKAN "VUID-StandaloneSpirv-Location-04919" "Each member of a block without a Location has one.";
    LOCATION_TYPE = Error "location" VULKAN "Location and Component Assignment" "An input or output holds numbers.";
    BUILT_IN_LOCATION = Error "location" VULKAN "VUID-StandaloneSpirv-Location-04915" "A built-in has no Location or Component.";
    INPUT_OVERLAP = Error "location-overlap" VULKAN "VUID-StandaloneSpirv-OpEntryPoint-08721" "No two inputs share a component of a location.";
    OUTPUT_OVERLAP = Error "location-overlap" VULKAN "VUID-StandaloneSpirv-OpEntryPoint-08722" "No two outputs share a component of a location.";
    TILE_IMAGE_OVERLAP = Warning "location-overlap" VULKAN "VUID-StandaloneSpirv-TileImageEXT-08723" "No two tile images share a location.";
    FEEDBACK_WIDE_OFFSET = Warning "transform-feedback" VULKAN "VUID-StandaloneSpirv-Offset-04687" "A captured 64-bit output aligns to 8 bytes.";
    FEEDBACK_OFFSET = Warning "transform-feedback" VULKAN "VUID-StandaloneSpirv-Offset-04691" "A captured output aligns to 4 bytes.";
    FEEDBACK_WIDTH = Warning "transform-feedback" VULKAN "VUID-StandaloneSpirv-Offset-04692" "A captured output holds 32- and 64-bit numbers.";
    FEEDBACK_BUFFER = Warning "transform-feedback" VULKAN "VUID-StandaloneSpirv-Offset-04716" "A captured output has an XfbBuffer and an XfbStride.";
    FEEDBACK_STRIDE = Warning "transform-feedback" VULKAN "VUID-StandaloneSpirv-XfbBuffer-04693" "The outputs in one buffer have one stride.";
    FEEDBACK_STREAM = Warning "transform-feedback" VULKAN "VUID-StandaloneSpirv-Stream-04694" "The outputs in one buffer have one stream.";
    FEEDBACK_OVERLAP = Warning "transform-feedback" VULKAN "VUID-StandaloneSpirv-XfbBuffer-04696" "The outputs in one buffer do not overlap.";
    FEEDBACK_BLOCK = Warning "transform-feedback" VULKAN "VUID-StandaloneSpirv-XfbBuffer-04697" "The members of a block go to one buffer.";

    // Built-ins. A finding of the first four has the VUID of its own built-in.
    BUILT_IN_TYPE = Error "built-in-type" VULKAN "Built-In Variables" "A built-in has its type.";
    BUILT_IN_CLASS = Error "built-in-class" VULKAN "Built-In Variables" "A built-in is an input or an output, as its stage has it.";
    BUILT_IN_STAGE = Error "built-in-stage" VULKAN "Built-In Variables" "A built-in is used by a stage that has it.";
    BUILT_IN_USE = Error "built-in-use" VULKAN "Built-In Variables" "A built-in has the modes, capabilities and decorations that go with it.";
    MISSING_PATCH = Error "built-in-use" VULKAN "VUID-StandaloneSpirv-TessLevelInner-10880" "Tessellation levels are decorated Patch.";
    VOLATILE_VARIABLE = Warning "volatile-built-in" VULKAN "VUID-StandaloneSpirv-VulkanMemoryModel-04678" "A built-in that can change during ray tracing is decorated Volatile.";
    VOLATILE_LOAD = Warning "volatile-built-in" VULKAN "VUID-StandaloneSpirv-VulkanMemoryModel-04679" "In the Vulkan memory model, a built-in that can change during ray tracing is loaded as Volatile.";
    RELATIVE_TARGET = Warning "built-in-use" VULKAN "VUID-StandaloneSpirv-ViewportRelativeNV-04672" "ViewportRelativeNV is on Layer, in a stage that makes vertices.";
    RELATIVE_WITHOUT_VIEWPORT = Warning "built-in-use" VULKAN "VUID-StandaloneSpirv-ViewportRelativeNV-04673" "ViewportRelativeNV goes with ViewportIndex or ViewportMaskNV.";
    CLIP_DISTANCE_PER_VIEW = Warning "built-in-use" VULKAN "VUID-ClipDistancePerViewNV-ClipDistancePerViewNV-04194" "ClipDistancePerViewNV is decorated PerViewNV.";
    CULL_DISTANCE_PER_VIEW = Warning "built-in-use" VULKAN "VUID-CullDistancePerViewNV-CullDistancePerViewNV-04203" "CullDistancePerViewNV is decorated PerViewNV.";
    LAYER_PER_VIEW = Warning "built-in-use" VULKAN "VUID-LayerPerViewNV-LayerPerViewNV-04279" "LayerPerViewNV is decorated PerViewNV.";
    POSITION_VIEW_INDEX = Warning "built-in-use" VULKAN "VUID-PositionPerViewNV-PositionPerViewNV-04326" "PositionPerViewNV is indexed by constants.";
    VIEWPORT_MASK_VIEW_INDEX = Warning "built-in-use" VULKAN "VUID-ViewportMaskPerViewNV-ViewportMaskPerViewNV-04417" "ViewportMaskPerViewNV is indexed by constants.";
    VIEWPORT_MASK_LENGTH = Warning "built-in-use" VULKAN "VUID-ViewportMaskPerViewNV-ViewportMaskPerViewNV-04415" "ViewportMaskPerViewNV has 32 elements at most.";
    POINT_INDICES_LENGTH = Warning "built-in-use" VULKAN "VUID-PrimitiveIndicesNV-OutputPoints-04342" "PrimitiveIndicesNV has one element for each point.";
    LINE_INDICES_LENGTH = Warning "built-in-use" VULKAN "VUID-PrimitiveIndicesNV-OutputLinesNV-04343" "PrimitiveIndicesNV has two elements for each line.";
    TRIANGLE_INDICES_LENGTH = Warning "built-in-use" VULKAN "VUID-PrimitiveIndicesNV-OutputTrianglesNV-04344" "PrimitiveIndicesNV has three elements for each triangle.";
    FOREIGN_BUILT_IN = Error "foreign-built-in" VULKAN "VUID-StandaloneSpirv-BuiltIn-04668" "A built-in is one that Vulkan has.";
    MIXED_BUILT_INS = Error "mixed-built-ins" ALL "2.16.1" "The members of a struct are all built-ins, or none is.";
    REPEATED_INPUT_BUILT_IN = Error "repeated-built-in" VULKAN "VUID-StandaloneSpirv-OpEntryPoint-09658" "An entry point has a built-in once among its inputs.";
    REPEATED_OUTPUT_BUILT_IN = Error "repeated-built-in" VULKAN "VUID-StandaloneSpirv-OpEntryPoint-09659" "An entry point has a built-in once among its outputs.";

    // Instruction sets that describe a module
    DEBUG_OPERAND = Error "debug-operand" ALL "2.10" "An operand of debug information or reflection is the kind of thing that its set describes.";
    DEBUG_VALUE = Error "debug-value" ALL "2.10" "A debug type has a size or count that is possible.";
    DEBUG_DEFINITION = Error "debug-definition" ALL "2.10" "DebugFunctionDefinition is in the first block of the function that it names.";
    DEBUG_POSITION = Error "debug-position" ALL "2.10" "A line and a column lie within the source that the module embeds.";
    CLSPV_REVISION = Error "clspv-revision" ALL "NonSemantic.ClspvReflection" "The imported revision of ClspvReflection has each instruction that is used.";
    CLSPV_KERNEL = Error "clspv-kernel" ALL "NonSemantic.ClspvReflection" "A Kernel describes a compute entry point by its name.";
}
