//! What entry points do with resources, through their call graphs.

use std::collections::BTreeSet;

use spirv_inspector::grammar::Op;
use spirv_inspector::reflect::{EntryPoint, VariableUse};
use spirv_inspector::{Id, Module, OperandValue};

use super::{assembled, columns, compiled};
use crate::support::{open, shared_modules};

/// Each variable that is used, by name, with its access and then that of its members.
fn uses(module: &Module, entry_point: &EntryPoint) -> Vec<String> {
    let text = |used: &VariableUse| {
        let (name, access) = (module.name(used.id).unwrap(), columns([used], "access"));
        format!("{name} {access} {}", columns(&used.members, "index access")).trim_end().to_string()
    };
    entry_point.uses.iter().map(text).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn reads_writes_and_atomics_are_told_apart() {
    let source = "layout(binding = 0) buffer B { uint count; uint idle; uint result; uint items[]; } data[2];
        layout(binding = 1, r32ui) uniform uimage2D counts; layout(binding = 2, rgba8) uniform image2D target;
        layout(binding = 3) uniform texture2D sized; layout(binding = 4) uniform texture2D picture;
        layout(binding = 5) uniform sampler smooth_; layout(binding = 6) uniform sampler2D never;
        vec4 fetch(texture2D from) { return textureLod(sampler2D(from, smooth_), vec2(0), 0); }
        void main() {
            data[1].result = atomicAdd(data[0].count, data[0].items.length());
            imageAtomicMax(counts, textureSize(sampler2D(sized, smooth_), 0), 1);
            imageStore(target, ivec2(0), fetch(picture));
        }";
    let Some(module) = compiled("comp", source) else { return };
    assert_eq!(
        uses(&module, &module.report().entry_points[0]),
        [
            "counts [read,write,atomic]",
            "data [read,write,atomic] 0 [read,write,atomic], 2 [write], 3 []",
            "picture [read]",
            "sized []",
            "smooth_ [read]",
            "target [write]",
        ]
    );
}

/// A module with the buffers `%a` and `%b` of two members each, and a function for each name and body.
/// Those whose names start with `main` are entry points. The others take a pointer, `%<name>_p`.
fn program(functions: &[(String, String)]) -> Module {
    let (mut entry_points, mut definitions) = (String::new(), String::new());
    for (name, body) in functions {
        let head = if name.starts_with("main") {
            entry_points += &format!("OpEntryPoint GLCompute %{name} \"{name}\"\n");
            "%procedure".into()
        } else {
            format!("%taking_pointer\n%{name}_p = OpFunctionParameter %to_block")
        };
        definitions += &format!(
            "%{name} = OpFunction %void None {head}\n%{name}_start = OpLabel\n{body}\nOpReturn\nOpFunctionEnd\n"
        );
    }
    assembled(&format!(
        "%opencl = OpExtInstImport \"OpenCL.std\"
        {entry_points}
        OpName %a \"a\"
        OpName %b \"b\"
        %void = OpTypeVoid
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %true = OpConstantTrue %bool
        %zero = OpConstant %uint 0
        %one = OpConstant %uint 1
        %block = OpTypeStruct %uint %uint
        %to_block = OpTypePointer StorageBuffer %block
        %to_uint = OpTypePointer StorageBuffer %uint
        %to_pointer = OpTypePointer Function %to_block
        %procedure = OpTypeFunction %void
        %taking_pointer = OpTypeFunction %void %to_block
        %a = OpVariable %to_block StorageBuffer
        %b = OpVariable %to_block StorageBuffer
        {definitions}"
    ))
}

fn uses_of_each(functions: &[(&str, &str)]) -> Vec<String> {
    let module =
        program(&functions.iter().map(|&(name, body)| (name.into(), body.into())).collect::<Vec<_>>());
    module.report().entry_points.iter().map(|entry_point| uses(&module, entry_point).join("; ")).collect()
}

#[test]
fn pointers_are_followed() {
    let found = uses_of_each(&[
        ("set", "%member = OpAccessChain %to_uint %set_p %one\nOpStore %member %zero"),
        ("main_passes_a", "%r1 = OpFunctionCall %void %set %a"),
        ("main_passes_b", "%r2 = OpFunctionCall %void %set %b"),
        ("main_selects", "%either = OpSelect %to_block %true %a %b\n%all = OpLoad %block %either"),
        ("main_copies", "OpCopyMemory %a %b"),
        (
            "main_keeps",
            "%kept = OpVariable %to_pointer Function\nOpStore %kept %b\n%back = OpLoad %to_block %kept
            %first = OpAccessChain %to_uint %back %zero\n%value = OpLoad %uint %first",
        ),
        ("main_idles", ""),
    ]);
    assert_eq!(
        found,
        [
            "a [write] 1 [write]",
            "b [write] 1 [write]",
            "a [read] 0 [read], 1 [read]; b [read] 0 [read], 1 [read]",
            "a [write] 0 [write], 1 [write]; b [read] 0 [read], 1 [read]",
            "b [read] 0 [read]",
            "",
        ]
    );
}

#[test]
fn a_function_that_an_instruction_runs_is_in_the_call_graph() {
    let found = uses_of_each(&[
        ("each", "%all = OpLoad %block %b"),
        ("main", "%mapped = OpCooperativeMatrixPerElementOpNV %uint %zero %each"),
    ]);
    assert_eq!(found, ["b [read] 0 [read], 1 [read]"]);
}

#[test]
fn opencl_built_ins_read_or_write_through_their_pointers() {
    let found = uses_of_each(&[(
        "main",
        "%loaded = OpExtInst %uint %opencl vloadn %zero %a 2\n%stored = OpExtInst %void %opencl vstoren %loaded %zero %b",
    )]);
    assert_eq!(found, ["a [read] 0 [read], 1 [read]; b [write] 0 [write], 1 [write]"]);
}

#[test]
fn results_that_multiply_are_cut_off_with_a_warning() {
    let text = format!(
        "{}%uint = OpTypeInt 32 0
        %block = OpTypeStruct{}
        %pointer = OpTypePointer StorageBuffer %block
        %buffer = OpVariable %pointer StorageBuffer
        %main = OpFunction %uint None %procedure
        %all = OpLoad %block %buffer
        OpFunctionEnd",
        "OpEntryPoint GLCompute %main \"main\"\n".repeat(200),
        " %uint".repeat(16_000),
    );
    let report = assembled(&text).report();
    assert_eq!(columns(report.diagnostics.last(), "severity code"), "warning reflection-too-large");
    assert_eq!(report.entry_points.len(), 200);
}

#[test]
fn recursion_ends() {
    let found = uses_of_each(&[
        ("pong", "%r1 = OpFunctionCall %void %ping %pong_p\n%all = OpLoad %block %b"),
        ("ping", "%r2 = OpFunctionCall %void %pong %ping_p"),
        ("main", "%r3 = OpFunctionCall %void %ping %a"),
    ]);
    assert_eq!(found, ["a []; b [read] 0 [read], 1 [read]"]);
}

#[test]
fn entry_points_beyond_one_mask_stay_apart() {
    let buffer = |index: usize| if index.is_multiple_of(3) { "a" } else { "b" };
    let function = |index| (format!("main{index}"), format!("%l{index} = OpLoad %block %{}", buffer(index)));
    let module = program(&(0..200).map(function).collect::<Vec<_>>());
    for (index, entry_point) in module.report().entry_points.iter().enumerate() {
        assert_eq!(uses(&module, entry_point), [format!("{} [read] 0 [read], 1 [read]", buffer(index))]);
    }
}

/// Every id that a function or its callees have as an operand, by a plain walk that knows no pointer.
fn named_ids(module: &Module, root: Id) -> BTreeSet<Id> {
    let (mut named, mut pending) = (BTreeSet::from([root]), vec![root]);
    while let Some(next) = pending.pop() {
        let Some(function) = module.functions().iter().find(|function| function.id.0 == next) else {
            continue;
        };
        for instruction in module.instructions_in(function.instructions.clone()) {
            for operand in module.operands(instruction) {
                if let OperandValue::Id(id) = operand.value
                    && named.insert(id)
                    && instruction.opcode() == Op::FunctionCall
                {
                    pending.push(id);
                }
            }
        }
    }
    named
}

#[test]
fn static_use_in_the_corpus_is_what_a_plain_walk_finds() {
    for path in shared_modules("corpus") {
        let module = open(&path);
        let report = module.report();
        assert!(
            report
                .diagnostics
                .iter()
                .all(|found| !["reflection-too-large", "missing-offset"].contains(&found.code)),
            "{path:?}"
        );
        for entry_point in &report.entry_points {
            let named = named_ids(&module, entry_point.function.0);
            let descriptors = report.descriptors.iter().map(|descriptor| descriptor.id);
            let expected: Vec<_> = descriptors.filter(|id| named.contains(&id.0)).collect();
            assert_eq!(entry_point.descriptors, expected, "{path:?}");
            let push_constant = report.push_constants.iter().map(|it| it.id).find(|id| named.contains(&id.0));
            assert_eq!(entry_point.push_constant, push_constant, "{path:?}");
        }
    }
}
