//! The generated tables, against known facts.

use std::fs;

use spirv_inspector::grammar::{Capability, Decoration, Kind, Op, Quantifier, StorageClass, Version};

use crate::support::shared;

#[test]
fn every_known_name_resolves_by_name_and_by_value() {
    let Some(path) = shared("known-names.tsv") else { return };
    let table = fs::read_to_string(path).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 848);
    for row in rows {
        let (kind, value) = (Kind::by_name(row[0]).unwrap(), row[2].parse().unwrap());
        let entry = kind.entry_named(row[1]).unwrap_or_else(|| panic!("{row:?}"));
        assert_eq!((entry.value(), kind.by_value(value)), (value, Some(entry)), "{row:?}");
    }
}

#[test]
fn an_opcode_has_its_aliases_operands_and_availability() {
    let entry = Op::DecorateString.entry().unwrap();
    assert_eq!(entry.aliases().collect::<Vec<_>>(), ["OpDecorateStringGOOGLE"]);
    assert_eq!(entry.first_version(), Some(Version::new(1, 4)));
    assert!(entry.extensions().any(|name| name == "SPV_GOOGLE_hlsl_functionality1"));

    let call = Op::FunctionCall.entry().unwrap().operands();
    assert_eq!(
        call.iter().map(|spec| spec.name()).collect::<Vec<_>>(),
        ["Result Type", "Result", "Function", "Argument"]
    );
    assert_eq!(call[3].quantifier, Quantifier::Any);
}

#[test]
fn an_enumerant_has_its_capabilities_and_versions() {
    let buffer_block = Decoration::BufferBlock.entry().unwrap();
    assert_eq!(buffer_block.last_version(), Some(Version::new(1, 3)));
    assert_eq!(buffer_block.capabilities().collect::<Vec<_>>(), [Capability::Shader]);
    assert_eq!(Capability::RayQueryKHR.entry().unwrap().first_version(), None);
    assert_eq!([StorageClass::Uniform.to_string(), StorageClass(64_000).to_string()], ["Uniform", "64000"]);
}

#[test]
fn only_versioned_sets_match_by_prefix() {
    assert_eq!(Kind::by_name("NonSemantic.Shader.DebugInfo.102"), Some(Kind::ShaderDebugInfo));
    assert_eq!(Kind::by_name("GLSL.std.450.1"), None);
}
