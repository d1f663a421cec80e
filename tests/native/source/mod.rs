//! Names from debug information. Lines are tested in `src/source`, which is not public.

use spirv_inspector::{Id, Module, TypeId, assemble};

const SHADER_SET: &str = include_str!("../../fixtures/source/shader-debug-info.spvasm");

fn open(assembly: &str) -> Module {
    Module::from_bytes(bytemuck::cast_slice(&assemble(assembly).unwrap())).unwrap()
}

/// Those of ids 7 to 16 that have one.
fn names(assembly: &str) -> Vec<String> {
    let module = open(assembly);
    (7..=16).filter_map(|id| Some(format!("%{id} {}", module.name(Id(id))?))).collect()
}

#[test]
fn the_shader_set_names_all_but_a_shared_constant() {
    assert_eq!(names(SHADER_SET), ["%8 Lamp", "%9 lamp", "%10 main", "%12 level"]);
    let module = open(SHADER_SET);
    let (lamp, _) = module.types().find(|&(id, _)| Id::from(id) == Id(8)).unwrap();
    let member = |id: TypeId, place| module.member_name(id, place).map(String::from);
    assert_eq!(
        [0, 1, 2].map(|place| member(lamp, place)),
        [Some("power".into()), Some("reach".into()), None]
    );
}

#[test]
fn the_opencl_set_names_a_value_only_if_it_is_the_variable_itself() {
    let fixture = include_str!("../../fixtures/source/opencl-debug-info.spvasm");
    assert_eq!(names(fixture), ["%10 scale", "%11 count"]);
}

#[test]
fn the_oldest_set_names_variables_and_functions() {
    let fixture = include_str!("../../fixtures/source/debug-info.spvasm");
    assert_eq!(names(fixture), ["%9 total", "%10 step", "%12 copy"]);
}

#[test]
fn op_name_comes_first() {
    let named = SHADER_SET.replace("%void = OpTypeVoid", "OpName %9 \"given\" %void = OpTypeVoid");
    assert_eq!(names(&named)[1], "%9 given");
}
