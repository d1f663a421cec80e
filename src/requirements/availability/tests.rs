//! Holds the reference's Vulkan row against Requirements and the validator, on a module for each entry.

use super::*;
use crate::grammar::Op;
use crate::module::Module;
use crate::{ValidateOptions, assemble};

/// A line that uses an entry, whose name replaces `$`. It goes before or after the types.
const USES: [(Kind, &str, &str); 9] = [
    (Kind::Capability, "", ""),
    (Kind::ExecutionModel, "OpEntryPoint $ %main \"other\"", ""),
    (Kind::ExecutionMode, "OpExecutionMode %main $", ""),
    (Kind::Decoration, "OpDecorate %input $", ""),
    (Kind::BuiltIn, "OpDecorate %input BuiltIn $", ""),
    (Kind::StorageClass, "", "%p = OpTypePointer $ %float\n%v = OpVariable %p $"),
    (Kind::Dim, "", "%image = OpTypeImage %float $ 0 0 0 1 Unknown"),
    (Kind::ImageFormat, "", "%image = OpTypeImage %float 2D 0 0 0 1 $"),
    (Kind::Op, "", ""),
];

/// Vulkan has both, but not the first in a vertex stage, nor a float in the second.
const REFUSED_IN_THIS_MODULE: [&str; 2] = ["InstanceId", "UniformConstant"];

fn declarations(entry: Entry) -> String {
    let is_vulkan = |it: &Capability| vulkan_needs(it.entry().unwrap(), None) != [[]];
    let capability = match entry.kind() {
        Kind::Capability => Some(entry),
        _ => entry.capabilities().find(is_vulkan).or(entry.capabilities().next()).and_then(Capability::entry),
    };
    let extension = |it: Entry| {
        let name =
            it.extensions().find(|name| !extension_enablers(name).is_empty()).or(it.extensions().next())?;
        it.first_version().is_none().then(|| format!("OpExtension \"{name}\"\n"))
    };
    let mut text = capability.map(|it| format!("OpCapability {}\n", it.name())).unwrap_or_default();
    text.extend([Some(entry), capability].into_iter().flatten().filter_map(extension));
    text
}

/// The operands of the entry are raw words: what they are does not matter to its availability.
fn module_with(entry: Entry, before_types: &str, after_types: &str) -> Module {
    let capability = entry.capabilities().filter_map(|it| it.entry()?.first_version()).min();
    let version = entry.first_version().max(capability).unwrap_or(Version::FIRST);
    let count = entry.operands().len();
    let [before_types, after_types] = [before_types, after_types].map(|line| match count {
        0 => line.replace('$', entry.name()),
        _ => line.replace('$', &format!("!{}{}", entry.value(), " !1".repeat(count))),
    });
    let text = format!(
        "; SPIR-V\n; Version: {version}\nOpCapability Shader\n{}OpMemoryModel Logical GLSL450
         OpEntryPoint Vertex %main \"main\" %input\n{before_types}
         %void = OpTypeVoid\n%float = OpTypeFloat 32\n%pointer = OpTypePointer Input %float
         %input = OpVariable %pointer Input\n{after_types}
         %signature = OpTypeFunction %void\n%main = OpFunction %void None %signature\n%entry = OpLabel
         OpReturn\nOpFunctionEnd",
        declarations(entry)
    );
    let mut words = assemble(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    if entry.kind() == Kind::Op && ![Op::Capability, Op::Extension].contains(&Op(entry.value())) {
        words.push(1 << 16 | entry.value());
    }
    Module::from_bytes(bytemuck::cast_slice(&words)).unwrap()
}

fn disagreement(entry: Entry, module: &Module) -> Option<String> {
    let row = vulkan_needs(entry, None);
    let options = ValidateOptions { environment: "vulkan1.4".parse().ok(), ..Default::default() };
    let is_refusal = |code: &str| {
        ["foreign-", "environment-", "vulkan-storage-class"].iter().any(|it| code.starts_with(it))
    };
    let refusal = module.validate(&options).diagnostics.into_iter().find(|found| is_refusal(found.code));
    let vulkan = module.cached_requirements().vulkan.as_ref();
    match (row == [[]], vulkan, refusal) {
        (true, Some(_), None) => Some("only the reference refuses it".into()),
        (true, ..) => None,
        (false, None, _) => Some("Requirements refuses it".into()),
        (false, _, Some(refusal)) => Some(refusal.message),
        (false, Some(vulkan), None) => {
            let is_asked = |list: &&Vec<Alternative>| {
                vulkan.needs.iter().flat_map(|need| &need.any_of).any(|it| list.contains(it))
                    || list.iter().any(|it| {
                        it.structure.is_none() && it.version.is_some_and(|v| v <= vulkan.minimum_version)
                    })
            };
            match (row.iter().find(|list| !is_asked(list)), vulkan.needs.first()) {
                (Some(list), _) => Some(format!("Requirements does not ask for {:?}", list[0])),
                (_, Some(need)) if row.is_empty() => Some(format!("it needs {}", need.reason)),
                _ => None,
            }
        }
    }
}

#[test]
fn every_entry_agrees_with_requirements_and_the_validator() {
    let mut failures = Vec::new();
    for (kind, before_types, after_types) in USES {
        for entry in kind.entries().filter(|entry| !REFUSED_IN_THIS_MODULE.contains(&entry.name())) {
            let found = disagreement(entry, &module_with(entry, before_types, after_types));
            failures.extend(found.map(|why| format!("{} {}: {why}", kind.name(), entry.name())));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_row_names_the_version_the_extension_or_the_feature() {
    let first_names = |kind: Kind, name| {
        let needs = vulkan_needs(kind.entry_named(name).unwrap(), None);
        let names = needs[0].iter().map(|it| {
            it.feature.or(it.extension).map_or_else(|| it.version.unwrap().to_string(), String::from)
        });
        names.collect::<Vec<_>>().join(" ")
    };
    assert!(first_names(Kind::Op, "OpTerminateInvocation").starts_with("shaderTerminateInvocation"));
    assert_eq!(first_names(Kind::Op, "OpDecorateId"), "1.1 VK_GOOGLE_hlsl_functionality1");
    assert!(
        first_names(Kind::StorageClass, "StorageBuffer")
            .starts_with("1.1 VK_KHR_storage_buffer_storage_class")
    );
    assert_eq!(first_names(Kind::Decoration, "NoSignedWrap"), "1.2 VK_KHR_spirv_1_4");
    assert_eq!(first_names(Kind::BuiltIn, "VertexId"), "");
    assert_eq!(first_names(Kind::ExecutionMode, "OriginLowerLeft"), "");
}
