//! Inputs, outputs and payloads.

use spirv_inspector::grammar::ExecutionModel;
use spirv_inspector::reflect::{EntryPoint, StageVariable};

use super::{assembled, columns, compiled};

fn entry_point(stage: &str, source: &str) -> Option<EntryPoint> {
    Some(compiled(stage, source)?.report().entry_points.remove(0))
}

fn located(variables: &[StageVariable], fields: &str) -> String {
    let mut variables: Vec<_> = variables.iter().filter(|variable| variable.location.is_some()).collect();
    variables.sort_by_key(|variable| (variable.location, variable.index));
    columns(variables, fields)
}

#[test]
fn vertex_attributes_take_locations_by_width_and_columns() {
    let source = "#extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(location = 0) in dvec3 wide; layout(location = 2) in dvec2 narrow;
        layout(location = 3) in mat3x2 basis; layout(location = 6) in dmat2x4 both[2];
        layout(location = 14) in u16vec2 small;
        void main() { gl_Position = vec4(narrow, 0, 0); }";
    let Some(vertex) = entry_point("vert", source) else { return };
    assert_eq!(
        located(&vertex.inputs, "name locationCount format used"),
        "wide 2 R64G64B64_SFLOAT false, narrow 1 R64G64_SFLOAT true, basis 3 R32G32_SFLOAT false, \
         both 8 R64G64B64A64_SFLOAT false, small 1 R16G16_UINT false"
    );
    assert_eq!(columns(&vertex.outputs[..2], "builtIn used"), "Position true, PointSize false");
}

#[test]
fn the_members_of_a_block_follow_one_another() {
    let source = "#extension GL_EXT_fragment_shader_barycentric : require
        struct Pair { vec2 a; mat2 b; };
        layout(location = 1) in Data { flat int kind; Pair pair; layout(location = 7) centroid vec2 uv; float fog; } data;
        layout(location = 10) in Twice { float x; vec2 y; } twice[2];
        layout(location = 20) pervertexEXT in vec3 corners[];
        layout(location = 0, index = 0) out vec4 colour; layout(location = 0, index = 1) out vec4 blend;
        void main() {}";
    let Some(fragment) = entry_point("frag", source) else { return };
    assert_eq!(
        located(&fragment.inputs, "name location locationCount interpolation"),
        "kind 1 1 [Flat], pair 2 3 [], uv 7 1 [Centroid], fog 8 1 [], \
         x 10 1 [], y 11 1 [], x 12 1 [], y 13 1 [], corners 20 1 [PerVertexKHR]"
    );
    assert_eq!(located(&fragment.outputs, "name location index"), "colour 0 0, blend 0 1");
}

#[test]
fn mesh_outputs_are_arrayed() {
    let source = "#extension GL_EXT_mesh_shader : require
        layout(triangles, max_vertices = 8, max_primitives = 4) out;
        layout(location = 0) out vec2 uv[][3]; layout(location = 3) perprimitiveEXT out vec4 tint[];
        struct Task { float a; vec3 b; }; taskPayloadSharedEXT Task task;
        void main() { uv[0][0] = task.b.xy; }";
    let Some(mesh) = entry_point("mesh", source) else { return };
    let fields = "name locationCount arrayLength perPrimitive";
    assert_eq!(located(&mesh.outputs, fields), "uv 3 8 false, tint 1 4 true");
    assert_eq!(columns(&mesh.payloads, "name storageClass size"), "task TaskPayloadWorkgroupEXT 32");
}

#[test]
fn the_array_of_views_takes_no_locations() {
    let source = "#extension GL_NV_mesh_shader : require
        layout(triangles, max_vertices = 8, max_primitives = 4) out;
        layout(location = 0) perviewNV out vec4 tint[][4];
        layout(location = 1) out Rest { perviewNV vec2 uv[4]; float fog; } rest[];
        void main() {}";
    let Some(mesh) = entry_point("mesh", source) else { return };
    assert_eq!(located(&mesh.outputs, "name location locationCount"), "tint 0 1, uv 1 1, fog 2 1");
}

#[test]
fn ray_data_is_no_stage_variable() {
    let source = "#extension GL_EXT_ray_tracing : require
        struct Hit { vec3 colour; float distance; uint depth; };
        layout(location = 0) rayPayloadInEXT Hit hit; layout(location = 2) callableDataEXT vec3 call;
        hitAttributeEXT vec2 weights; layout(shaderRecordEXT) buffer Record { uint id; vec4 tint; } record;
        void main() { hit.colour = record.tint.xyz * weights.x; executeCallableEXT(0, 2); }";
    let Some(mut closest_hit) = entry_point("rchit", source) else { return };
    closest_hit.payloads.sort_by_key(|payload| payload.name.clone());
    assert_eq!(
        columns(&closest_hit.payloads, "name storageClass size"),
        "call CallableDataKHR 12, hit IncomingRayPayloadKHR 20, record ShaderRecordBufferKHR 32, \
         weights HitAttributeKHR 8"
    );
    assert_eq!(
        (closest_hit.inputs.len(), closest_hit.outputs.len(), closest_hit.descriptors.len()),
        (0, 0, 0)
    );
}

#[test]
fn each_of_the_17_models_reads_one_interface_in_its_own_way() {
    // The locations of an input and an output that are arrays of 3, and whether there is a workgroup.
    let expected = |model| match model {
        ExecutionModel::TessellationControl => "1 1 null",
        ExecutionModel::TessellationEvaluation | ExecutionModel::Geometry => "1 3 null",
        ExecutionModel::MeshEXT | ExecutionModel::MeshNV => "3 1 [8,4,2]",
        ExecutionModel::GLCompute | ExecutionModel::Kernel => "3 3 [8,4,2]",
        ExecutionModel::TaskEXT | ExecutionModel::TaskNV => "3 3 [8,4,2]",
        _ => "3 3 null",
    };
    let models = (0..=6).chain([5267, 5268]).chain(5313..=5318).chain([5364, 5365]).map(ExecutionModel);
    let declarations: String =
        models.map(|model| format!("OpEntryPoint {model} %main \"main\" %in %out %in\n")).collect();
    let report = assembled(&format!(
        "{declarations}
        OpExecutionMode %main LocalSize 8 4 2
        OpDecorate %in Location 0
        OpDecorate %out Location 0
        %void = OpTypeVoid
        %procedure = OpTypeFunction %void
        %uint = OpTypeInt 32 0
        %three = OpConstant %uint 3
        %array = OpTypeArray %uint %three
        %to_input = OpTypePointer Input %array
        %to_output = OpTypePointer Output %array
        %in = OpVariable %to_input Input
        %out = OpVariable %to_output Output
        %main = OpFunction %void None %procedure
        %start = OpLabel
        OpReturn
        OpFunctionEnd"
    ))
    .report();
    assert_eq!(report.entry_points.len(), 17);
    for entry_point in &report.entry_points {
        let found = columns([entry_point], "inputs/0/locationCount outputs/0/locationCount workgroupSize");
        assert_eq!(found, expected(entry_point.execution_model), "{}", entry_point.execution_model);
        assert_eq!(entry_point.inputs.len(), 1);
    }
}

#[test]
fn an_output_block_needs_offsets_only_on_what_is_captured() {
    let Some(path) = crate::support::shared("reports/xfb-partial-block/input.spv") else { return };
    assert_eq!(crate::support::open(&path).report().diagnostics, []);
}
