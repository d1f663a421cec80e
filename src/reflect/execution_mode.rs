//! The execution modes of entry points.

use serde::Serialize;

use super::Reflector;
use crate::binary::views;
use crate::binary::{FunctionId, Instruction, OperandValue, TypeId};
use crate::collections::sort_by_key;
use crate::grammar::ExecutionMode;
use crate::module::Globals;
use crate::module::Module;

/// An execution mode of an entry point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DeclaredMode {
    /// Which mode it is.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub mode: ExecutionMode,
    /// Its operands. The id of a constant stands as its value, that of a type as its name.
    pub operands: Vec<String>,
    /// The index of the instruction that declares it.
    pub instruction: u32,
}

impl DeclaredMode {
    /// Its first operand, if that is a count or a width. Otherwise 0.
    pub(crate) fn number(&self) -> u32 {
        self.operands.first().and_then(|first| first.parse().ok()).unwrap_or(0)
    }
}

/// The instructions that declare modes, by their function.
pub(super) struct ModeInstructions<'m>(Vec<(FunctionId, Instruction<'m>)>);

impl<'m> ModeInstructions<'m> {
    pub fn new(module: &'m Module) -> Self {
        let of_function =
            |found: Instruction<'m>| Some((found.view::<views::ExecutionMode>()?.function, found));
        let mut modes: Vec<_> = module.globals(Globals::Settings).filter_map(of_function).collect();
        sort_by_key(&mut modes, |(function, _)| function.0.0.into());
        Self(modes)
    }

    pub fn of(&self, function: FunctionId) -> &[(FunctionId, Instruction<'m>)] {
        let rest = &self.0[self.0.partition_point(|mode| mode.0 < function)..];
        &rest[..rest.partition_point(|mode| mode.0 == function)]
    }
}

impl Reflector<'_> {
    pub(super) fn declared_mode(&self, instruction: Instruction) -> Option<DeclaredMode> {
        let module = self.module;
        let text = |value| match value {
            OperandValue::Integer(number) => Some(number.to_string()),
            OperandValue::Enumerant(kind, value) => Some(kind.value_name(value).into()),
            OperandValue::Id(id) => Some(match module.constant(id) {
                Some(constant) => module.value_text(&constant.value),
                None => module.type_name(TypeId(id)),
            }),
            _ => None,
        };
        let operands =
            module.operands(instruction).skip(2).map_while(|operand| text(operand.value)).collect();
        Some(DeclaredMode {
            mode: instruction.view::<views::ExecutionMode>()?.mode,
            operands,
            instruction: instruction.index(),
        })
    }
}
