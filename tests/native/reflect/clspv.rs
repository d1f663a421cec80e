//! `NonSemantic.ClspvReflection`.

use std::collections::BTreeSet;

use serde_json::Value;
use spirv_inspector::Report;
use spirv_inspector::reflect::ClspvProperty;

use super::{assembled, columns, plain};
use crate::support::{open, shared, shared_modules};

/// Each instruction that becomes a property: its name, its operands, and the fields that these must give.
/// Number operands count up from 1, so no two fields can be mixed up unseen.
const PROPERTIES: [(&str, &str, &str); 39] = [
    ("ArgumentStorageBuffer", "k123i", "binding=3 ordinal=1 set=2"),
    ("ArgumentUniform", "k123i", "binding=3 ordinal=1 set=2"),
    ("ArgumentPodStorageBuffer", "k12345i", "binding=3 offset=4 ordinal=1 set=2 size=5"),
    ("ArgumentPodUniform", "k12345i", "binding=3 offset=4 ordinal=1 set=2 size=5"),
    ("ArgumentPodPushConstant", "k123i", "offset=2 ordinal=1 size=3"),
    ("ArgumentSampledImage", "k123i", "binding=3 ordinal=1 set=2"),
    ("ArgumentStorageImage", "k123i", "binding=3 ordinal=1 set=2"),
    ("ArgumentSampler", "k123i", "binding=3 ordinal=1 set=2"),
    ("ArgumentWorkgroup", "k123i", "ordinal=1 size=3 specIds=[2]"),
    ("SpecConstantWorkgroupSize", "123", "specIds=[1,2,3]"),
    ("SpecConstantGlobalOffset", "123", "specIds=[1,2,3]"),
    ("SpecConstantWorkDim", "1", "specIds=[1]"),
    ("PushConstantGlobalOffset", "12", "offset=1 size=2"),
    ("PushConstantEnqueuedLocalSize", "12", "offset=1 size=2"),
    ("PushConstantGlobalSize", "12", "offset=1 size=2"),
    ("PushConstantRegionOffset", "12", "offset=1 size=2"),
    ("PushConstantNumWorkgroups", "12", "offset=1 size=2"),
    ("PushConstantRegionGroupOffset", "12", "offset=1 size=2"),
    ("ConstantDataStorageBuffer", "12s", "binding=2 data=c0de set=1"),
    ("ConstantDataUniform", "12s", "binding=2 data=c0de set=1"),
    (
        "LiteralSampler",
        "123",
        "binding=2 sampler={addressingMode:ClampToEdge,filterMode:Nearest,normalized:true} set=1",
    ),
    ("SpecConstantSubgroupMaxSize", "1", "specIds=[1]"),
    ("ArgumentPointerPushConstant", "k123i", "offset=2 ordinal=1 size=3"),
    ("ArgumentPointerUniform", "k12345i", "binding=3 offset=4 ordinal=1 set=2 size=5"),
    ("ProgramScopeVariablesStorageBuffer", "12s", "binding=2 data=c0de set=1"),
    ("ProgramScopeVariablePointerRelocation", "123", "objectOffset=1 offset=2 size=3"),
    ("ImageArgumentInfoChannelOrderPushConstant", "k123", "offset=2 ordinal=1 size=3"),
    ("ImageArgumentInfoChannelDataTypePushConstant", "k123", "offset=2 ordinal=1 size=3"),
    ("ImageArgumentInfoChannelOrderUniform", "k12345", "binding=3 offset=4 ordinal=1 set=2 size=5"),
    ("ImageArgumentInfoChannelDataTypeUniform", "k12345", "binding=3 offset=4 ordinal=1 set=2 size=5"),
    ("ArgumentStorageTexelBuffer", "k123i", "binding=3 ordinal=1 set=2"),
    ("ArgumentUniformTexelBuffer", "k123i", "binding=3 ordinal=1 set=2"),
    ("ConstantDataPointerPushConstant", "12s", "data=c0de offset=1 size=2"),
    ("ProgramScopeVariablePointerPushConstant", "12s", "data=c0de offset=1 size=2"),
    ("PrintfInfo", "1s234", "argumentSizes=[2,3,4] format=c0de printfId=1"),
    ("PrintfBufferStorageBuffer", "123", "binding=2 bufferSize=3 set=1"),
    ("PrintfBufferPointerPushConstant", "123", "bufferSize=3 offset=1 size=2"),
    ("NormalizedSamplerMaskPushConstant", "k123", "offset=2 ordinal=1 size=3"),
    ("WorkgroupVariableSize", "v1", "size=1 variable=99"),
];

/// A module with the kernel `%k`, the argument information `%i`, and `instructions`.
fn reflected(version: u32, instructions: &str) -> Report {
    let numbers: String = (1..=5).chain([0x26]).map(|n| format!("%n{n} = OpConstant %uint {n}\n")).collect();
    let text = format!(
        r#"OpCapability Shader
        %set = OpExtInstImport "NonSemantic.ClspvReflection.{version}"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "run"
        %run = OpString "run"
        %s = OpString "c0de"
        %void = OpTypeVoid
        %procedure = OpTypeFunction %void
        %uint = OpTypeInt 32 0
        {numbers}
        %pointer = OpTypePointer Workgroup %uint
        %99 = OpVariable %pointer Workgroup
        %main = OpFunction %void None %procedure
        %start = OpLabel
        OpReturn
        OpFunctionEnd
        %k = OpExtInst %void %set Kernel %main %run
        %i = OpExtInst %void %set ArgumentInfo %s
        {instructions}"#
    );
    assembled(&text).report()
}

fn properties(report: &Report) -> impl Iterator<Item = &ClspvProperty> {
    let arguments = report.kernels.iter().flat_map(|kernel| &kernel.arguments);
    (arguments.filter_map(|argument| argument.passed_as.as_ref()))
        .chain(report.kernels.iter().flat_map(|kernel| &kernel.properties))
        .chain(report.clspv.iter().flat_map(|clspv| &clspv.properties))
}

fn given_fields(property: &ClspvProperty) -> String {
    let Value::Object(fields) = serde_json::to_value(property).unwrap() else { unreachable!() };
    let texts = fields.iter().map(|(name, value)| format!("{name}={}", plain(value)));
    let is_given = |text: &String| {
        !["kind=", "instruction="].iter().any(|start| text.starts_with(start))
            && !["=null", "=[]"].iter().any(|end| text.ends_with(end))
    };
    texts.filter(is_given).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_instruction_gives_its_fields_in_every_version() {
    for version in 1..=7 {
        for (name, operands, fields) in PROPERTIES {
            let operand = |letter: char| match letter {
                'v' => " %99".into(),
                '1'..='9' => format!(" %n{letter}"),
                _ => format!(" %{letter}"),
            };
            let ids: String = operands.chars().map(operand).collect();
            let report = reflected(version, &format!("%it = OpExtInst %void %set {name}{ids}"));
            assert_eq!(report.clspv.as_ref().unwrap().version, Some(version));
            let found: Vec<_> = properties(&report).map(|it| (it.kind, given_fields(it))).collect();
            assert_eq!(found, [(name, fields.into())]);

            let (is_argument, is_of_kernel) = (operands.ends_with('i'), operands.starts_with('k'));
            let kernel = &report.kernels[0];
            assert_eq!(columns(&kernel.arguments, "ordinal name"), if is_argument { "1 c0de" } else { "" });
            assert_eq!(kernel.properties.len(), usize::from(is_of_kernel && !is_argument), "{name}");
        }
    }
}

#[test]
fn optional_operands_can_be_missing() {
    let report = reflected(
        1,
        "%a = OpExtInst %void %set ArgumentSampler %k %n2 %n1 %n1
         %b = OpExtInst %void %set ArgumentUniform %k %n1 %n1 %n2 %i
         %c = OpExtInst %void %set PropertyRequiredWorkgroupSize %k %n4 %n2 %n1
         %d = OpExtInst %void %set LiteralSampler %n1 %n1 %n38",
    );
    assert_eq!(
        columns(&report.kernels, "name argumentCount usesPrintf requiredWorkgroupSize"),
        "run null null [4,2,1]"
    );
    assert_eq!(columns(&report.kernels[0].arguments, "ordinal name typeName"), "1 c0de null, 2 null null");
    let sampler =
        "properties/0/sampler/normalized properties/0/sampler/addressingMode properties/0/sampler/filterMode";
    assert_eq!(columns(&report.clspv, sampler), "false Repeat Linear");
}

#[test]
fn the_corpus_yields_every_kind() {
    let reports: Vec<_> = shared_modules("corpus/clspv").iter().map(|path| open(path).report()).collect();
    let kinds: BTreeSet<_> = reports.iter().flat_map(properties).map(|property| property.kind).collect();
    assert!(reports.is_empty() || kinds == PROPERTIES.map(|(name, ..)| name).into(), "{kinds:?}");
}

#[test]
fn arguments_have_their_source_qualifiers() {
    let Some(path) = shared("corpus/clspv") else { return };
    let fields = "ordinal name typeName addressSpace accessQualifier attributes";
    let kernels = open(&path.join("vecadd.spv")).report().kernels;
    assert_eq!(
        columns(&kernels, "name argumentCount requiredWorkgroupSize"),
        "vecadd 4 [64,1,1], saxpy 3 null"
    );
    assert_eq!(columns(&kernels[0].arguments[..1], fields), "0 a float4* global null [const,restrict]");
    assert_eq!(
        columns(&kernels[1].arguments, fields),
        "0 k float private null [], 1 x float* constant null [const], 2 y float* global null [volatile]"
    );
    let kernels = open(&path.join("images.spv")).report().kernels;
    assert_eq!(columns(&kernels[0].arguments[..2], "name accessQualifier"), "a read_only, out write_only");
    assert_eq!(open(&path.join("trace.spv")).report().kernels[0].uses_printf, Some(true));
}
