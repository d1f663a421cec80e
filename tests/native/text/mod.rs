//! Tests of the assembler.

mod errors;
mod round_trip;
mod syntax;

use spirv_inspector::{Instruction, Module, OperandValue};

/// A module's instructions with other ids.
pub fn renumbered(module: &Module, new_id: impl Fn(u32) -> u32) -> Vec<Vec<u32>> {
    let rewrite = |instruction: Instruction| {
        let operands = module.operands(instruction).flat_map(|operand| match operand.value {
            OperandValue::Result(id) | OperandValue::Id(id) => vec![new_id(id.0)],
            _ => operand.words.to_vec(),
        });
        crate::support::instruction(instruction.opcode(), &operands.collect::<Vec<_>>())
    };
    module.instructions().map(rewrite).collect()
}
