//! The rules about single instructions.

use crate::diagnostic::rules;

rules! {
    UNKNOWN_EXTENSION = Warning "unknown-extension" ALL "2.9"
        "An extension is one whose rules are known.";
    OPERAND_KIND = Error "operand-kind" ALL "2.16.1"
        "An operand is a value, a type or a function, as its instruction asks.";
    OPERAND_TYPE = Error "operand-type" ALL "3"
        "An operand has a type that its instruction takes.";
    RESULT_TYPE = Error "result-type" ALL "3"
        "A result type is one that its instruction can give.";
    OPERAND_VALUE = Error "operand-value" ALL "3"
        "A constant operand has a value that its instruction allows.";
    OPERAND_CAPABILITY = Error "operand-capability" ALL "2.16.1"
        "The capabilities that an instruction's types and constant operands call for are declared.";
    CONSTANT_OPERAND = Error "constant-operand" ALL "3"
        "An operand that must be known before the module runs is a constant.";
    ARGUMENT_COUNT = Error "argument-count" ALL "3"
        "An instruction has as many operands as its callee, type or mode calls for.";
    CONSTITUENT_COUNT = Error "constituent-count" ALL "3"
        "A composite is given exactly its parts.";
    INDEX_RANGE = Error "index-range" ALL "3"
        "An index selects a part that exists.";
    INDEX_COUNT = Error "index-count" ALL "2.17"
        "An instruction has no more indexes than the universal limit, and one if it needs one.";
    RESERVED_OPERATION = Error "reserved-operation" ALL "3"
        "An inner operation is one that its instruction allows.";
    WRONG_STAGE = Error "wrong-stage" ALL "3"
        "An instruction is only reached from stages that can run it.";
    RETURN_TYPE = Error "return-type" ALL "2.16.1"
        "A function returns a value exactly if its return type is not void.";
    LITERAL_PADDING = Error "literal-padding" ALL "2.2.1"
        "A narrow literal is extended to a word with zeros, or with its sign if it is signed.";
    DUPLICATE_TYPE = Error "duplicate-type" ALL "2.8"
        "Only aggregates and pointers are declared more than once.";
    TYPE_PARAMETER = Error "type-parameter" ALL "3"
        "A type has a width, count or mode that exists.";
    BLOCK_NESTING = Error "block-nesting" ALL "2.16.2"
        "A block is not inside another, and an array of blocks has no stride.";
    ENCODED_FLOAT_USE = Error "encoded-float-use" ALL "SPV_KHR_bfloat16"
        "bfloat16 and 8-bit floats are moved, converted and multiplied in matrices, and no more.";
    VARIABLE_CLASS = Error "variable-class" ALL "2.16.1"
        "A variable's storage class suits its type, position and initializer.";
    STORE_TYPE = Error "store-type" ALL "3"
        "A stored value has the type that the pointer points to.";
    READ_ONLY = Error "read-only" ALL "2.16.1"
        "Read-only storage classes are not written.";
    MEMORY_OPERANDS = Error "memory-operands" ALL "3"
        "Memory operands suit their instruction and each other.";
    LOGICAL_POINTER = Error "logical-pointer" ALL "2.16.1"
        "Under logical addressing, only some instructions take or make pointers.";
    VARIABLE_POINTER = Error "variable-pointer" ALL "2.16.1"
        "A pointer that is chosen at run time has its capability, and a pointee that allows it.";
    IMAGE_OPERANDS = Error "image-operands" ALL "3"
        "Image operands suit their instruction, their image and each other.";
    SAMPLED_IMAGE_USE = Error "sampled-image-use" ALL "2.16.1"
        "The result of OpSampledImage is used in its own block, and is not selected.";
    SCOPE = Error "scope" ALL "3"
        "A scope is one that exists and that its instruction allows.";
    SEMANTICS = Error "semantics" ALL "3"
        "Memory semantics have an order that suits their instruction and their other bits.";
    ATOMIC_CLASS = Error "atomic-class" ALL "2.16.1"
        "An atomic instruction works on a storage class that has atomics.";
    GRAPH_DUPLICATE = Error "graph-duplicate" ALL "SPV_ARM_graph"
        "A graph constant's id, and a graph's inputs and outputs, are each given once.";
    OPENCL_IMAGE = Error "opencl-image" OPENCL ""
        "An image type is one that OpenCL has.";
    BIT_BASE_WIDTH = Error "bit-base-width" VULKAN "VUID-RuntimeSpirv-None-10824"
        "Without maintenance9, bit field instructions work on 32-bit integers.";
    OFFSET_OUTSIDE_GATHER = Error "offset-outside-gather" VULKAN "VUID-RuntimeSpirv-Offset-10213"
        "Without maintenance8, only gathers have the Offset operand.";
    VULKAN_STORAGE_CLASS = Error "vulkan-storage-class" VULKAN "VUID-StandaloneSpirv-None-04643"
        "A storage class is one that Vulkan has.";
    UNTYPED_POINTER_CLASS = Error "untyped-pointer-class" VULKAN "VUID-StandaloneSpirv-OpTypeUntypedPointerKHR-11417"
        "An untyped pointer is in a storage class with an explicit layout.";
    FORWARD_POINTER_CLASS = Error "forward-pointer-class" VULKAN "VUID-StandaloneSpirv-OpTypeForwardPointer-04711"
        "A forward pointer is in PhysicalStorageBuffer.";
    RUNTIME_ARRAY_NESTING = Error "runtime-array-nesting" VULKAN "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680"
        "Inside another type, a runtime array is the last member of a block.";
    OPAQUE_MEMBER = Error "opaque-member" VULKAN "VUID-StandaloneSpirv-None-04667"
        "A struct has no opaque members.";
    OPAQUE_MEMBER_WITH_HEAPS = Error "opaque-member-with-heaps" VULKAN "VUID-StandaloneSpirv-DescriptorHeapEXT-11482"
        "With descriptor heaps, a struct's only opaque members are descriptors.";
    ADDRESS_WIDTH = Error "address-width" VULKAN "VUID-StandaloneSpirv-PhysicalStorageBuffer64-04710"
        "A physical pointer converts to and from 64-bit integers.";
    UNALIGNED_ACCESS = Error "unaligned-access" ALL "VUID-StandaloneSpirv-PhysicalStorageBuffer64-04708"
        "An access through a physical pointer states its alignment.";
    ALIGNMENT_TOO_SMALL = Error "alignment-too-small" ALL "VUID-StandaloneSpirv-PhysicalStorageBuffer64-06314"
        "An access through a physical pointer is aligned to its largest scalar.";
    COPY_SIZE = Error "copy-size" ALL "VUID-RuntimeSpirv-Size-11165"
        "A shader copies whole units of the narrowest type that it can store.";
    SAMPLER_HEAP = Error "sampler-heap" VULKAN "VUID-StandaloneSpirv-Result-11336"
        "A sampler is loaded from a binding or from the sampler heap.";
    IMAGE_HEAP = Error "image-heap" VULKAN "VUID-StandaloneSpirv-Result-11337"
        "An image is loaded from a binding or from the resource heap.";
    ACCELERATION_STRUCTURE_HEAP = Error "acceleration-structure-heap" VULKAN "VUID-StandaloneSpirv-Result-11339"
        "An acceleration structure is loaded from a binding, a local variable or the resource heap.";
    STORE_TO_HANDLE = Error "store-to-handle" VULKAN "VUID-StandaloneSpirv-OpTypeImage-06924"
        "Images, samplers and other handles are not stored.";
    STORE_TO_UNIFORM = Error "store-to-uniform" VULKAN "VUID-StandaloneSpirv-Uniform-06925"
        "A uniform buffer is not written.";
    HIT_ATTRIBUTE_STORE = Error "hit-attribute-store" ALL "VUID-StandaloneSpirv-HitAttributeKHR-04703"
        "Only intersection shaders write hit attributes.";
    UNIFORM_ARRAY_LENGTH = Error "uniform-array-length" VULKAN "VUID-StandaloneSpirv-OpArrayLength-11805"
        "The length of a runtime array in a uniform buffer is not asked for.";
    POINTER_CHAIN_CLASS = Error "pointer-chain-class" VULKAN "VUID-StandaloneSpirv-Base-07650"
        "OpPtrAccessChain starts in Workgroup, StorageBuffer or PhysicalStorageBuffer.";
    WORKGROUP_POINTER_CHAIN = Error "workgroup-pointer-chain" VULKAN "VUID-StandaloneSpirv-Base-07651"
        "OpPtrAccessChain in Workgroup has the VariablePointers capability.";
    BUFFER_POINTER_CHAIN = Error "buffer-pointer-chain" VULKAN "VUID-StandaloneSpirv-Base-07652"
        "OpPtrAccessChain in StorageBuffer has a variable pointers capability.";
    ATOMIC_CLASS_IN_VULKAN = Error "atomic-class-in-vulkan" VULKAN "VUID-StandaloneSpirv-None-04686"
        "An atomic instruction works on a buffer, an image, workgroup memory or a task payload.";
    EXECUTION_SCOPE = Error "execution-scope" VULKAN "VUID-StandaloneSpirv-None-04636"
        "An execution scope is Workgroup or Subgroup.";
    EXECUTION_SCOPE_STAGE = Error "execution-scope-stage" VULKAN "VUID-StandaloneSpirv-None-04637"
        "Only stages with workgroups have the execution scope Workgroup.";
    BARRIER_SCOPE_STAGE = Error "barrier-scope-stage" VULKAN "VUID-StandaloneSpirv-OpControlBarrier-04682"
        "In stages without workgroups, a control barrier has the execution scope Subgroup.";
    GROUP_SCOPE = Error "group-scope" VULKAN "VUID-StandaloneSpirv-None-04642"
        "A group operation has the scope Subgroup.";
    MEMORY_SCOPE = Error "memory-scope" VULKAN "VUID-StandaloneSpirv-None-04638"
        "A memory scope is not CrossDevice.";
    MEMORY_SCOPE_STAGE = Error "memory-scope-stage" VULKAN "VUID-StandaloneSpirv-None-07321"
        "Only stages with workgroups have the memory scope Workgroup.";
    TESSELLATION_MEMORY_SCOPE = Error "tessellation-memory-scope" VULKAN "VUID-StandaloneSpirv-ExecutionModel-07320"
        "In the GLSL450 memory model, tessellation control does not have the memory scope Workgroup.";
    SHADER_CALL_SCOPE_STAGE = Error "shader-call-scope-stage" VULKAN "VUID-StandaloneSpirv-None-04640"
        "Only ray tracing stages have the memory scope ShaderCallKHR.";
    SUBGROUP_MEMORY_SCOPE = Error "subgroup-memory-scope" VULKAN "VUID-StandaloneSpirv-SubgroupVoteKHR-07951"
        "The memory scope Subgroup comes with a subgroup capability.";
    CLOCK_SCOPE = Error "clock-scope" VULKAN "VUID-StandaloneSpirv-OpReadClockKHR-04652"
        "A clock has the scope Subgroup or Device.";
    MATRIX_SCOPE = Error "matrix-scope" VULKAN "VUID-StandaloneSpirv-Scope-12243"
        "A cooperative matrix has the scope Workgroup or Subgroup.";
    INVOCATION_ORDER = Error "invocation-order" ALL "VUID-StandaloneSpirv-None-04641"
        "The memory scope Invocation has no memory order.";
    SEVERAL_ORDERS = Error "several-orders" ALL "VUID-StandaloneSpirv-MemorySemantics-10865"
        "Semantics have one memory order at most.";
    SEQUENTIAL_ORDER = Error "sequential-order" VULKAN "VUID-StandaloneSpirv-MemorySemantics-10866"
        "Semantics are not SequentiallyConsistent.";
    STORE_ORDER = Error "store-order" ALL "VUID-StandaloneSpirv-MemorySemantics-10867"
        "An atomic store does not acquire.";
    LOAD_ORDER = Error "load-order" ALL "VUID-StandaloneSpirv-MemorySemantics-10868"
        "An atomic load does not release.";
    BARRIER_ORDER = Error "barrier-order" ALL "VUID-StandaloneSpirv-MemorySemantics-10869"
        "A memory barrier has a memory order.";
    ORDER_WITHOUT_STORAGE = Error "order-without-storage" ALL "VUID-StandaloneSpirv-MemorySemantics-10870"
        "Semantics with a memory order name some memory.";
    STORAGE_WITHOUT_ORDER = Error "storage-without-order" ALL "VUID-StandaloneSpirv-MemorySemantics-10871"
        "Semantics that name some memory have a memory order.";
    AVAILABLE_ORDER = Error "available-order" ALL "VUID-StandaloneSpirv-MemorySemantics-10872"
        "MakeAvailable comes with an order that releases.";
    VISIBLE_ORDER = Error "visible-order" ALL "VUID-StandaloneSpirv-MemorySemantics-10873"
        "MakeVisible comes with an order that acquires.";
    VOLATILE_BARRIER = Error "volatile-barrier" ALL "VUID-StandaloneSpirv-MemorySemantics-10874"
        "A barrier's semantics are not Volatile.";
    UNEQUAL_RELEASE = Error "unequal-release" ALL "VUID-StandaloneSpirv-UnequalMemorySemantics-10875"
        "A comparison that fails does not release.";
    UNEQUAL_ORDER = Error "unequal-order" ALL "VUID-StandaloneSpirv-UnequalMemorySemantics-10876"
        "A comparison that fails has no stronger order than one that succeeds.";
    UNEQUAL_STORAGE = Error "unequal-storage" ALL "VUID-StandaloneSpirv-UnequalMemorySemantics-10877"
        "A comparison that fails names no more memory than one that succeeds.";
    UNEQUAL_VISIBLE = Error "unequal-visible" ALL "VUID-StandaloneSpirv-UnequalMemorySemantics-10878"
        "A comparison that fails has MakeVisible only if one that succeeds has.";
    UNEQUAL_VOLATILE = Error "unequal-volatile" ALL "VUID-StandaloneSpirv-UnequalMemorySemantics-10879"
        "Both outcomes of a comparison agree on Volatile.";
    BIT_COUNT_OPERATION = Error "bit-count-operation" VULKAN "VUID-StandaloneSpirv-OpGroupNonUniformBallotBitCount-04685"
        "A ballot's bits are counted by a reduction or a scan.";
    SAMPLED_TYPE = Error "sampled-type" VULKAN "VUID-StandaloneSpirv-OpTypeImage-04656"
        "An image holds 32-bit floats, or 32- or 64-bit integers.";
    SAMPLED_UNKNOWN = Error "sampled-unknown" VULKAN "VUID-StandaloneSpirv-OpTypeImage-04657"
        "An image type says whether it is for sampling or for storage.";
    SAMPLED_IMAGE_KIND = Error "sampled-image-kind" VULKAN "VUID-StandaloneSpirv-OpTypeSampledImage-06671"
        "A sampled image is made from an image for sampling.";
    FORMAT_TYPE = Error "format-type" VULKAN "VUID-StandaloneSpirv-Image-04965"
        "An image's format matches its sampled type.";
    RECT_IMAGE = Error "rect-image" VULKAN "VUID-StandaloneSpirv-OpTypeImage-09638"
        "An image is not Rect.";
    SUBPASS_TYPE = Error "subpass-type" VULKAN "VUID-StandaloneSpirv-OpTypeImage-06214"
        "Subpass data has no layers, and is not for sampling.";
    SUBPASS_COORDINATE = Error "subpass-coordinate" ALL "VUID-StandaloneSpirv-SubpassData-04660"
        "Subpass data is read at the constant (0, 0).";
    ATOMIC_FORMAT = Error "atomic-format" VULKAN "VUID-StandaloneSpirv-OpImageTexelPointer-04658"
        "An image for atomics has one 32- or 64-bit channel.";
    UNTYPED_ATOMIC_FORMAT = Error "untyped-atomic-format" VULKAN "VUID-StandaloneSpirv-OpUntypedImageTexelPointerEXT-11416"
        "An image for atomics through an untyped pointer has one 32- or 64-bit channel.";
    QUERY_OF_STORAGE_IMAGE = Error "query-of-storage-image" VULKAN "VUID-StandaloneSpirv-OpImageQuerySizeLod-04659"
        "Only an image for sampling is asked about levels of detail.";
    OFFSET_OF_STORAGE_IMAGE = Warning "offset-of-storage-image" VULKAN "VUID-StandaloneSpirv-Offset-04865"
        "Only an image for sampling is accessed with an offset.";
    GATHER_COMPONENT = Error "gather-component" VULKAN "VUID-StandaloneSpirv-OpImageGather-04664"
        "The component that is gathered is a constant.";
    DEPTH_OF_3D = Error "depth-of-3d" VULKAN "VUID-StandaloneSpirv-OpImage-04777"
        "Depths are not compared in a 3D image.";
    READ_COMPONENTS = Error "read-components" VULKAN "VUID-StandaloneSpirv-Result-04780"
        "Reading an image gives four components.";
    MATRIX_POINTER_CLASS = Error "matrix-pointer-class" VULKAN "VUID-StandaloneSpirv-Pointer-08973"
        "A cooperative matrix is loaded from and stored to a buffer or workgroup memory.";
    GRAPH_INPUT_INDEX = Warning "graph-input-index" VULKAN "VUID-StandaloneSpirv-OpGraphInputARM-09931"
        "A graph input is selected by constants.";
    GRAPH_OUTPUT_INDEX = Warning "graph-output-index" VULKAN "VUID-StandaloneSpirv-OpGraphSetOutputARM-09932"
        "A graph output is selected by constants.";
}
