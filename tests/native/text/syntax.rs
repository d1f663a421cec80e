//! What people write by hand, against spirv-as.

use spirv_inspector::{Module, assemble};

use crate::support::{has_programs, run};

fn instructions(text: &str) -> Vec<u32> {
    assemble(text).unwrap_or_else(|error| panic!("{text}: {error}"))[5..].to_vec()
}

/// Both give the same instructions, or both refuse.
fn assert_agrees_with_spirv_as(text: &str) {
    let output = run("spirv-as", &["--preserve-numeric-ids", "-", "-o", "-"], text.as_bytes());
    let expected = Module::from_bytes(&output.stdout).ok().map(|module| module.words()[5..].to_vec());
    assert_eq!(assemble(text).ok().map(|words| words[5..].to_vec()), expected, "{text}");
}

#[test]
fn the_syntax_is_that_of_spirv_as() {
    if !has_programs(&["spirv-as"]) {
        return;
    }
    let texts = [
        "%b = OpTypeVoid %2 = OpTypeBool %f = OpTypeFunction %b %1 %later %0x10 %010 %1x",
        "%x\n=\nOpLoad ; the type:\n%t\n%p OpNop;end",
        "%1 = OpLoad %2 %3 Nontemporal|MakePointerVisible|None|Aligned 4 %4",
        "%1 = OpLoad %2 %3 Aligned",
        "OpDecorateStringGOOGLE %1 HlslSemanticGOOGLE \"a\\\"b\\\\c\\n;\nd\"",
        "OpDecorate %1 FPMaxErrorDecorationINTEL 2.5",
        "OpDecorate %1 BankBitsINTEL 1 2 3",
        "OpDecorate %1 Location -1",
        "OpGroupMemberDecorate %1 %2 0 %3",
        "OpName %1 main",
        "OpName %a.b \"\"",
        "%1 = OpSpecConstantOp %2 CompositeExtract %3 1 0x2",
        "%1 = OpSpecConstantOp %2 Store %3 %4",
        "%1 = OpExtInstImport \"OpenCL.std\" %2 = OpExtInst %3 %1 vstore_half_r %4 %5 %6 RTZ",
        "%1 = OpExtInstImport \"GLSL.std.450\" %2 = OpExtInst %3 %1 Sin %4 %5",
        "%1 = OpExtInstImport \"NonSemantic.Mine\" %2 = OpExtInst %3 %1 7 %4 %5",
        "%1 = OpExtInstImport \"NonSemantic.ClspvReflection.5\" %2 = OpExtInst %3 %1 Kernel %4 %5 %6 = OpExtInst %3 %1 1",
        "%1 = OpTypeInt 64 1 %2 = OpUndef %1 OpSwitch %2 %3 -1 %4 0x100000000 %5",
        "%1 = OpConstant !7 1.5 -3 \"abcd\" %x",
        "%1 = OpVariable !7 !8 9",
        "OpCapability !1 2 3",
        "OpNop\n!0x00020011 1 %a \"b\" OpNop",
        "OpUnknown(17, 2) 1 OpUnknown ( 0x11 , 4 ) %a \"x\" -1.5",
        "OpUnknown(17, 3) 1 OpNop",
        "OpUnknown(17, 0)",
        "%a = OpLabel %a = OpLabel",
        "%a = OpTypeVoid %a = OpTypeBool",
        "%1 = OpNop",
        "OpTypeVoid",
    ];
    texts.into_iter().for_each(assert_agrees_with_spirv_as);
}

#[test]
fn integers_are_those_of_spirv_as() {
    if !has_programs(&["spirv-as"]) {
        return;
    }
    let values = "0 +7 017 08 -1 127 128 255 256 -128 -129 0xff 0X80 -0x80 0x100 1.0 0x 2147483648 0xffffffff \
                  4294967296 -9223372036854775808 18446744073709551615 18446744073709551616";
    for type_ in ["8 0", "8 1", "32 0", "32 1", "48 1", "64 0", "64 1"] {
        for value in values.split(' ') {
            assert_agrees_with_spirv_as(&format!("%1 = OpTypeInt {type_} %2 = OpConstant %1 {value}"));
        }
    }
}

/// The first comes out wrong if it is read by way of a 64-bit float.
const EXTREME_FLOATS: &str = " 7.038531e-26 1e-40 0x1p16 0x1.8p+128 -0x1.01p1024 0x1.8p9999";

#[test]
fn floats_are_those_of_spirv_as() {
    if !has_programs(&["spirv-as"]) {
        return;
    }
    let values = "1.9999 .5 5. +1 -0 010 -1E-7 1e-60 1e39 1e999 448 449 65519 65536 3.4e38 inf nan 1f --1 \
                  0x1 0x0p0 0x.8p1 0x1.p1 0x10.1p+1 -0x1p-2000 0x1.fp-127 0x1.8p-15 0x1.fffffffffffffffffp0 0x1.ep8";
    for type_ in ["16", "32", "64", "16 BFloat16KHR", "8 Float8E4M3EXT", "8 Float8E5M2EXT"] {
        // In 8 bits, spirv-as turns some numbers far out of range into others that are within it.
        let extreme = if type_.starts_with('8') { "" } else { EXTREME_FLOATS };
        for value in [values, extreme].concat().split(' ') {
            assert_agrees_with_spirv_as(&format!("%1 = OpTypeFloat {type_} %2 = OpConstant %1 {value}"));
        }
    }
}

#[test]
fn the_header_comes_from_the_comment() {
    let header = |text| assemble(text).unwrap()[1..5].to_vec();
    let comment =
        "; SPIR-V\r\n; Version: 1.3\r\n; Generator: Google spiregg; 2\r\n; Bound: 9\r\n; Schema: 0\r\n";
    assert_eq!(header(comment.to_string()), [0x0001_0300, 14 << 16 | 2, 9, 0]);
    assert_eq!(header(format!("\u{feff}{comment}%20 = OpLabel")), [0x0001_0300, 14 << 16 | 2, 21, 0]);
    assert_eq!(header("; Generator: Unknown(999); 1".into())[1], 999 << 16 | 1);
    assert_eq!(header("%a = OpLabel\n; Version: 1.0".into()), [0x0001_0600, 0, 2, 0]);
}

#[test]
fn converted_line_ends_leave_strings_as_they_were() {
    let text = "OpNop\nOpSourceContinued \"a\nb\r\nc\"\n";
    assert_eq!(instructions(&text.replace('\n', "\r\n")), instructions(text));
}

#[test]
fn more_is_taken_than_spirv_as_takes() {
    assert_eq!(instructions("%1=OpTypeVoid"), instructions("%1 = OpTypeVoid"));
    let printf = "%1 = OpExtInstImport \"NonSemantic.DebugPrintf\" %2 = OpExtInst %3 %1 DebugPrintf %4";
    assert!(instructions(printf).ends_with(&[1, 1, 4]));
    let wide = "%1 = OpTypeInt 96 0 %2 = OpConstant %1 0x00000003000000020000000a";
    assert!(instructions(wide).ends_with(&[10, 2, 3]));
}
