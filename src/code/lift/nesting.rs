//! Nests the plainest temporaries as their statements are made.
//!
//! `simplify` would do the same, but only after holding a statement for each instruction. A long function
//! then takes several times the memory, and the time.

use super::{Binding, Lifter};
use crate::binary::Id;
use crate::code::context::{STATEMENT_WIDTH, UNNAMED_WIDTH};
use crate::code::tree::{Effect, Expression, Form, LocalIndex, Statement, StatementKind};

/// One of the last statements so far. It has no effect, and assigns a variable that one instruction reads.
pub(super) struct Nestable {
    local: LocalIndex,
    width: usize,
}

fn only_reads(whole: &Expression) -> bool {
    !whole.any(&|node| node.effect != Effect::None || matches!(node.form, Form::Reference | Form::AddressOf))
}

impl Lifter<'_> {
    /// Follows an instruction that has made `count` statements. `fresh` is a variable that they define.
    pub(super) fn nest(&mut self, count: usize, fresh: Option<LocalIndex>) {
        if count == 0 {
            return;
        }
        let width = if count == 1 { self.take_operands() } else { None };
        match width.zip(fresh.filter(|&local| self.may_nest(local))) {
            Some((width, local)) => self.nestables.push(Nestable { local, width }),
            None => self.nestables.clear(),
        }
    }

    fn may_nest(&self, local: LocalIndex) -> bool {
        let found = &self.locals[local];
        found.is_temporary()
            && !found.is_precise
            && found.value_type.scalar().is_some()
            && found.id.is_some_and(|id| self.user_count(id) == 1)
    }

    fn user_count(&self, id: Id) -> u32 {
        self.use_counts.of(self.context.module, id).instructions
    }

    /// Moves the values of the statements before the last into it. Returns the width of its value, unless
    /// nothing can be moved past it.
    fn take_operands(&mut self) -> Option<usize> {
        let (context, last) = (self.context, self.statements.last()?.as_assignment()?);
        if !only_reads(&last.value) || !only_reads(&last.target) {
            return None;
        }
        let is_read_once = |local| {
            let mut reads = 0;
            for side in [&last.target, &last.value] {
                side.for_each_local(&mut |found| reads += usize::from(found == local));
            }
            reads == 1
        };
        let count = self.nestables.iter().rev().take_while(|it| is_read_once(it.local)).count();
        let first = self.nestables.len() - count;
        let added: usize =
            self.nestables[first..].iter().map(|it| it.width.saturating_sub(UNNAMED_WIDTH)).sum();
        let width = context.width(&self.locals, &last.value) + added;
        if width + context.width(&self.locals, &last.target) > STATEMENT_WIDTH {
            return None;
        }
        let mut last = self.statements.pop()?;
        let kept = self.statements.len() - count;
        let (taken, values) = (&self.nestables[first..], &mut self.statements[kept..]);
        last.for_each_expression_mut(&mut |side| {
            side.rewrite(&mut |node| {
                let position =
                    node.as_local().and_then(|local| taken.iter().position(|it| it.local == local));
                if let Some(Statement { kind: StatementKind::Assign(source), .. }) =
                    position.map(|at| &mut values[at])
                {
                    *node = source.value.take();
                }
            });
        });
        self.statements.truncate(kept);
        self.statements.push(last);
        for Nestable { local, .. } in self.nestables.drain(first..) {
            self.locals[local].id.and_then(|id| self.bindings.remove(id));
            self.spare_locals.push(local);
        }
        Some(width)
    }

    /// Lets the uses of `id` repeat an expression.
    pub(super) fn bind(&mut self, id: Id, binding: Binding) {
        // What it reads is then read more than once.
        if self.user_count(id) > 1 && !self.nestables.is_empty() {
            let (Binding::Value(whole) | Binding::Target(whole)) = &binding;
            if whole.any(&|node| node.as_local().is_some()) {
                self.nestables.clear();
            }
        }
        self.bindings.insert(id, binding);
    }
}
