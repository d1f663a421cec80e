//! Assembling a disassembly gives the module back.

use std::fs;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use spirv_inspector::grammar::Op;
use spirv_inspector::{IdStyle, Module, assemble};

use super::renumbered;
use crate::core::every_entry;
use crate::support::{binary, has_programs, instruction, open, run, shared, shared_modules, string_words};

fn assert_round_trip(label: &str, module: &Module) {
    let text = module.disassemble(IdStyle::Raw).unwrap();
    let words = assemble(&text).unwrap_or_else(|error| panic!("{label}: {error}"));
    let whole_words = module.instructions().map(|instruction| instruction.word_count()).sum::<usize>();
    assert!(words[5..] == module.words()[5..5 + whole_words], "{label}");
    assert_eq!(words[..3], module.words()[..3], "{label}");
    assert!(words[3] == module.words()[3] || !module.faults().is_empty(), "{label}");
}

/// The disassembly leaves this decoration's parameter out, as that of spirv-dis does.
fn generated_modules() -> Vec<(String, Vec<u8>)> {
    let mut modules = every_entry::modules();
    modules.retain(|(label, _)| label != "Decoration FPMaxErrorDecorationINTEL");
    modules
}

#[test]
fn every_shared_module_comes_back_word_for_word() {
    for path in shared_modules("") {
        assert_round_trip(&path.display().to_string(), &open(&path));
    }
}

#[test]
fn every_opcode_and_enumerant_comes_back_word_for_word() {
    for (label, bytes) in generated_modules() {
        assert_round_trip(&label, &Module::from_bytes(&bytes).unwrap());
    }
}

#[test]
fn named_ids_get_the_numbers_that_spirv_as_gives_them() {
    if !has_programs(&["spirv-as"]) {
        return;
    }
    for path in shared_modules("corpus") {
        let module = open(&path);
        let text = module.disassemble(IdStyle::Friendly).unwrap();
        let words = assemble(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let expected = run("spirv-as", &["--preserve-numeric-ids", "-", "-o", "-"], &text);
        if expected.status.success() {
            assert!(
                words[5..] == Module::from_bytes(&expected.stdout).unwrap().words()[5..],
                "{}",
                path.display()
            );
        } else {
            assert!(!module.faults().is_empty(), "spirv-as refuses {}", path.display());
        }
    }
}

#[test]
fn the_known_names_assemble_to_their_values() {
    let Some(path) = shared("known-names.tsv") else { return };
    let table = fs::read_to_string(path).unwrap();
    let mut assembled = 0;
    for row in table.lines().skip(1) {
        let [kind, name, value] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let value: u32 = value.parse().unwrap();
        // The raw word lets the instruction end before the parameters that a name may call for.
        let (text, place) = match kind {
            "Capability" => (format!("OpCapability {name}"), 1),
            "Decoration" => (format!("OpDecorate !1 {name}"), 2),
            "BuiltIn" => (format!("OpDecorate !1 BuiltIn {name}"), 3),
            "ExecutionMode" => (format!("OpExecutionMode !1 {name}"), 2),
            "ExecutionModel" => (format!("OpEntryPoint {name} !1"), 1),
            "StorageClass" => (format!("OpTypeForwardPointer !1 {name}"), 2),
            "Op" => (format!("%1 = {name} !1"), 0),
            _ => continue,
        };
        let words = assemble(&text).or_else(|_| assemble(text.trim_start_matches("%1 = "))).expect(row);
        assert_eq!(words[5 + place] & 0xffff, value, "{row}");
        assembled += 1;
    }
    assert!(assembled > 400);
}

#[test]
fn damaged_instructions_come_back_as_they_were() {
    let import = [vec![3], string_words("Unpublished")].concat();
    let instructions = [
        instruction(Op(9999), &[1, u32::MAX]),
        instruction(Op::Capability, &[99_999]),
        instruction(Op::Return, &[7, 8]),
        instruction(Op::Extension, &[u32::from_le_bytes(*b"open"); 2]),
        instruction(Op::Decorate, &[1, 99_999, 5]),
        instruction(Op::TypeImage, &[1, 2, 99, 0, 0, 0, 1, 4]),
        instruction(Op::TypeVoid, &[1]),
        instruction(Op::Constant, &[1, 0, 5, 6]),
        instruction(Op::Load, &[1, 2, 3, 1 << 30 | 2, 4]),
        instruction(Op::ExtInstImport, &import),
        instruction(Op::ExtInst, &[1, 4, 3, 77, 1, 2]),
        instruction(Op::ExtInst, &[1, 5, 1, 77, 1, 2]),
        instruction(Op::Name, &[vec![1], string_words(b"\xff\"\\\n; not a comment")].concat()),
    ];
    assert_round_trip("damaged", &Module::from_bytes(&binary(6, &instructions)).unwrap());
}

/// The operands of a numeric type, and the words of any value of it.
fn typed_value() -> impl Strategy<Value = (Op, Vec<u32>, Vec<u32>)> {
    let floats = [&[16_u32][..], &[32], &[64], &[16, 0], &[8, 4214], &[8, 4215]]
        .map(|type_| (Op::TypeFloat, type_.to_vec()));
    let integers = [1, 8, 16, 24, 32, 48, 64]
        .into_iter()
        .flat_map(|width| [0, 1].map(|sign| (Op::TypeInt, vec![width, sign])));
    // Shifting makes subnormals and small integers common, and its complement NaNs.
    let bits = (any::<u64>(), 0..64_u32, any::<bool>())
        .prop_map(|(bits, shift, is_flipped)| if is_flipped { !(bits >> shift) } else { bits >> shift });
    (prop::sample::select(floats.into_iter().chain(integers).collect::<Vec<_>>()), bits).prop_map(
        |((opcode, operands), bits)| {
            let unused = 64 - operands[0];
            let is_signed = opcode == Op::TypeInt && operands[1] == 1;
            let bits =
                if is_signed { ((bits << unused) as i64 >> unused) as u64 } else { bits << unused >> unused };
            let words = [bits as u32, (bits >> 32) as u32][..operands[0].div_ceil(32) as usize].to_vec();
            (opcode, operands, words)
        },
    )
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_number_comes_back(values in prop::collection::vec(typed_value(), 50)) {
        let mut instructions = Vec::new();
        for ((opcode, operands, words), type_id) in values.into_iter().zip((1..).step_by(2)) {
            instructions.push(instruction(opcode, &[vec![type_id], operands].concat()));
            instructions.push(instruction(Op::Constant, &[vec![type_id, type_id + 1], words.clone()].concat()));
            instructions.push(instruction(Op::Switch, &[vec![type_id + 1, 1], words, vec![1]].concat()));
        }
        assert_round_trip("numbers", &Module::from_bytes(&binary(101, &instructions)).unwrap());
    }

    #[test]
    fn any_string_comes_back(bytes in prop::collection::vec(prop_oneof![1..=255_u8, prop::sample::select(&b"\"\\\r\n; "[..])], 0..40)) {
        let name = instruction(Op::Name, &[vec![1], string_words(bytes)].concat());
        assert_round_trip("string", &Module::from_bytes(&binary(2, &[name])).unwrap());
    }

    #[test]
    fn any_sequence_of_the_grammars_instructions_comes_back(choices in prop::collection::vec(any::<prop::sample::Index>(), 1..30)) {
        static MODULES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(generated_modules);
        let (mut instructions, mut bound) = (Vec::new(), 0);
        for choice in choices {
            let module = Module::from_bytes(&choice.get(&MODULES).1).unwrap();
            instructions.extend(renumbered(&module, |id| id + bound));
            bound += module.header().bound;
        }
        assert_round_trip("sequence", &Module::from_bytes(&binary(bound, &instructions)).unwrap());
    }
}
