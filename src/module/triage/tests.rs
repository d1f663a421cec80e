//! Grades and other shortcuts past the decoder may save time, and must change no result.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::assemble;
use crate::module::Module;

/// Types and values of every sort that a pass tells apart, and an open function.
const PRELUDE: &str = r#"
    OpCapability Shader
    %1 = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %40 "main"
    OpDecorate %15 Block
    OpMemberDecorate %15 0 Offset 0
    OpDecorate %24 DescriptorSet 0
    OpDecorate %24 Binding 0
    OpDecorate %25 DescriptorSet 0
    OpDecorate %25 Binding 1
    %2 = OpTypeBool
    %3 = OpTypeInt 32 0
    %4 = OpTypeFloat 32
    %5 = OpTypeVector %4 4
    %6 = OpTypeInt 64 0
    %7 = OpTypeFloat 16
    %8 = OpTypeFloat 16 BFloat16KHR
    %9 = OpTypeVector %8 2
    %10 = OpTypeSampler
    %11 = OpTypePointer Function %4
    %12 = OpTypePointer Function %7
    %13 = OpTypePointer Function %10
    %14 = OpTypePointer StorageBuffer %4
    %15 = OpTypeStruct %4
    %16 = OpTypePointer StorageBuffer %15
    %20 = OpConstant %3 0
    %21 = OpConstant %3 2
    %17 = OpTypeArray %10 %21
    %18 = OpTypePointer UniformConstant %17
    %19 = OpTypeFunction %4
    %22 = OpConstantTrue %2
    %23 = OpConstant %6 1
    %24 = OpVariable %16 StorageBuffer
    %25 = OpVariable %18 UniformConstant
    %26 = OpUndef %5
    %27 = OpUndef %7
    %28 = OpUndef %9
    %29 = OpUndef %15
    %40 = OpFunction %4 None %19
    %30 = OpLabel
    %31 = OpVariable %11 Function
    %32 = OpVariable %12 Function
    %33 = OpVariable %13 Function
    %34 = OpAccessChain %14 %24 %20
"#;
const RESULT: u32 = 41;

/// The prelude and one more instruction, whose result, if it has one, is [`RESULT`].
fn module_with(opcode: Op, operands: &[u32]) -> Module {
    static WORDS: LazyLock<Vec<u32>> = LazyLock::new(|| assemble(PRELUDE).unwrap());
    let mut words = WORDS.clone();
    words[3] = RESULT + 2;
    let start = words.len();
    words.push((operands.len() as u32 + 1) << 16 | opcode.0);
    words.extend(operands);
    if opcode.shape().is_some_and(|shape| shape.has_result_type) && operands.len() > 1 {
        words[start + 2] = RESULT;
    }
    words.push(1 << 16 | Op::FunctionEnd.0);
    Module::from_bytes(bytemuck::cast_slice(&words)).unwrap()
}

fn grade_of(opcode: Op, operands: &[u32]) -> Grade {
    let grades = module_with(opcode, operands).index.grades;
    Grade(grades[grades.len() - 2])
}

fn assert_same_report(opcode: Op, operands: &[u32]) {
    let (graded, mut ungraded) = (module_with(opcode, operands), module_with(opcode, operands));
    ungraded.index.grades.fill(Grade::NONE.0);
    ungraded.index.has_bad_definition = true;
    // Passes look at the last few instructions whatever their grade, so the test's must not be among them.
    let [graded, ungraded] = [graded, ungraded].map(|mut module| {
        module.index.grades.extend([Grade::NONE.0; 8]);
        serde_json::to_string(&module.report()).unwrap()
    });
    assert!(graded == ungraded, "{opcode:?} {operands:?}");
}

#[test]
fn only_plain_work_on_local_32_bit_values_is_routine() {
    assert_eq!(grade_of(Op::FAdd, &[5, RESULT, 26, 26]), Grade::BOTH);
    assert_eq!(grade_of(Op::Load, &[4, RESULT, 31, 0]), Grade::BOTH);
    assert_eq!(grade_of(Op::ExtInst, &[5, RESULT, 1, 4, 26]), Grade::BOTH);
    assert_eq!(grade_of(Op::Branch, &[RESULT]), Grade::ROUTINE, "its label is undefined");
    assert_eq!(grade_of(Op::FAdd, &[7, RESULT, 27, 27]), Grade::SOUND, "16 bits");
    assert_eq!(grade_of(Op::Load, &[4, RESULT, 34]), Grade::SOUND, "from a buffer");
    assert_eq!(grade_of(Op::Kill, &[]), Grade::SOUND, "needs Shader");
    assert_eq!(grade_of(Op::Load, &[4, RESULT, 31, 1]), Grade::NONE, "volatile");
    assert_eq!(grade_of(Op::FAdd, &[5, RESULT, 26]), Grade::NONE, "too short");
}

#[test]
fn an_id_that_is_defined_twice_voids_every_grade() {
    assert_eq!(module_with(Op::Label, &[RESULT]).index.grades.iter().max(), Some(&Grade::BOTH.0));
    assert_eq!(module_with(Op::Label, &[34]).index.grades.iter().max(), Some(&Grade::NONE.0));
}

#[test]
fn no_opcode_is_skipped_where_it_matters() {
    // A result type and a value: 32-bit, a struct, 64-bit, bfloat16, a buffer's member, descriptors.
    for (result_type, value) in [(5, 26), (15, 22), (3, 23), (4, 28), (4, 34), (14, 25)] {
        for opcode in (0..OPCODE_LIMIT as u32).map(Op) {
            for count in
                (0..6).filter(|&count| Form::all_of(opcode).is_some_and(|forms| forms[count].is_some()))
            {
                assert_same_report(opcode, &[result_type, value, value, value, value][..count]);
            }
        }
    }
}

#[test]
fn no_extended_instruction_is_skipped_where_it_matters() {
    for entry in Kind::GlslStd450.entries() {
        for count in 4..8 {
            assert_same_report(Op::ExtInst, &[5, RESULT, 1, entry.value(), 26, 26, 26][..count]);
        }
    }
}

#[test]
fn no_declaration_is_spared_the_decoder_where_it_matters() {
    // Ids of a float, of a 64-bit type and of nothing, enumerants, and words with and without a zero byte.
    let words = [4, 3, RESULT + 1, 30, 11, 0x6161_6161];
    for opcode in [Op::Name, Op::MemberName, Op::Decorate, Op::MemberDecorate, Op::Variable, Op::Constant] {
        for choice in 0..words.len().pow(3) {
            let word = |place| words[choice / words.len().pow(place) % words.len()];
            let operands = [word(0), word(1), word(2), word(1), word(0)];
            (2..=5).for_each(|count| assert_same_report(opcode, &operands[..count]));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_operands_are_skipped_where_they_matter(
        opcode in prop_oneof![Just(Op::ExtInst.0), Op::Load.0..=Op::AccessChain.0, 0..OPCODE_LIMIT as u32],
        operands in prop::collection::vec(prop_oneof![0..6_u32, 0..RESULT + 4], 0..7),
    ) {
        assert_same_report(Op(opcode), &operands);
    }
}
