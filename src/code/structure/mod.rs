//! Turns a function's blocks into nested statements.
//!
//! Shaders and kernels go the same way. Each block is given one position, and each branch becomes whatever
//! leads there: nothing, `break`, `continue`, or else `goto`. So any graph comes out right, and merge
//! instructions only make it come out well.

mod blocks;
mod coalesce;
mod layout;
mod nest;

use super::Context;
use super::lift::Lifter;
use super::tree::Body;
use crate::analysis::ControlFlow;
use crate::binary::FunctionIndex;

pub(super) fn function(context: Context, function: FunctionIndex) -> Body {
    let flow = ControlFlow::new(context.module, function);
    let span = context.module.function_table()[function].instructions.clone();
    let head = span.start..flow.blocks.first().map_or(span.end, |entry| entry.instructions.start);

    let mut lifter = Lifter::for_function(context, function);
    let mut statements = lifter.block(context.module.instructions_in(head));
    if context.plan.main().is_some_and(|main| main.function == context.module.function_table()[function].id) {
        statements.append(&mut lifter.initialize_outputs());
    }
    let mut blocks = blocks::lift(context.module, &flow, &mut lifter);
    let Lifter { mut locals, parameters, .. } = lifter;

    let layout = layout::Layout::new(&flow, &blocks);
    coalesce::merge_copies(&flow, &layout, &mut blocks, &mut locals);
    nest::Nester::new(context, &flow, layout, blocks, &mut locals).function(&mut statements);
    Body { locals, parameters, statements }
}
