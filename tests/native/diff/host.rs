use spirv_inspector::Module;
use spirv_inspector::diff::{HostChange, HostFact};

use super::{assembled, builds, diff};

fn lines([before, after]: &[Module; 2]) -> Vec<String> {
    let text = |fact: &Option<HostFact>| fact.as_ref().map_or("-".into(), |fact| fact.text.clone());
    let line = |change: &HostChange| {
        format!("{:?} | {} | {} | {}", change.area, change.subject, text(&change.before), text(&change.after))
    };
    diff(before, after).host_changes.iter().map(line).collect()
}

#[track_caller]
fn check(edits: &[(&str, &str)], flags: &[&str], expected: &[&str]) {
    if let Some(builds) = builds(edits, flags) {
        assert_eq!(lines(&builds), expected);
    }
}

#[test]
fn a_change_of_code_alone_is_none() {
    check(&[("albedo * 0.03", "albedo * 0.05")], &[], &[]);
}

#[test]
fn a_binding_that_moves_or_is_renamed_is_one_change() {
    check(
        &[("set = 1, binding = 1", "set = 1, binding = 5")],
        &[],
        &["Binding | normalMap | binding 1 | binding 5"],
    );
    check(&[("normalMap", "bumpMap")], &[], &["Binding | bumpMap | name normalMap | name bumpMap"]);
}

#[test]
fn a_binding_that_is_added_or_falls_out_of_use_is_described() {
    check(
        &[
            ("layout(push", "layout(binding = 3, rgba8) uniform image2D marks[2];\nlayout(push"),
            ("texture(normalMap", "texture(albedoMap"),
        ],
        &[],
        &[
            "Binding | normalMap | use in Fragment, access read | no use in, no access",
            "Binding | marks | - | set 0, binding 3, STORAGE_IMAGE, image2D[2], format Rgba8",
        ],
    );
}

#[test]
fn a_member_added_to_a_nested_struct_shows_with_all_that_it_moves() {
    let edit = [("    vec3 color;", "    vec4 direction;\n    vec3 color;")];
    check(
        &edit,
        &[],
        &[
            "Binding | scene | size 336 | size 464",
            "Layout | scene.lights | size 256, array stride 32 | size 384, array stride 48",
            "Layout | scene.lights.direction | - | vec4, offset 16, size 16",
            "Layout | scene.lights.color | offset 16 | offset 32",
            "Layout | scene.lights.radius | offset 28 | offset 44",
        ],
    );
}

#[test]
fn without_names_things_go_by_their_places() {
    check(
        &[
            ("    mat4 view", "    layout(row_major) mat4 view"),
            ("layout(location = 2) in", "layout(location = 2) flat in"),
        ],
        &["-g0"],
        &[
            "Layout | set 0, binding 0: member at 0 | column-major | row-major",
            "StageVariable | main: input location 2 | no interpolation | interpolation Flat",
        ],
    );
}

#[test]
fn stage_variables_modes_and_specialization_constants() {
    check(
        &[
            ("location = 2", "location = 4"),
            ("2.2", "2.5"),
            ("constant_id = 0", "constant_id = 7"),
            ("void main", "layout(early_fragment_tests) in;\nvoid main"),
        ],
        &[],
        &[
            "EntryPoint | main: mode EarlyFragmentTests | - | ",
            "StageVariable | main: input uv | location 2 | location 4",
            "Specialization | GAMMA | default 2.2 | default 2.5",
            "Specialization | LIGHTS | SpecId 0 | SpecId 7",
        ],
    );
}

#[test]
fn a_new_capability_comes_with_its_vulkan_feature() {
    check(
        &[("albedo * 0.03", "vec3(dvec3(albedo) * 0.03)")],
        &[],
        &["Requirement | capability Float64 | - | declared", "Requirement | shaderFloat64 | - | needed"],
    );
}

#[test]
fn kernel_arguments_are_compared() {
    let kernel = |storage_class: &str| {
        assembled(&format!(
            "OpCapability Addresses OpCapability Kernel OpMemoryModel Physical32 OpenCL
            OpEntryPoint Kernel %f \"fill\" OpName %data \"data\"
            %void = OpTypeVoid %float = OpTypeFloat 32 %pointer = OpTypePointer {storage_class} %float
            %type = OpTypeFunction %void %pointer %f = OpFunction %void None %type
            %data = OpFunctionParameter %pointer %start = OpLabel OpReturn OpFunctionEnd"
        ))
    };
    assert_eq!(
        lines(&[kernel("CrossWorkgroup"), kernel("Workgroup")]),
        [
            "Kernel | kernel fill: argument data | ptr<CrossWorkgroup, float>, address space global | ptr<Workgroup, float>, address space local"
        ]
    );
}

#[test]
fn a_struct_that_points_to_itself_is_compared_once() {
    let list = |offset: u32| {
        assembled(&format!(
            "OpCapability Shader OpCapability PhysicalStorageBufferAddresses
            OpMemoryModel PhysicalStorageBuffer64 GLSL450
            OpName %head \"head\" OpMemberName %node 0 \"next\" OpMemberName %node 1 \"value\"
            OpDecorate %node Block OpMemberDecorate %node 0 Offset 16 OpMemberDecorate %node 1 Offset {offset}
            OpTypeForwardPointer %link PhysicalStorageBuffer %float = OpTypeFloat 32
            %node = OpTypeStruct %link %float %link = OpTypePointer PhysicalStorageBuffer %node
            %pointer = OpTypePointer PushConstant %node %head = OpVariable %pointer PushConstant"
        ))
    };
    assert_eq!(lines(&[list(0), list(4)]), ["Layout | push constants head.value | offset 0 | offset 4"]);
}

#[test]
fn a_list_that_is_cut_says_so() {
    let constants = |count: u32| {
        let one = |id| format!("OpDecorate %c{id} SpecId {id} %c{id} = OpSpecConstantTrue %bool\n");
        assembled(&format!("%bool = OpTypeBool {}", (0..count).map(one).collect::<String>()))
    };
    let found = diff(&constants(1), &constants(10_002));
    assert_eq!((found.host_changes.len(), found.host_changes_are_cut), (10_000, true));
}

/// Push constants that lead round a ring of `length` like structs.
fn ring(length: u32) -> Module {
    const FLOATS: usize = 60;
    let mut parts = [String::new(), String::new(), String::new()];
    for node in 0..length {
        parts[0].extend((0..=FLOATS).map(|it| format!("OpMemberDecorate %s{node} {it} Offset {}\n", it * 8)));
        parts[1] += &format!("OpTypeForwardPointer %p{node} PhysicalStorageBuffer\n");
        parts[2] += &format!(
            "%s{node} = OpTypeStruct %p{}{} %p{node} = OpTypePointer PhysicalStorageBuffer %s{node}\n",
            (node + 1) % length,
            " %float".repeat(FLOATS)
        );
    }
    let [offsets, forward_pointers, structs] = parts;
    assembled(&format!(
        "{offsets} {forward_pointers} %float = OpTypeFloat 32 {structs}
        %pointer = OpTypePointer PushConstant %s0 %head = OpVariable %pointer PushConstant"
    ))
}

/// In rings of coprime lengths, each struct meets every struct of the other.
#[test]
fn a_product_of_structs_stops_at_the_limit() {
    assert!(!diff(&ring(11), &ring(13)).host_changes_are_cut);
    let found = diff(&ring(101), &ring(103));
    assert_eq!((found.host_changes.len(), found.host_changes_are_cut), (0, true));
}

#[test]
fn a_missing_offset_cuts_nothing() {
    let block = |annotation| {
        assembled(&format!(
            "OpDecorate %block Block {annotation} %float = OpTypeFloat 32 %block = OpTypeStruct %float
            %pointer = OpTypePointer PushConstant %block %constants = OpVariable %pointer PushConstant"
        ))
    };
    let found = diff(&block(""), &block("OpMemberDecorate %block 0 Offset 4"));
    assert!(!found.host_changes.is_empty() && !found.host_changes_are_cut);
}

#[test]
fn bindings_that_swap_in_a_module_without_names_are_two_changes() {
    let swap = [
        ("set = 1, binding = 0", "set = 1, binding = X"),
        ("set = 1, binding = 1", "set = 1, binding = 0"),
        ("set = 1, binding = X", "set = 1, binding = 1"),
    ];
    let expected = [
        "Binding | set 1, binding 1 | binding 0 | binding 1",
        "Binding | set 1, binding 0 | binding 1 | binding 0",
    ];
    check(&swap, &["-g0"], &expected);
    check(&swap, &["-g0", "-Os"], &expected);
    check(&[&swap[..], &[("albedo * 0.03", "albedo * 0.05")]].concat(), &["-g0", "-Os"], &expected);
    if let Some([before, after]) = builds(&swap, &["-g0", "-Os"]) {
        assert_eq!(super::totals(&diff(&before, &after)), [0, 0, 2]);
    }
}
