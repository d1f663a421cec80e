//! What the listing spells out behind an instruction.

use super::Speller;
use super::member_path::member_path;
use super::spelling::visible;
use crate::binary::{Instruction, Operand, OperandValue};
use crate::grammar::Kind;
use crate::module::Module;

/// The member that its indexes lead to, what its constants mean, and its comment from assembly.
pub(super) fn notes(speller: &Speller, instruction: Instruction) -> Vec<String> {
    let module = speller.module;
    let mut notes = Vec::from_iter(member_path(speller, instruction));
    for operand in module.operands(instruction) {
        if let Some((spec, value)) = operand.spec.zip(enumerant_in_constant(module, &operand)) {
            notes.push(format!("{}: {value}", spec.name().to_ascii_lowercase()));
        }
    }
    notes.extend(module.written.comments_behind(instruction.index()).map(|comment| visible(&comment.text)));
    notes
}

/// Scopes, memory semantics and ray flags are passed as the ids of constants.
pub(super) fn enumerant_in_constant(module: &Module, operand: &Operand) -> Option<String> {
    let (OperandValue::Id(id), Some(spec)) = (operand.value, operand.spec) else { return None };
    let kind = match spec.kind {
        Kind::IdScope => Kind::Scope,
        Kind::IdMemorySemantics => Kind::MemorySemantics,
        _ if matches!(spec.name(), "Ray Flags" | "RayFlags") => Kind::RayFlags,
        _ => return None,
    };
    Some(kind.value_name(module.constant_u32(id)?).into())
}
