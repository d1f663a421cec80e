//! Each mistake gets its place and its cause.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use spirv_inspector::assemble;

#[track_caller]
fn assert_error(text: &str, place: (usize, usize), message: &str) {
    let error = assemble(text).unwrap_err();
    assert!(error.message.contains(message), "{error}");
    assert_eq!((error.line, error.column), place, "{error}");
}

#[test]
fn an_unknown_name_gets_the_nearest_valid_one() {
    assert_error("OpNop\r\n  %1 = OpTypeFlaot 32", (2, 8), "Did you mean OpTypeFloat?");
    assert_error("opnop", (1, 1), "Did you mean OpNop?");
    assert_error("OpCapability RayQuery", (1, 14), "Did you mean RayQueryKHR?");
    assert_error("OpCapability 1", (1, 14), "Did you mean Shader?");
    assert_error("OpStore %1 %2 Volatile|Alined 4", (1, 24), "known MemoryAccess. Did you mean Aligned?");
    assert_error("%1 = OpSpecConstantOp %2 OpIAdd %3 %4", (1, 26), "Did you mean IAdd?");
    assert_error("%1 = OpSpecConstantOp %2 IAd %3 %4", (1, 26), "Did you mean IAdd?");
    let call = "%1 = OpExtInstImport \"GLSL.std.450\"\n%2 = OpExtInst %3 %1 normalise %4";
    assert_error(call, (2, 22), "GLSL.std.450 instruction. Did you mean Normalize?");
}

#[test]
fn other_mistakes_get_their_cause() {
    assert_error("%1 = OpTypeInt 32\nOpNop", (1, 18), "OpTypeInt lacks its operand \"Signedness\"");
    assert_error("OpName %1 \"é\" 5", (1, 15), "OpName takes no more operands");
    assert_error("OpName %1 \"a\nOpName %2 \"b\"", (1, 11), "a string between two quotes");
    assert_error("OpName %1 \"a\\\"", (1, 11), "a string between two quotes");
    assert_error("OpStore %1 2", (1, 12), "Expected an id");
    assert_error("%1 OpTypeVoid", (1, 1), "Expected an opcode, or a result id and =");
    assert_error("%1 =", (1, 3), "An opcode must follow");
    assert_error(
        "%1 = OpTypeInt 8 0\n%2 = OpConstant %1 256",
        (2, 20),
        "unsigned integer that fits in 8 bits",
    );
    assert_error("%2 = OpConstant %1 1", (1, 20), "the result type is not an earlier OpTypeInt");
    assert_error("%a = OpTypeVoid\n%a = OpTypeBool", (2, 1), "defined twice, first by OpTypeVoid");
    assert_error("%1 = OpTypeFloat 8 Float8E4M3EXT %2 = OpConstant %1 0x1p9", (1, 53), "fits in 8 bits");
}

#[test]
fn text_cannot_make_much_of_little() {
    assert_error(
        &format!("%1 = OpTypeStruct{}", " %2".repeat(65_534)),
        (1, 6),
        "longer than the 65535 words",
    );
    assert_error("%1 = OpTypeInt 4000000000 0 %2 = OpConstant %1 0x1", (1, 48), "fits in");
    assert_error(
        &format!("%1 = OpSpecConstantOp %2{}", " SpecConstantOp".repeat(100_000)),
        (1, 26),
        "operation",
    );
    assert!(assemble("x".repeat(1 << 20)).unwrap_err().message.len() < 200);
    assert_eq!(
        assemble("%4294967295 = OpLabel %a = OpLabel").unwrap()[3..],
        [u32::MAX, 0, 0x2_00f8, u32::MAX, 0x2_00f8, 1]
    );
}

const PIECES: &str = "% %1 %a = ! !1 \" \\ ; \n ( ) , | é - 0x 1 1.5 p e OpUnknown OpTypeInt OpTypeFloat OpConstant \
                      OpSwitch OpExtInst OpSpecConstantOp OpLoad OpName Aligned 32";

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_assembles_or_gets_a_place_within_it(
        pieces in prop::collection::vec((prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), prop::bool::weighted(0.8)), 0..8)
    ) {
        let pieces = pieces.into_iter().flat_map(|(piece, is_spaced)| [piece, if is_spaced { " " } else { "" }]);
        let text = pieces.fold("%1 = OpTypeFloat 16 %2 = ".to_string(), |text, piece| text + piece);
        if let Err(error) = assemble(&text) {
            prop_assert!(error.column <= text.split('\n').nth(error.line - 1).unwrap().chars().count() + 1);
        }
    }
}
