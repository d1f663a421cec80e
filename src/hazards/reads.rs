//! `uninitialized-read`: a load of a local variable that no store reaches.

use super::users;
use crate::binary::{Id, Instruction, views};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::rules::hazards::UNINITIALIZED_READ;
use crate::grammar::{Op, StorageClass};
use crate::module::Module;

/// Whether anything makes use of what a load gives. Compilers also load what they are about to overwrite.
pub(super) fn is_used(module: &Module, load: Instruction) -> bool {
    users(module, load).any(|user| !replaces_part(module, user, load) && !fills_payload(module, user))
}

/// A store to part of a vector may load all of it, replace that part, and store it back.
fn replaces_part(module: &Module, user: Instruction, load: Instruction) -> bool {
    let replaced = match (user.view(), user.view()) {
        (Some(views::CompositeInsert { composite, .. }), _) => composite,
        (_, Some(views::VectorShuffle { first, second, .. })) if first != second => first,
        _ => return false,
    };
    let stores_back = |next: Instruction| match (next.view(), load.view()) {
        (Some(views::Store { pointer, .. }), Some(views::Load { pointer: loaded, .. })) => {
            module.pointer_root(pointer) == module.pointer_root(loaded)
        }
        _ => next.opcode() == Op::CompositeInsert,
    };
    Some(replaced) == load.result_id() && users(module, user).next().is_some_and(stores_back)
}

/// HLSL copies a payload in and out, also where it is there only for another shader to fill.
fn fills_payload(module: &Module, user: Instruction) -> bool {
    let is_copy = matches!(user.opcode(), Op::CompositeConstruct | Op::CopyLogical);
    let store = if is_copy { users(module, user).next() } else { Some(user) };
    let class = store
        .and_then(Instruction::view)
        .and_then(|views::Store { pointer, .. }| module.storage_class(pointer));
    matches!(class, Some(StorageClass::RayPayloadKHR | StorageClass::CallableDataKHR))
}

pub(super) fn diagnostic(module: &Module, load: Instruction, variable: Id) -> Diagnostic {
    let is_whole = load.view().is_some_and(|views::Load { pointer, .. }| pointer == variable);
    let (part, called) = (if is_whole { "" } else { "this part of " }, module.spell_id(variable));
    let problem = format!("No store to {part}{called} can come before this read");
    let diagnostic = Diagnostic::new(
        &UNINITIALIZED_READ,
        format!("{problem}, so its value is undefined. Give it a value first"),
    );
    match module.definition(variable) {
        Some(declaration) => {
            diagnostic.related(declaration, format!("{called} is declared here, with no initializer"))
        }
        None => diagnostic,
    }
}
