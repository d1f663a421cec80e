use spirv_inspector::Module;
use spirv_inspector::diff::DiffOptions;
use spirv_inspector::grammar::Op;

use super::{Random, SHADER, assembled, builds, compile, diff, edited, from_words, renumbered, totals};
use crate::support::{has_programs, instruction, open, shared_modules};

fn without_debug([before, after]: [&Module; 2]) -> [u32; 3] {
    let mut options = DiffOptions::default();
    options.ignore_debug = true;
    totals(&before.diff(after, options))
}

/// The added instruction keeps the modules from being identical, so all the rest has to be matched.
#[test]
fn one_instruction_added_to_a_renumbered_corpus_module_is_the_whole_diff() {
    let mut random = Random(4);
    for path in shared_modules("corpus") {
        let module = open(&path);
        let mut words = renumbered(&module, &mut random);
        let Some(function) = module.functions().last() else { continue };
        let end = module.instruction(function.instructions.end - 1).unwrap().byte_offset() as usize / 4;
        words.splice(end..end, instruction(Op::Nop, &[]));
        let found = diff(&module, &from_words(&words));
        assert_eq!((totals(&found), &found.host_changes[..]), ([0, 1, 0], &[][..]), "{}", path.display());
    }
}

/// Each edit with the instructions that it removes, adds and changes.
const EDITS: [(&str, &str, [u32; 3]); 7] = [
    // One constant for another, and the multiplication.
    ("albedo * 0.03", "albedo * 0.05", [1, 1, 1]),
    ("toLight + toEye", "toLight - toEye", [0, 0, 1]),
    ("dot(normal, toLight)", "dot(normal, toEye)", [0, 0, 1]),
    // Two loads, a multiplication and a store.
    ("    vec3 normal = ", "    bump = bump * albedo;\n    vec3 normal = ", [0, 4, 0]),
    // A variable, a load, a negation and a store.
    ("    vec3 bump = ", "    vec3 unused = -albedo;\n    vec3 bump = ", [0, 4, 0]),
    // A load, a comparison, a merge, two branches, two labels, and a load and a store.
    ("        if (diffuse", "        if (diffuse < 1.0) sum = albedo;\n        if (diffuse", [0, 9, 0]),
    ("set = 1, binding = 1", "set = 1, binding = 5", [0, 0, 1]),
];

#[test]
fn one_changed_line_costs_only_its_own_instructions() {
    if !has_programs(&["glslang"]) {
        return;
    }
    for flag in ["-g0", "-g"] {
        let before = compile(SHADER, &[flag]);
        for (old, new, expected) in EDITS {
            let after = compile(&edited(&[(old, new)]), &[flag]);
            assert_eq!(without_debug([&before, &after]), expected, "{new} {flag}");
        }
    }
}

#[test]
fn debug_information_differs_only_unless_it_is_ignored() {
    for flag in ["-g", "-gVS"] {
        let Some(builds) =
            builds(&[("#version 450\n", "#version 450\n// A remark.\n"), ("halfway", "middle")], &[flag])
        else {
            return;
        };
        assert_eq!(without_debug(builds.each_ref()), [0; 3], "{flag}");
        assert_ne!(totals(&diff(&builds[0], &builds[1])), [0; 3], "{flag}");
    }
}

#[test]
fn a_stripped_build_has_the_same_code_and_interface() {
    if has_programs(&["glslang"]) {
        let builds = [compile(SHADER, &["-g"]), compile(SHADER, &["-g0"])];
        assert_eq!(without_debug(builds.each_ref()), [0; 3]);
        assert_eq!(diff(&builds[0], &builds[1]).host_changes, []);
    }
}

#[test]
fn a_function_that_is_renamed_moved_and_edited_is_still_one_function() {
    let start = SHADER.find("float falloff").unwrap();
    let function = &SHADER[start..SHADER.find("float highlight").unwrap()];
    let moved = function.replace("1.0 - ratio", "1.0 + ratio") + "void main";
    let Some(builds) = builds(&[(function, ""), ("void main", &moved), ("falloff", "fade")], &[]) else {
        return;
    };
    let parts = diff(&builds[0], &builds[1]).parts.unwrap();
    let parts: Vec<_> =
        parts.iter().map(|part| (part.name.as_str(), part.removed, part.added, part.changed)).collect();
    assert_eq!(parts, [("Debug information", 0, 0, 1), ("fade(f1;f1;", 0, 0, 1)]);
}

#[test]
fn a_change_does_not_spread_to_what_is_computed_from_it() {
    let chain = |first: &str| {
        let steps: String =
            (1..3000).map(|step| format!("%v{step} = OpFNegate %float %v{}\n", step - 1)).collect();
        assembled(&format!(
            "%float = OpTypeFloat 32 %type = OpTypeFunction %float %float
            %f = OpFunction %float None %type %x = OpFunctionParameter %float %start = OpLabel
            %v0 = {first} %float %x %x {steps} OpReturnValue %v2999 OpFunctionEnd"
        ))
    };
    assert_eq!(totals(&diff(&chain("OpFAdd"), &chain("OpFMul"))), [0, 0, 1]);
}

#[test]
fn declarations_that_only_move_are_no_rows_but_are_not_identical() {
    let found =
        diff(&assembled("%a = OpTypeBool %b = OpTypeVoid"), &assembled("%b = OpTypeVoid %a = OpTypeBool"));
    assert_eq!((found.identical, totals(&found)), (false, [0; 3]));
}
