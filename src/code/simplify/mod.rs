//! Rewrites a function until it reads as a person would write it.

mod arguments;
mod assignments;
mod branches;
mod clock;
mod copies;
pub(super) mod fold;
mod forward;
mod gotos;
mod loops;
mod matrices;
mod scopes;

use typed_index_collections::TiVec;

use super::Context;
use super::tree::{Access, Body, Expression, LocalIndex, Locals, Statement};

/// Each rewrite makes room for others. Real functions are done after so many rounds.
const ROUNDS: usize = 4;

pub(super) fn function(context: Context, body: &mut Body) {
    let Body { locals, statements, .. } = body;
    let mut is_settled = false;
    for round in 0..ROUNDS {
        let is_last = round + 1 == ROUNDS;
        if is_settled && !(is_last && branches::has_long_steps(statements)) {
            continue;
        }
        gotos::remove(statements);
        Statement::rewrite_lists(statements, &mut |list| {
            assignments::merge_parts(context, locals, list);
            // By then it is known which steps of loops fit in the head of a `for`.
            branches::tidy(list, is_last);
        });
        let (mut usage, mut is_changed) = (Usage::of(locals, statements), false);
        Statement::rewrite_lists(statements, &mut |list| {
            is_changed |= copies::build_in_place(context.module, locals, &usage, list)
        });
        if is_changed {
            usage = Usage::of(locals, statements);
        }
        Statement::rewrite_lists(statements, &mut |list| arguments::pass_directly(locals, &mut usage, list));
        is_settled = !forward::run(context, locals, usage, statements) && round > 0;
    }
    gotos::remove(statements);
    Statement::rewrite_lists(statements, &mut |list| branches::tidy(list, false));
    Statement::rewrite_lists(statements, &mut |list| loops::shape(locals, list));
    branches::drop_last_return(statements);
    scopes::declare(body);
}

/// How often each variable is read and written. A rewrite may leave a count too high, but never too low.
struct Usage {
    reads: TiVec<LocalIndex, u32>,
    writes: TiVec<LocalIndex, u32>,
}

impl Usage {
    fn of(locals: &Locals, statements: &[Statement]) -> Self {
        let mut usage = Self { reads: vec![0; locals.len()].into(), writes: vec![0; locals.len()].into() };
        Statement::walk(statements, &mut |statement| {
            statement.for_each_expression(&mut |value, access| usage.add(value, access))
        });
        usage
    }

    fn add_value(&mut self, value: &Expression) {
        self.add(value, Access::Read);
    }

    fn add(&mut self, value: &Expression, access: Access) {
        value.for_each_access(access, &mut |node, access| {
            if let Some(local) = node.as_local() {
                self.reads[local] += u32::from(access != Access::Write);
                self.writes[local] += u32::from(access != Access::Read);
            }
        });
    }

    /// Takes back the reads of a value that is dropped.
    fn remove_value(&mut self, value: &Expression) {
        value.for_each_local(&mut |local| self.reads[local] = self.reads[local].saturating_sub(1));
    }
}
