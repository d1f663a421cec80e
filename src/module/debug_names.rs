//! The names that debug information gives, which stand in where `OpName` is stripped.

use std::borrow::Cow;

use super::debug_info::DebugInstruction;
use super::{IdMap, Module, Type};
use crate::binary::{Id, TypeId};
use crate::grammar::{Op, ShaderDebugInfo};

/// How many arrays, pointers, qualifiers and typedefs may wrap a struct. They can form a cycle.
const WRAPPER_DEPTH: usize = 32;
/// How many methods are looked past for a struct's members. Any number of structs can share one list.
const METHODS: usize = 256;

#[derive(Debug, Default)]
pub(super) struct DebugNames {
    /// For a variable, value, function or struct, the id of the debug instruction that describes it.
    descriptions: IdMap,
    /// For a struct, its index in `members`.
    member_lists: IdMap,
    /// The `DebugTypeMember` of each member.
    members: Vec<Vec<Id>>,
}

impl DebugNames {
    fn new(module: &Module) -> Self {
        let mut names = Self::default();
        if !module.imports_debug_set() {
            return names;
        }
        for debug in module.instructions().filter_map(|instruction| module.debug_instruction(instruction)) {
            let Some((id, description)) = described(module, debug) else { continue };
            if names.describe(id, description)
                && let Some(pair) = module.type_of(id).zip(description.follow("Type"))
            {
                names.match_types(module, pair);
            }
        }
        names
    }

    /// Returns false if `id` has a description already: the first one holds.
    fn describe(&mut self, id: Id, description: DebugInstruction) -> bool {
        let new = description.instruction.result_id().filter(|_| self.descriptions.get(id).is_none());
        new.is_some_and(|description| self.descriptions.insert(id, description.0).is_none())
    }

    /// Nothing links a debug type to the type that it describes, so the two types of one variable
    /// are walked side by side.
    fn match_types<'m>(&mut self, module: &'m Module, pair: (TypeId, DebugInstruction<'m>)) {
        let mut pending = vec![pair];
        while let Some((type_id, debug_type)) = pending.pop() {
            let Some((id, composite)) = inner_struct(module, type_id).zip(inner_composite(debug_type)) else {
                continue;
            };
            let Some(Type::Struct { members: types }) = module.get_type(id) else { continue };
            if !self.describe(id.into(), composite) {
                continue;
            }
            // The list may hold methods too, and the compiler may have added padding or base classes.
            let listed = composite.words_from("Members").iter().take(types.iter().len() + METHODS);
            let listed = listed.filter_map(|&member| module.debug_definition(Id(member)));
            let members: Vec<_> =
                listed.filter(|found| found.kind == ShaderDebugInfo::DebugTypeMember).collect();
            if members.len() == types.iter().len() {
                self.member_lists.insert(id.into(), self.members.len() as u32);
                self.members
                    .push(members.iter().filter_map(|member| member.instruction.result_id()).collect());
                pending.extend(
                    types.iter().zip(members).filter_map(|(id, member)| Some((id, member.follow("Type")?))),
                );
            }
        }
    }
}

/// The id that `debug` ties to a description, and that description.
fn described<'m>(module: &Module, debug: DebugInstruction<'m>) -> Option<(Id, DebugInstruction<'m>)> {
    let (id, description) = match debug.kind {
        ShaderDebugInfo::DebugGlobalVariable => (debug.id("Variable")?, debug),
        ShaderDebugInfo::DebugFunction => (debug.id("Function")?, debug),
        ShaderDebugInfo::DebugFunctionDefinition => (debug.id("Definition")?, debug.follow("Function")?),
        ShaderDebugInfo::DebugDeclare => (debug.id("Variable")?, debug.follow("Local Variable")?),
        ShaderDebugInfo::DebugValue if is_whole_value(debug) => {
            (debug.id("Value")?, debug.follow("Local Variable")?)
        }
        _ => return None,
    };
    // A plain constant is shared by all that have its value, so no one name is right for it.
    let definition = module.definition(id)?;
    let is_nameable = match definition.opcode() {
        Op::Variable | Op::UntypedVariableKHR => true,
        Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => true,
        _ => module.function_holding(definition.index()).is_some(),
    };
    is_nameable.then_some((id, description))
}

/// Whether a `DebugValue` gives all of a variable as it is, not a part or something computed from it.
fn is_whole_value(value: DebugInstruction) -> bool {
    value.words_from("Indexes").is_empty()
        && value.follow("Expression").is_some_and(|expression| expression.operand_words().is_empty())
}

fn inner_struct(module: &Module, mut id: TypeId) -> Option<TypeId> {
    for _ in 0..WRAPPER_DEPTH {
        id = match module.get_type(id)? {
            Type::Struct { .. } => return Some(id),
            Type::Pointer { pointee, .. } => pointee?,
            _ => module.element_type(id, 0)?,
        };
    }
    None
}

fn inner_composite(debug_type: DebugInstruction) -> Option<DebugInstruction> {
    let wrapped = std::iter::successors(Some(debug_type), |outer| outer.follow("Base Type"));
    wrapped.take(WRAPPER_DEPTH).find(|inner| inner.kind == ShaderDebugInfo::DebugTypeComposite)
}

impl Module {
    /// The debug instruction that describes a variable, value, function or struct.
    pub(crate) fn debug_description(&self, id: Id) -> Option<DebugInstruction<'_>> {
        self.debug_definition(Id(self.debug_names().descriptions.get(id)?))
    }

    pub(super) fn debug_name(&self, id: Id) -> Option<Cow<'_, str>> {
        self.debug_description(id)?.name()
    }

    pub(super) fn debug_member_name(&self, id: TypeId, member: u32) -> Option<Cow<'_, str>> {
        let names = self.debug_names();
        let members = &names.members[names.member_lists.get(id.into())? as usize];
        self.debug_definition(*members.get(member as usize)?)?.name()
    }

    fn debug_names(&self) -> &DebugNames {
        self.debug_names.get_or_init(|| DebugNames::new(self))
    }
}
