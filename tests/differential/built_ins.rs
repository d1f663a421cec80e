//! Every built-in in the wrong stage, storage class and type, and every VUID accounted for.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use spirv_inspector::grammar::{Entry, Kind};
use spirv_inspector::{Diagnostic, Module, Rule, assemble};

use crate::oracle::{Oracle, Question};
use crate::tally::Tally;
use crate::{findings, sample_folder, support};

/// Why a VUID is not a rule, and the numbers for which that holds.
#[rustfmt::skip]
const NOT_RULES: &[(&str, &[u32])] = &[
    ("It depends on values at run time",
        &[4745, 7106, 7108, 7109, 7110, 7111, 8750, 4341, 7045, 7051, 7057, 12335, 12336, 12337, 4487, 4488, 4489]),
    ("It depends on the device, the pipeline or other stages", &[4235, 8751, 4331, 4332, 12275, 4416, 4674]),
    ("It is a need in Requirements, since compilers leave the capability out", &[10127, 10128, 10129, 10130, 10131, 10132, 10133]),
    ("It is reported as missing-capability", &[10689, 10690, 10691, 4333]),
    ("It repeats another VUID, which is reported",
        &[4684, 4778, 10586, 10587, 10588, 10696, 10591, 4226, 4227, 4228, 4260, 4261, 4262, 4426, 4690, 10635]),
    ("The grammar lacks the built-in",
        &[7797, 7798, 7799, 7800, 7801, 7802, 7803, 7804, 7805, 7806, 7807, 7808, 7809, 7810, 7811, 7812, 9448, 9449,
            9172, 9173, 9174]),
    ("The specification gives an output block no size", &[4689]),
];

/// Each with the modes that it must have.
const STAGES: [(&str, &[&str]); 9] = [
    ("Vertex", &[]),
    ("TessellationControl", &[]),
    ("TessellationEvaluation", &[]),
    ("Geometry", &["InputPoints", "OutputPoints"]),
    ("Fragment", &["OriginUpperLeft"]),
    ("GLCompute", &["LocalSize 1 1 1"]),
    ("ClosestHitKHR", &[]),
    ("MeshEXT", &["LocalSize 1 1 1", "OutputVertices 3", "OutputPrimitivesEXT 3"]),
    ("MeshNV", &["LocalSize 1 1 1"]),
];

#[rustfmt::skip]
const TYPES: [&str; 22] = [
    "int", "float", "bool", "int2", "int3", "int4", "float2", "float3", "float4", "matrix", "ints", "floats", "int2s",
    "int3s", "float3s", "float4s", "floatRows", "twoFloats", "fourFloats", "twoFloat3s", "bools", "twoInts",
];

const DECLARATIONS: &str = "%void = OpTypeVoid %fn = OpTypeFunction %void %bool = OpTypeBool
    %int = OpTypeInt 32 0 %float = OpTypeFloat 32
    %two = OpConstant %int 2 %three = OpConstant %int 3 %four = OpConstant %int 4
    %int2 = OpTypeVector %int 2 %int3 = OpTypeVector %int 3 %int4 = OpTypeVector %int 4
    %float2 = OpTypeVector %float 2 %float3 = OpTypeVector %float 3 %float4 = OpTypeVector %float 4
    %matrix = OpTypeMatrix %float3 4 %ints = OpTypeArray %int %three %floats = OpTypeArray %float %three
    %int2s = OpTypeArray %int2 %three %int3s = OpTypeArray %int3 %three %bools = OpTypeArray %bool %three
    %float3s = OpTypeArray %float3 %three %float4s = OpTypeArray %float4 %three
    %floatRows = OpTypeArray %floats %three %twoFloats = OpTypeArray %float %two
    %fourFloats = OpTypeArray %float %four %twoFloat3s = OpTypeArray %float3 %two %twoInts = OpTypeArray %int %two";

#[derive(Clone, Copy, Debug)]
struct Case {
    built_in: Entry,
    stage: (&'static str, &'static [&'static str]),
    class: &'static str,
    /// `block` and `blocks` put the built-in on a member of type `member`.
    type_name: &'static str,
    member: Option<&'static str>,
    /// Whether it goes without the modes, capabilities and decorations that some built-ins need.
    is_bare: bool,
    length: &'static str,
}

impl Case {
    fn words(self) -> Vec<u32> {
        let Self { built_in, stage: (stage, modes), class, type_name, member, is_bare, length } = self;
        let name = built_in.name();
        let mut capabilities =
            vec!["Geometry", "Tessellation", "MeshShadingEXT", "RayTracingKHR", "GroupNonUniform"];
        capabilities.extend(["ShaderLayer", "ShaderViewportIndex"].into_iter().filter(|_| !is_bare));
        capabilities.extend((stage == "MeshNV").then_some("MeshShadingNV"));
        let own = built_in.capabilities().filter_map(|it| it.entry()).find(|it| it.name() != "Kernel");
        capabilities.extend(own.map(Entry::name).filter(|_| !matches!(name, "Layer" | "ViewportIndex")));
        let enablers =
            capabilities.iter().filter_map(|name| Kind::Capability.entry_named(name)).chain([built_in]);
        let extensions =
            enablers.filter_map(|entry| Some(format!("OpExtension \"{}\"\n", entry.extensions().next()?)));
        let mut text: String =
            capabilities.iter().map(|name| format!("OpCapability {name}\n")).chain(extensions).collect();
        text += &format!("OpMemoryModel Logical GLSL450 OpEntryPoint {stage} %main \"main\" %variable\n");
        let extra_mode = match (stage, name) {
            ("MeshEXT", "PrimitivePointIndicesEXT") if !is_bare => Some("OutputPoints"),
            ("MeshEXT", "PrimitiveLineIndicesEXT") if !is_bare => Some("OutputLinesEXT"),
            ("MeshEXT", "PrimitiveTriangleIndicesEXT") if is_bare => Some("OutputPoints"),
            ("MeshEXT", _) => Some("OutputTrianglesEXT"),
            ("Fragment", _) if !is_bare => Some("DepthReplacing"),
            _ => None,
        };
        text.extend(
            modes.iter().copied().chain(extra_mode).map(|mode| format!("OpExecutionMode %main {mode}\n")),
        );
        let decorate = if member.is_some() { "OpMemberDecorate %block 0" } else { "OpDecorate %variable" };
        let decorations = [
            (true, &*format!("BuiltIn {name}")),
            (name.starts_with("TessLevel"), "Patch"),
            ((stage, class) == ("Fragment", "Input"), "Flat"),
            ((stage, class, is_bare) == ("MeshEXT", "Output", false), "PerPrimitiveEXT"),
        ]
        .map(
            |(is_wanted, decoration)| {
                if is_wanted { format!("{decorate} {decoration}\n") } else { String::new() }
            },
        );
        text += &format!(
            "{} OpDecorate %block Block {DECLARATIONS} %block = OpTypeStruct %{element} %sized = OpTypeArray %{sized} %{length}
            %pointer = OpTypePointer {class} %{type_name} %variable = OpVariable %pointer {class}
            %main = OpFunction %void None %fn %start = OpLabel %use = OpAccessChain %pointer %variable OpReturn OpFunctionEnd",
            decorations.concat(),
            element = member.unwrap_or("int"),
            sized = if member.is_some() { "block" } else { self.sized_element() },
        );
        assemble(&text).unwrap_or_else(|error| panic!("{self:?}: {error}"))
    }

    fn sized_element(self) -> &'static str {
        match self.built_in.name() {
            "CullPrimitiveEXT" => "bool",
            "PrimitiveLineIndicesEXT" => "int2",
            "PrimitiveTriangleIndicesEXT" => "int3",
            _ => "int",
        }
    }
}

/// Each stage and class with a type that fits, and a stage and class that fit with wrong types.
fn cases(built_in: Entry) -> Vec<Case> {
    let start = Case {
        built_in,
        stage: STAGES[0],
        class: "Input",
        type_name: "int",
        member: None,
        is_bare: false,
        length: "three",
    };
    let situations =
        STAGES.into_iter().flat_map(|stage| ["Input", "Output"].map(|class| Case { stage, class, ..start }));
    let codes = |case: Case| -> Vec<_> {
        findings(&Question { words: &case.words(), environment: "vulkan1.3" })
            .iter()
            .map(|it| it.code)
            .collect()
    };
    let probe = Case { class: "Output", ..start };
    let fits = |&type_name: &&'static str| !codes(Case { type_name, ..probe }).contains(&"built-in-type");
    let type_name = TYPES.into_iter().find(fits).unwrap();
    let is_at_home =
        |case: &Case| !codes(*case).iter().any(|code| matches!(*code, "built-in-stage" | "built-in-class"));
    let mut cases: Vec<Case> = situations.map(|case| Case { type_name, ..case }).collect();
    let home = cases.iter().copied().find(is_at_home).unwrap_or(cases[0]);
    cases.extend(["matrix", "float2", "bool"].map(|type_name| Case { type_name, ..home }));
    cases.extend([Case { class: "Private", ..home }, Case { is_bare: true, ..home }]);
    let mesh = Case { stage: STAGES[7], class: "Output", type_name: "sized", ..start };
    if codes(mesh).is_empty() {
        let in_block = Case { member: Some(mesh.sized_element()), ..mesh };
        cases.extend(
            [mesh, in_block]
                .into_iter()
                .flat_map(|case| [case, Case { length: "two", ..case }, Case { is_bare: true, ..case }]),
        );
    }
    cases
}

/// The VUIDs of StandaloneSpirv and of the built-ins, by their numbers.
fn published_vuids() -> Option<BTreeMap<u32, String>> {
    let folders = env::split_paths(&env::var_os("PATH")?).collect::<Vec<_>>();
    let text =
        folders.iter().find_map(|it| fs::read(it.join("../share/vulkan/registry/validusage.json")).ok());
    support::is_present("validusage.json", text.is_some()).then_some(())?;
    let text = String::from_utf8(text?).unwrap();
    let is_of_api =
        |vuid: &&str| ["vk", "Vk", "RuntimeSpirv", "PFN", "Std"].iter().any(|it| vuid.starts_with(it));
    let vuids =
        text.split("\"VUID-").skip(1).filter_map(|rest| rest.split('"').next()).filter(|it| !is_of_api(it));
    Some(
        vuids
            .map(|vuid| (vuid.rsplit('-').next().unwrap().parse().unwrap(), format!("VUID-{vuid}")))
            .collect(),
    )
}

#[test]
fn every_vuid_is_a_rule_or_has_a_reason() {
    let Some(published) = published_vuids().filter(|_| support::has_programs(&["spirv-val"])) else { return };
    let cases: Vec<Case> = Kind::BuiltIn.entries().flat_map(cases).collect();
    let mut found: BTreeSet<String> = Rule::all().filter_map(|rule| Some(rule.vuid()?.into())).collect();
    let modules: Vec<_> = cases.iter().map(|case| case.words()).collect();
    let questions: Vec<_> =
        modules.iter().map(|words| Question { words, environment: "vulkan1.3" }).collect();
    let mut tally = Tally::default();
    for ((asked, theirs), case) in questions.iter().zip(Oracle::open().ask(&questions)).zip(&cases) {
        let mut ours = findings(asked);
        found.extend(ours.iter().filter_map(|finding| Some(finding.vuid.as_deref()?.into())));
        ours.retain(Diagnostic::is_error);
        tally.add(asked, &format!("{case:?}"), theirs.as_deref(), &ours);
    }
    tally.print("", &sample_folder("built-ins"));
    found.extend(workgroup_size_vuids());

    let excused: BTreeSet<u32> = NOT_RULES.iter().flat_map(|(_, numbers)| numbers.iter().copied()).collect();
    let wrong = published.iter().filter(|(number, vuid)| found.contains(*vuid) == excused.contains(number));
    let wrong: Vec<_> = wrong.map(|(_, vuid)| vuid).collect();
    assert!(published.len() > 500 && wrong.is_empty(), "both a rule and excused, or neither: {wrong:?}");
    let is_of_built_in =
        |vuid: &&String| Kind::BuiltIn.entry_named(vuid.split('-').nth(1).unwrap()).is_some();
    let invented =
        found.iter().filter(is_of_built_in).filter(|vuid| !published.values().any(|known| known == *vuid));
    assert_eq!(invented.collect::<Vec<_>>(), Vec::<&String>::new());

    assert_eq!(tally.disagreeing_verdicts(), 0);
}

/// This built-in is a constant, and so fits no [`Case`].
fn workgroup_size_vuids() -> impl Iterator<Item = String> {
    [("int3", "%two %two %two"), ("int2", "%two %two")].into_iter().flat_map(|(type_name, sizes)| {
        let words = assemble(format!(
            "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint Vertex %main \"main\"
            OpDecorate %size BuiltIn WorkgroupSize {DECLARATIONS} %size = OpConstantComposite %{type_name} {sizes}
            %main = OpFunction %void None %fn %start = OpLabel %use = OpCopyObject %{type_name} %size OpReturn OpFunctionEnd"
        ));
        let module = Module::from_bytes(bytemuck::cast_slice(&words.unwrap())).unwrap();
        module.validate(&Default::default()).diagnostics.into_iter().filter_map(|it| Some(it.vuid?.into()))
    })
}
