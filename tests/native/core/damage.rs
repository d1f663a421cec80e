//! Damaged binaries: what is reported, where, and what is still read.

use spirv_inspector::grammar::{Kind, Op};
use spirv_inspector::{Id, IdStyle, Module, Problem, Type, TypeId};

use crate::support::{binary, case, instruction, string_words};

const BOUND: u32 = 2000;

/// Instructions 0 to 2, which end at byte 0x38.
fn prelude() -> Vec<Vec<u32>> {
    vec![
        instruction(Op::Capability, &[1]),
        instruction(Op::MemoryModel, &[0, 1]),
        instruction(Op::TypeInt, &[1, 32, 0]),
    ]
}

fn after_prelude(instructions: &[Vec<u32>]) -> Module {
    Module::from_bytes(&binary(BOUND, &[&prelude(), instructions].concat())).unwrap()
}

fn problems(module: &Module) -> Vec<Problem> {
    module.faults().iter().map(|fault| fault.problem).collect()
}

#[test]
fn a_bad_instruction_costs_one_fault_and_the_rest_is_read() {
    let too_short = |opcode, operand| Problem::InstructionTooShort { opcode, operand };
    let invalid = |kind, value| Problem::InvalidOperandValue { kind, value };
    for (opcode, operands, problem) in [
        (Op(64_001), vec![5, 6], Problem::UnknownOpcode { opcode: Op(64_001) }),
        (Op::Capability, vec![64_000], invalid(Kind::Capability, 64_000)),
        (Op::Decorate, vec![1, 64_000, 3], invalid(Kind::Decoration, 64_000)),
        (Op::Store, vec![1, 1, 0x8000_0001], invalid(Kind::MemoryAccess, 0x8000_0000)),
        (Op::SpecConstantOp, vec![1, 2, 64_000, 1], invalid(Kind::Op, 64_000)),
        (Op::TypeVector, vec![2, 1], too_short(Op::TypeVector, "Component Count")),
        (Op::Decorate, vec![1, 33], too_short(Op::Decorate, "Binding Point")),
        (Op::Phi, vec![1, 2, 1], too_short(Op::Phi, "Variable, Parent")),
        (Op::TypeBool, vec![2, 9], Problem::InstructionTooLong { opcode: Op::TypeBool, extra_words: 1 }),
        (Op::Name, vec![1, 0x6161_6161], Problem::UnterminatedString { opcode: Op::Name }),
        (Op::Switch, vec![1, 1, 5, 1], Problem::UntypedLiteral { id: Id(1) }),
        (Op::ExtInst, vec![1, 2, 1, 7], Problem::NotAnInstructionSet { id: Id(1) }),
        (
            Op::ExtInstImport,
            [vec![2], string_words("Nope")].concat(),
            Problem::UnknownInstructionSet { id: Id(2) },
        ),
        (Op::TypeBool, vec![1], Problem::DuplicateId { id: Id(1), first: 2 }),
        (Op::TypeBool, vec![0], Problem::ZeroId { opcode: Op::TypeBool }),
        (Op::TypeBool, vec![BOUND], Problem::IdOutOfRange { id: Id(BOUND), bound: BOUND }),
        (Op::Undef, vec![u32::MAX, 2], Problem::IdOutOfRange { id: Id(u32::MAX), bound: BOUND }),
        (Op::IAdd, vec![1, 2, 7, 7], Problem::UndefinedId { id: Id(7) }),
        (Op::TypeStruct, vec![2, 2], Problem::CyclicType { id: Id(2), part: Id(2) }),
    ] {
        let module = after_prelude(&[instruction(opcode, &operands), instruction(Op::TypeVoid, &[9])]);
        assert_eq!(problems(&module), [problem]);
        let position = module.faults()[0].position;
        assert_eq!((position.instruction, position.byte_offset), (Some(3), 0x38), "{problem}");
        assert_eq!(module.get_type(Id(9)), Some(Type::Void), "{problem}");
        let decoded = module.operands(module.instruction(3).unwrap()).flat_map(|operand| operand.words);
        assert!(decoded.eq(&operands), "{problem}: every word is handed out");
    }
}

#[test]
fn broken_framing_keeps_all_before_it() {
    let cut = Problem::TruncatedInstruction { opcode: Op::TypeInt, word_count: 4, words_left: 2 };
    for (tail, problem) in [
        (&[21, 0, 4, 0, 2, 0, 0, 0][..], cut),
        (&[21, 0, 0, 0], Problem::ZeroWordCount),
        (&[0; 8], Problem::TrailingZeros { byte_count: 8 }),
        (b"\r\n", Problem::TrailingBytes { byte_count: 2 }),
    ] {
        let module = Module::from_bytes(&[&binary(BOUND, &prelude()), tail].concat()).unwrap();
        assert_eq!((problems(&module), module.instruction_count()), (vec![problem], 3));
        assert_eq!(module.faults()[0].position.byte_offset, 0x38);
    }
}

#[test]
fn a_cut_between_instructions_shows_by_what_is_missing() {
    assert_eq!(
        problems(&Module::from_bytes(&binary(1, &prelude()[..1])).unwrap()),
        [Problem::MissingMemoryModel]
    );
    let module = after_prelude(&[instruction(Op::Function, &[1, 2, 0, 1]), instruction(Op::Label, &[3])]);
    assert_eq!(problems(&module), [Problem::UnterminatedFunction { id: Id(2) }]);
}

#[test]
fn what_an_unknown_instruction_may_define_is_not_called_undefined() {
    let module = after_prelude(&[instruction(Op(64_001), &[1, 5]), instruction(Op::IAdd, &[1, 6, 5, 5])]);
    assert_eq!(problems(&module), [Problem::UnknownOpcode { opcode: Op(64_001) }]);
}

#[test]
fn a_huge_bound_and_a_strange_version_are_reported() {
    let mut bytes = binary(u32::MAX, &[prelude(), vec![instruction(Op::TypeBool, &[u32::MAX - 1])]].concat());
    bytes[5] = 7;
    let module = Module::from_bytes(&bytes).unwrap();
    let expected = [Problem::UnknownVersion { word: 0x0001_0700 }, Problem::LargeBound { bound: u32::MAX }];
    assert_eq!(problems(&module), expected);
    assert_eq!(module.get_type(Id(u32::MAX - 1)), Some(Type::Bool));
}

#[test]
fn deep_and_cyclic_types_are_cut_off() {
    let arrays: Vec<_> = (2..1100).map(|id| instruction(Op::TypeRuntimeArray, &[id, id - 1])).collect();
    let module = after_prelude(&arrays);
    assert_eq!(problems(&module), [Problem::NestedTooDeep { id: Id(1025) }]);
    assert_eq!(module.get_type(Id(1025)), Some(Type::Broken));
    assert!(module.type_name(TypeId(Id(1024))).ends_with('…'));

    let pointers = after_prelude(&[
        instruction(Op::TypePointer, &[2, 7, 3]),
        instruction(Op::TypeRuntimeArray, &[3, 2]),
    ]);
    assert!(pointers.type_name(TypeId(Id(2))).ends_with('…'));
}

#[test]
fn a_flood_of_faults_is_cut_off() {
    let problems = problems(&after_prelude(&vec![instruction(Op(64_001), &[]); 5000]));
    assert_eq!((problems.len(), problems.last()), (1001, Some(&Problem::TooManyFaults)));
}

#[test]
fn undecodable_words_are_written_raw() {
    let module =
        after_prelude(&[instruction(Op(64_001), &[111, 222]), instruction(Op::Decorate, &[1, 64_000, 3])]);
    let text = String::from_utf8(module.disassemble(IdStyle::Friendly).unwrap()).unwrap();
    let last_lines: Vec<_> = text.lines().skip(8).map(str::trim).collect();
    assert_eq!(last_lines, ["OpUnknown(64001, 3) 111 222", "OpDecorate %uint !64000 !3"]);
}

#[test]
fn the_damaged_cases_give_their_expected_values() {
    let Some(zero) = case("zero-id-operand") else { return };
    assert_eq!((problems(&zero), zero.instruction_count()), (vec![Problem::ZeroId { opcode: Op::IAdd }], 14));
    assert_eq!(zero.faults()[0].position.byte_offset, 0xa4);

    let unknown = case("unknown-capability-and-opcode").unwrap();
    assert_eq!((problems(&unknown).len(), unknown.instruction_count()), (2, 18));

    for valid in ["unknown-ext-inst-number", "big-endian", "switch-64-bit", "source-continued-split-utf8"] {
        assert_eq!(problems(&case(valid).unwrap()), [], "{valid}");
    }
}
