//! The disassembler against spirv-dis.

use std::fs;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use spirv_inspector::grammar::{FPEncoding, Op};
use spirv_inspector::{IdStyle, Module, Problem};

use super::every_entry;
use crate::support::{binary, has_programs, instruction, run, shared_modules, string_words};

/// Compares both id styles. Returns whether spirv-dis accepted the module.
fn matches_spirv_dis(label: &str, bytes: &[u8]) -> bool {
    let module = Module::from_bytes(bytes).unwrap();
    // spirv-dis misreads the strings of a big-endian file, so it gets the same words in its own order.
    let little_endian: Vec<_> = module.words().iter().flat_map(|word| word.to_le_bytes()).collect();
    for (ids, arguments) in [(IdStyle::Friendly, &["-"][..]), (IdStyle::Raw, &["--raw-id", "-"])] {
        let expected = run("spirv-dis", arguments, &little_endian);
        if !expected.status.success() {
            return false;
        }
        let actual = module.disassemble(ids).unwrap();
        let lines = |text: &[u8]| String::from_utf8_lossy(text).lines().map(String::from).collect::<Vec<_>>();
        let differences =
            lines(&actual).into_iter().zip(lines(&expected.stdout)).filter(|(ours, theirs)| ours != theirs);
        assert!(actual == expected.stdout, "{label}: {:#?}", differences.take(20).collect::<Vec<_>>());
    }
    true
}

fn assert_like_spirv_dis(bound: u32, instructions: &[Vec<u32>]) {
    if has_programs(&["spirv-dis"]) {
        assert!(matches_spirv_dis("built module", &binary(bound, instructions)), "spirv-dis refuses it");
    }
}

#[test]
fn every_shared_module_equals_spirv_dis_or_has_a_fault() {
    if !has_programs(&["spirv-dis"]) {
        return;
    }
    for path in shared_modules("") {
        let (label, bytes) = (path.display().to_string(), fs::read(&path).unwrap());
        let faults = Module::from_bytes(&bytes).unwrap().faults().to_vec();
        if !matches_spirv_dis(&label, &bytes) {
            assert!(!faults.is_empty(), "{label}: spirv-dis refuses it, and we find nothing");
        } else if let Some(fault) = faults.first() {
            assert!(
                !run("spirv-val", &["-"], &bytes).status.success(),
                "{label} is valid, and we find: {fault}"
            );
        }
    }
}

#[test]
fn every_opcode_and_enumerant_equals_spirv_dis() {
    if !has_programs(&["spirv-dis"]) {
        return;
    }
    let modules = every_entry::modules();
    assert!(modules.len() > 2400, "only {} modules", modules.len());
    let mut refused = Vec::new();
    for (label, bytes) in &modules {
        for fault in Module::from_bytes(bytes).unwrap().faults() {
            let is_about_the_setting = matches!(
                fault.problem,
                Problem::MissingMemoryModel | Problem::NotAType { .. } | Problem::UnterminatedFunction { .. }
            );
            assert!(is_about_the_setting, "{label}: {fault}");
        }
        if !matches_spirv_dis(label, bytes) {
            refused.push(label.as_str());
        }
    }
    // spirv-dis 2026.2 has no parser for this one kind of operand.
    let init_mode = ["InitOnDeviceReprogramALTERA", "InitOnDeviceResetALTERA"];
    assert_eq!(refused[0], "Decoration InitModeALTERA");
    assert_eq!(refused[1..], init_mode.map(|name| format!("InitializationModeQualifier {name}")));
}

#[test]
fn literals_of_every_format_equal_spirv_dis() {
    let float = |width, encoding: &[FPEncoding]| {
        (Op::TypeFloat, width, encoding.iter().map(|encoding| encoding.0).collect::<Vec<_>>())
    };
    let mut types =
        vec![float(16, &[]), float(32, &[]), float(64, &[]), float(16, &[FPEncoding::BFloat16KHR])];
    types.extend([FPEncoding::Float8E4M3EXT, FPEncoding::Float8E5M2EXT].map(|it| float(8, &[it])));
    types.extend(
        [4, 8, 16, 24, 32, 48, 64].iter().flat_map(|&width| [0, 1].map(|it| (Op::TypeInt, width, vec![it]))),
    );

    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let round =
        (-12..22).flat_map(|power| [1.0, -1.5, 9.999_999_999].map(|factor| factor * 10_f64.powi(power)));
    let round: Vec<_> = round.chain([0.0, -0.0, f64::INFINITY, f64::NAN]).collect();
    let mut instructions = Vec::new();
    let mut next_id = 1;
    for (opcode, width, rest) in types {
        let type_id = next_id;
        instructions.push(instruction(opcode, &[vec![type_id, width], rest].concat()));
        let special =
            round.iter().map(|&it| if width == 64 { it.to_bits() } else { (it as f32).to_bits().into() });
        let values: Vec<u64> = (0..256).chain(special).chain((0..2000).map(|_| random.random())).collect();
        for bits in values {
            next_id += 1;
            let words = [type_id, next_id, bits as u32, (bits >> 32) as u32];
            instructions.push(instruction(Op::Constant, &words[..if width > 32 { 4 } else { 3 }]));
        }
        next_id += 1;
    }
    assert_like_spirv_dis(next_id, &instructions);
}

#[test]
fn clashing_and_odd_names_equal_spirv_dis() {
    let long = "n".repeat(300);
    let names =
        ["a", "a", "a_0", "a", "a_1", "", "_", "€", "20", "20", "21_0", "21", "021", "float", &long, "30"];
    let name = |id, name: &str| instruction(Op::Name, &[vec![id], string_words(name)].concat());
    let mut instructions: Vec<_> = names.iter().zip(1..).map(|(text, id)| name(id, text)).collect();
    instructions.push(instruction(Op::TypeFloat, &[30, 32]));
    instructions.extend((1..25).map(|id| instruction(Op::Undef, &[30, id])));
    instructions.extend([name(25, "24"), name(26, "24"), name(24, "late"), name(27, "5")]);
    instructions.push(instruction(Op::TypeOpaque, &[vec![28], string_words("")].concat()));
    assert_like_spirv_dis(31, &instructions);
}

#[test]
fn names_that_double_at_each_level_stay_short() {
    let arrays = (2..200).map(|id| instruction(Op::TypeArray, &[id, id - 1, id - 1]));
    let instructions: Vec<_> = [instruction(Op::TypeBool, &[1])].into_iter().chain(arrays).collect();
    let text =
        Module::from_bytes(&binary(200, &instructions)).unwrap().disassemble(IdStyle::Friendly).unwrap();
    assert!(text.len() < 1 << 20, "{} bytes", text.len());
}
