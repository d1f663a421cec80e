//! Layout rules, workgroup memory, and types that are broken.

use super::{assembled, block, columns, compiled};

#[test]
fn a_block_is_packed_as_the_rule_that_it_was_compiled_with() {
    let members = "float a; vec3 b; float c[3]; mat2 d; Inner e[2]; layout(row_major) mat2x3 f; float g;";
    let source = format!(
        "#extension GL_EXT_scalar_block_layout : require
        struct Inner {{ double x; float y; }};
        layout(binding = 0, std140) buffer Wide {{ {members} }} wide;
        layout(binding = 1, std430) buffer Usual {{ {members} }} usual;
        layout(binding = 2, scalar) buffer Tight {{ {members} }} tight;
        layout(binding = 3, scalar) buffer Relaxed {{ float a; vec3 b; }} relaxed;
        layout(binding = 4, scalar) buffer Straddling {{ vec2 a; vec3 b; }} straddling;
        layout(binding = 5) buffer Plain {{ vec4 a; mat4 b; }} plain;
        void main() {{}}"
    );
    let Some(report) = compiled("comp", &source).map(|module| module.report()) else { return };
    let rules = |name| columns([block(&report, name)], "size packedAs fits");
    assert_eq!(rules("Wide"), "196 [std140] [std140,std430,scalar,relaxedStd140,relaxedStd430]");
    assert_eq!(rules("Usual"), "116 [std430] [std430,scalar,relaxedStd430]");
    assert!(rules("Tight").contains("[scalar] [scalar]"), "{}", rules("Tight"));
    assert_eq!(rules("Relaxed"), "16 [scalar] [scalar,relaxedStd140,relaxedStd430]");
    assert_eq!(rules("Straddling"), "20 [scalar] [scalar]");
    assert_eq!(block(&report, "Plain").packed_as.len(), 3);
    assert_eq!(
        columns(&block(&report, "Usual").members, "offset size padding"),
        "0 4 12, 16 12 0, 28 12 0, 40 16 0, 56 32 0, 88 24 0, 112 4 0"
    );
}

#[test]
fn workgroup_memory_follows_use_and_specialization() {
    let source = "layout(local_size_x_id = 0) in;
        shared bool flag; shared vec3 points[gl_WorkGroupSize.x * 2]; shared mat4 unused;
        void main() { flag = true; points[0] = vec3(0); }";
    let Some(mut module) = compiled("comp", source) else { return };
    let fields = "workgroupSize workgroupMemorySize";
    assert_eq!(columns(&module.report().entry_points, fields), "[1,1,1] 48");
    module.specialize(&[(0, "64")]).unwrap();
    assert_eq!(columns(&module.report().entry_points, fields), "[64,1,1] 2064");
}

#[test]
fn workgroup_blocks_alias() {
    let source = "#extension GL_EXT_shared_memory_block : require
        shared Small { uint a[4]; }; shared Large { vec4 b[8]; };
        void main() { a[0] = 1; b[0] = vec4(0); }";
    let Some(module) = compiled("comp", source) else { return };
    assert_eq!(module.report().entry_points[0].workgroup_memory_size, Some(128));
}

/// A shader that has the type `%content` in a buffer, an input, the push constants and workgroup memory.
fn shader_holding(annotations: &str, declarations: &str) -> String {
    let classes = ["StorageBuffer", "Input", "PushConstant", "Workgroup"];
    let each = |text: fn(&str) -> String| classes.map(text).join("\n");
    let variables = each(|class| {
        format!("%to{class} = OpTypePointer {class} %block\n%{class} = OpVariable %to{class} {class}")
    });
    let loads = each(|class| format!("%from{class} = OpLoad %block %{class}"));
    format!(
        "OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main \"main\" %Input
        OpDecorate %StorageBuffer DescriptorSet 0
        OpDecorate %StorageBuffer Binding 0
        OpDecorate %block Block
        OpMemberDecorate %block 0 Offset 0
        OpDecorate %block Block
        {annotations}
        %void = OpTypeVoid
        %procedure = OpTypeFunction %void
        %uint = OpTypeInt 32 0
        %most = OpConstant %uint 4294967295
        {declarations}
        %block = OpTypeStruct %content
        {variables}
        %main = OpFunction %void None %procedure
        %start = OpLabel
        {loads}
        OpReturn
        OpFunctionEnd"
    )
}

/// `levels` types, each made of the one before by `declare`.
fn nested(levels: u32, declare: fn(&str) -> String) -> String {
    let level = |level| format!("%t{} = {}\n", level + 1, declare(&format!("%t{level}")));
    let types: String = (0..levels).map(level).collect();
    shader_holding("", &format!("%t0 = OpTypeFloat 32\n{types}%content = OpTypeStruct %t{levels}"))
}

#[test]
fn broken_types_give_a_diagnostic_and_keep_the_descriptor() {
    let shaders = [
        ("cyclic-type", shader_holding("", "%content = OpTypeStruct %content")),
        ("cyclic-type", shader_holding("", "%content = OpTypeArray %block %most")),
        ("cyclic-type", shader_holding("", "%content = OpTypeMatrix %content 4")),
        ("not-a-type", shader_holding("", "%content = OpTypeRuntimeArray %most")),
        ("undefined-id", shader_holding("", "%content = OpTypeArray %uint %nowhere")),
        ("nested-too-deep", nested(1100, |inner| format!("OpTypeStruct {inner}"))),
    ];
    for (code, text) in shaders {
        let report = assembled(&text).report();
        assert_eq!(columns(report.diagnostics.first(), "severity code"), format!("error {code}"));
        assert_eq!(columns(&report.descriptors, "descriptorType count"), "STORAGE_BUFFER 1");
        assert_eq!(report.entry_points[0].workgroup_memory_size, None);
    }
}

#[test]
fn sizes_beyond_64_bits_saturate() {
    for declare in [
        |inner: &str| format!("OpTypeStruct {inner} {inner}"),
        |inner: &str| format!("OpTypeArray {inner} %most"),
    ] {
        let report = assembled(&nested(1000, declare)).report();
        assert_eq!(report.push_constants[0].block.size, u64::MAX);
        assert_eq!(report.entry_points[0].inputs[0].location_count, u32::MAX);
    }
}

#[test]
fn decoration_groups_give_bindings_and_offsets() {
    let annotations = "OpDecorate %place DescriptorSet 3
        OpDecorate %place Binding 4
        OpDecorate %later Offset 8
        %place = OpDecorationGroup
        %later = OpDecorationGroup
        OpGroupDecorate %place %other
        OpGroupMemberDecorate %later %content 0
        OpMemberDecorate %content 1 Offset 0";
    let declarations = "%content = OpTypeStruct %uint %uint
        %pointer = OpTypePointer Uniform %content
        %other = OpVariable %pointer Uniform";
    let report = assembled(&shader_holding(annotations, declarations)).report();
    assert_eq!(columns(&report.descriptors[..1], "set binding block/size"), "3 4 12");
    assert_eq!(columns(&report.descriptors[0].block.as_ref().unwrap().members, "offset padding"), "8 0, 0 4");
}

/// A push constant block of `count` matrices, with these annotations.
fn matrix_block_diagnostics(count: usize, annotations: &str) -> String {
    let text = format!(
        "OpMemoryModel Logical GLSL450
        OpDecorate %block Block
        {annotations}
        %float = OpTypeFloat 32
        %vec2 = OpTypeVector %float 2
        %mat2 = OpTypeMatrix %vec2 2
        %inner = OpTypeStruct{members}
        %block = OpTypeStruct %inner{members}
        %pointer = OpTypePointer PushConstant %block
        %constants = OpVariable %pointer PushConstant",
        members = " %mat2".repeat(count)
    );
    columns(assembled(&text).report().diagnostics, "severity code")
}

#[test]
fn a_member_without_an_offset_is_an_error() {
    let offset = |member| format!("OpMemberDecorate %block {member} Offset {}\n", member * 16);
    assert_eq!(matrix_block_diagnostics(1, &offset(0)), "error missing-offset");
    assert_eq!(matrix_block_diagnostics(1, &(offset(0) + &offset(1))), "");
}

#[test]
fn matrices_past_the_limit_draw_a_warning() {
    let strides = (0..33_000).map(|member| {
        let [inner, outer] = [2 * member, 2 * member + 1];
        format!(
            "OpMemberDecorate %inner {member} MatrixStride {inner}
            OpMemberDecorate %block {member} MatrixStride {outer}\n"
        )
    });
    assert_eq!(
        matrix_block_diagnostics(33_000, &strides.collect::<String>()),
        "warning reflection-too-large"
    );
}
