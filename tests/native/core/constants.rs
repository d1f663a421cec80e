//! The values of constants, and specialization.

use spirv_inspector::{Id, Module};

use crate::support::{case, spirv_as};

const DECLARATIONS: &str = "
    OpDecorate %n SpecId 1
    OpDecorate %flag SpecId 2
    OpDecorate %scale SpecId 3
    %bool = OpTypeBool
    %char = OpTypeInt 8 1
    %int = OpTypeInt 32 1
    %uint = OpTypeInt 32 0
    %ulong = OpTypeInt 64 0
    %half = OpTypeFloat 16
    %float = OpTypeFloat 32
    %ivec2 = OpTypeVector %int 2
    %bvec2 = OpTypeVector %bool 2
    %pair = OpTypeStruct %float %ivec2
    %sampler = OpTypeSampler
    %n = OpSpecConstant %int -7
    %flag = OpSpecConstantTrue %bool
    %scale = OpSpecConstant %float 0.1
    %zero = OpConstantNull %int
    %two = OpConstant %int 2
    %big = OpConstant %uint 300
    %vector = OpSpecConstantComposite %ivec2 %n %two
    %nothing = OpConstantNull %ivec2
    %empty = OpConstantNull %pair
    %flags = OpSpecConstantOp %bvec2 SLessThan %vector %nothing
";

fn module(definition: &str) -> Option<Module> {
    Some(Module::from_bytes(&spirv_as(&format!("{DECLARATIONS} %100 = {definition}"))?).unwrap())
}

fn value(module: &Module, id: u32) -> String {
    module.report().constants.into_iter().find(|constant| constant.id.0 == Id(id)).unwrap().value
}

#[test]
fn operations_fold_as_the_specification_says() {
    for (operation, expected) in [
        ("%int IMul %n %two", "-14"),
        ("%int SDiv %n %two", "-3"),
        ("%int SRem %n %two", "-1"),
        ("%int SMod %n %two", "1"),
        ("%uint UDiv %n %two", "2147483644"),
        ("%int SDiv %n %zero", "unknown"),
        ("%int ShiftRightArithmetic %n %two", "-2"),
        ("%int ShiftRightLogical %n %two", "1073741822"),
        ("%int ShiftLeftLogical %n %big", "unknown"),
        ("%char SConvert %big", "44"),
        ("%ulong SConvert %n", "18446744073709551609"),
        ("%ulong UConvert %n", "4294967289"),
        ("%half FConvert %scale", "0.099975586"),
        ("%float QuantizeToF16 %scale", "0.099975586"),
        ("%float ConvertSToF %n", "-7"),
        ("%uint Bitcast %scale", "1036831949"),
        ("%bool ULessThan %n %two", "false"),
        ("%bool LogicalNot %flag", "false"),
        ("%int Select %flag %n %two", "-7"),
        ("%ivec2 Select %flags %nothing %vector", "(0, 2)"),
        ("%ivec2 IAdd %vector %vector", "(-14, 4)"),
        ("%ivec2 VectorShuffle %nothing %vector 3 0", "(2, 0)"),
        ("%int CompositeExtract %vector 1", "2"),
        ("%int CompositeExtract %vector 2", "unknown"),
        ("%int CompositeExtract %empty 1 0", "0"),
        ("%pair CompositeInsert %n %empty 1 1", "(0, (0, -7))"),
    ] {
        let Some(module) = module(&format!("OpSpecConstantOp {operation}")) else { return };
        assert_eq!(value(&module, 100), expected, "{operation}");
    }
}

#[test]
fn other_kinds_of_constant_have_values() {
    for (definition, expected) in [
        ("OpConstantNull %bool", "false"),
        ("OpConstantNull %pair", "null"),
        ("OpConstant %float 1e20", "1e+20"),
        ("OpConstantCompositeReplicateEXT %ivec2 %two", "(2, …)"),
        ("OpConstantSampler %sampler Repeat 1 Linear", "sampler(Repeat, normalized, Linear)"),
    ] {
        let Some(module) = module(definition) else { return };
        assert_eq!(value(&module, 100), expected, "{definition}");
        assert!(!module.constant(Id(100)).unwrap().is_specializable);
    }
}

#[test]
fn specialization_reaches_what_depends_on_it() {
    let Some(mut module) = module("OpSpecConstantOp %ivec2 Select %flag %vector %nothing") else { return };
    assert!(module.constant(Id(100)).unwrap().is_specializable);
    for (values, expected) in [
        (&[(1, " 40 "), (99, "ignored")][..], "(40, 2)"),
        (&[(1, "0xffffffff")], "(-1, 2)"),
        (&[(1, "-2147483648")], "(-2147483648, 2)"),
        (&[(2, "false")], "null"),
        (&[], "(-7, 2)"),
    ] {
        module.specialize(values).unwrap();
        assert_eq!(value(&module, 100), expected);
    }
    for refused in [(1, "2147483648"), (1, "1.5"), (1, ""), (2, "yes"), (3, "1e39")] {
        assert_eq!(module.specialize(&[refused]).unwrap_err().spec_id, refused.0);
        assert_eq!(value(&module, 100), "(-7, 2)");
    }
}

#[test]
fn the_literal_cases_give_their_expected_values() {
    let Some(typed) = case("typed-literals") else { return };
    let expected = ["-321", "-77", "-9007199254740993", "-2.5", "2.0000002", "0.1", "-0", "Infinity"];
    assert_eq!((20..28).map(|id| value(&typed, id)).collect::<Vec<_>>(), expected);

    let encoded = case("bfloat16-fp8-literals").unwrap();
    assert_eq!([20, 21, 22].map(|id| value(&encoded, id)), ["3", "3", "4"]);
}
