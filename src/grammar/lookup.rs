//! The grammar as plain data, for `lookup` and the reference view.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::generated_tables::GENERATORS;
use super::rows::text;
use super::{Capability, Entry, Kind, Quantifier, Version};

/// All that the grammar says about an opcode, an extended instruction or an enumerant.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct EntryDescription {
    pub kind: &'static str,
    pub name: &'static str,
    pub value: u32,
    pub aliases: Vec<&'static str>,
    /// What it does, in one line. Core opcodes and GLSL.std.450 have one.
    pub summary: Option<&'static str>,
    /// An instruction's operands, or an enumerant's parameters.
    pub operands: Vec<OperandDescription>,
    pub has_result: bool,
    pub has_result_type: bool,
    /// Any one of these enables it. For a capability: all that it implies.
    #[cfg_attr(target_family = "wasm", tsify(type = "string[]"))]
    pub capabilities: Vec<Capability>,
    /// Any one of these provides it.
    pub extensions: Vec<&'static str>,
    /// The first version that has it in its core.
    #[cfg_attr(target_family = "wasm", tsify(type = "string | null"))]
    pub first_version: Option<Version>,
    #[cfg_attr(target_family = "wasm", tsify(type = "string | null"))]
    pub last_version: Option<Version>,
}

/// An operand or parameter as the grammar lists it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct OperandDescription {
    pub name: &'static str,
    pub kind: &'static str,
    pub quantifier: Quantifier,
}

impl EntryDescription {
    /// An extension has a name and nothing else.
    pub fn of_extension(name: &'static str) -> Self {
        Self { name, kind: "Extension", ..Default::default() }
    }
}

impl From<Entry> for EntryDescription {
    fn from(entry: Entry) -> Self {
        let kind = entry.kind();
        // An extended instruction gets its result and result type from `OpExtInst`.
        let has = |wanted| kind.is_extended_set() || entry.operands().iter().any(|spec| spec.kind == wanted);
        let operands = entry.operands().iter().map(|spec| OperandDescription {
            name: spec.name(),
            kind: spec.kind.name(),
            quantifier: spec.quantifier,
        });
        Self {
            kind: kind.name(),
            name: entry.name(),
            value: entry.value(),
            aliases: entry.aliases().collect(),
            summary: summary(entry),
            operands: operands.collect(),
            has_result: has(Kind::IdResult),
            has_result_type: has(Kind::IdResultType),
            capabilities: entry.capabilities().collect(),
            extensions: entry.extensions().collect(),
            first_version: entry.first_version(),
            last_version: entry.last_version(),
        }
    }
}

fn summary(entry: Entry) -> Option<&'static str> {
    static SUMMARIES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        include_str!("summaries.txt").lines().filter_map(|line| line.split_once(' ')).collect()
    });
    SUMMARIES.get(entry.name()).copied().filter(|_| matches!(entry.kind(), Kind::Op | Kind::GlslStd450))
}

/// The vendor and tool that Khronos registered under this number.
pub(crate) fn generator_name(tool: u16) -> Option<&'static str> {
    GENERATORS.get(usize::from(tool)).map(|&name| text(name))
}

#[test]
fn every_core_opcode_and_glsl_instruction_has_a_summary() {
    let core = Kind::Op.entries().filter(|entry| entry.first_version().is_some());
    let lacking: Vec<_> =
        core.chain(Kind::GlslStd450.entries()).filter(|&it| summary(it).is_none()).collect();
    assert_eq!(lacking, []);
}
