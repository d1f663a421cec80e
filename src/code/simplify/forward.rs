//! Puts the values of temporaries where they are used, so that expressions nest.
//!
//! A value moves only past what it does not conflict with, as [`Clock`] judges. So the operands of one
//! expression never conflict either, and the order in which a compiler evaluates them does not matter.

use std::mem::{replace, take};

use typed_index_collections::TiVec;

use super::clock::{Clock, Time};
use super::{Usage, assignments, branches, fold};
use crate::code::Context;
use crate::code::tree::{Access, Effect, Expression, Form, LocalIndex, Locals, Statement, StatementKind};
use crate::limits;

/// The value of a temporary whose assignment is in a list that is still being read.
struct Pending {
    value: Expression,
    time: Time,
    is_used: bool,
}

/// Where in its statement an operand stands.
#[derive(Clone, Copy, Default)]
struct Site {
    /// Whether it may be skipped, as the right side of `&&` is.
    is_conditional: bool,
    /// Whether the clock knows all that may be evaluated before it.
    is_recorded: bool,
    /// Whether the statement assigns a `precise` variable.
    is_precise: bool,
}

struct Forwarder<'a> {
    context: Context<'a>,
    locals: &'a Locals,
    usage: Usage,
    clock: Clock<'a>,
    pending: TiVec<LocalIndex, Option<Box<Pending>>>,
    list_start: Time,
    /// What was computed before the innermost loop stays out of it.
    loop_start: Time,
    last_label: Time,
}

pub(super) fn run(context: Context, locals: &Locals, usage: Usage, statements: &mut Vec<Statement>) {
    let (clock, pending) = (Clock::new(context, locals), locals.iter().map(|_| None).collect());
    Forwarder { context, locals, usage, clock, pending, list_start: 0, loop_start: 0, last_label: 0 }
        .list(statements);
}

impl Forwarder<'_> {
    fn list(&mut self, list: &mut Vec<Statement>) {
        let outer_start = replace(&mut self.list_start, self.clock.tick());
        let mut defined = Vec::new();
        for (position, statement) in list.iter_mut().enumerate() {
            self.statement(statement);
            defined.extend(self.hold_back(statement).map(|local| (position, local)));
        }
        let mut is_dropped = vec![false; list.len()];
        for (position, local) in defined.into_iter().rev() {
            is_dropped[position] = !self.put_back(local, &mut list[position]);
        }
        let mut is_dropped = is_dropped.into_iter();
        list.retain(|_| is_dropped.next() == Some(false));
        list.shrink_to_fit();
        self.list_start = outer_start;
    }

    /// Takes the value out of the one assignment of a temporary.
    fn hold_back(&mut self, statement: &mut Statement) -> Option<LocalIndex> {
        let StatementKind::Assign(assignment) = &mut statement.kind else { return None };
        let local = assignment.defined_local().filter(|&local| self.usage.writes[local] == 1)?;
        if !self.locals[local].is_temporary() || assignment.value.mentions(local) {
            return None;
        }
        let pending = Pending { value: assignment.value.take(), time: self.clock.now, is_used: false };
        self.pending[local] = Some(Box::new(pending));
        Some(local)
    }

    /// Returns whether the assignment is still needed. A value that the module computes for nothing is shown.
    fn put_back(&mut self, local: LocalIndex, statement: &mut Statement) -> bool {
        let Some(Pending { value, is_used, .. }) = self.pending[local].take().map(|held| *held) else {
            return false;
        };
        let is_unread = self.usage.reads[local] == 0;
        if is_unread && (is_used || value.is_plain()) {
            self.usage.remove_value(&value);
            return false;
        }
        match &mut statement.kind {
            _ if is_unread && value.effect >= Effect::Reads => {
                statement.kind = StatementKind::Evaluate(value)
            }
            StatementKind::Assign(assignment) => assignment.value = value,
            _ => {}
        }
        true
    }

    fn statement(&mut self, statement: &mut Statement) {
        self.own_expressions(statement);
        if statement.is_expression() {
            return;
        }
        self.clock.fence();
        let outer_loop = self.loop_start;
        match statement.kind {
            StatementKind::Label(_) => self.last_label = self.clock.now,
            StatementKind::Loop(_) => self.loop_start = self.clock.now,
            _ => {}
        }
        statement.lists_mut().into_iter().for_each(|inner| self.list(inner));
        self.loop_start = outer_loop;
        if let Some(mut choice) = branches::take_choice(self.locals, statement) {
            if let StatementKind::Assign(assignment) = &mut choice.kind
                && let Some(local) = assignment.defined_local()
            {
                self.usage.writes[local] -= 1;
                fold::tree(self.context, &mut assignment.value);
            }
            self.clock.tick();
            choice.for_each_expression(&mut |value, access| self.clock.record(value, access));
            *statement = choice;
        }
    }

    fn own_expressions(&mut self, statement: &mut Statement) {
        self.clock.tick();
        let mut site = Site::default();
        if let StatementKind::Assign(assignment) = &statement.kind {
            site.is_precise = assignment.target.as_local().is_some_and(|local| self.locals[local].is_precise);
            // Only a plain assignment to a whole variable does nothing before its value is known.
            if !assignment.target.operands.is_empty() || assignment.operator.is_some() {
                self.record_address(&assignment.target);
                if assignment.operator.is_some() {
                    self.clock.record(&assignment.target, Access::Read);
                }
            }
        }
        match &mut statement.kind {
            StatementKind::Assign(assignment) => {
                self.substitute(&mut assignment.value, site);
                fold::tree(self.context, &mut assignment.value);
                if !assignment.target.operands.is_empty() {
                    // Its indexes may be evaluated before the value or after it.
                    self.clock.record(&assignment.value, Access::Read);
                    self.substitute_in_target(&mut assignment.target, Site { is_recorded: true, ..site });
                    fold::tree(self.context, &mut assignment.target);
                }
                assignments::shorten(assignment);
            }
            // A loop has a test only where nothing is to be put in it.
            StatementKind::Loop(_) => {}
            _ => statement.for_each_expression_mut(&mut |value| {
                self.substitute(value, site);
                fold::tree(self.context, value);
            }),
        }
        statement.for_each_expression(&mut |value, access| self.clock.record(value, access));
    }

    /// Records the reads that find a target, without the target itself.
    fn record_address(&mut self, target: &Expression) {
        for (position, operand) in target.operands.iter().enumerate() {
            if position == 0 && target.is_part() {
                self.record_address(operand);
            } else {
                self.clock.record(operand, Access::Read);
            }
        }
    }

    fn substitute_in_target(&mut self, target: &mut Expression, site: Site) {
        let is_part = target.is_part();
        for (position, operand) in target.operands.iter_mut().enumerate() {
            if position == 0 && is_part {
                self.substitute_in_target(operand, site);
            } else {
                self.substitute(operand, site);
            }
        }
    }

    fn substitute(&mut self, node: &mut Expression, mut site: Site) {
        if let Some(local) = node.as_local() {
            if let Some(value) = self.value_of(local, site) {
                *node = value;
            }
            return;
        }
        let is_sequenced = matches!(node.form, Form::Select)
            || matches!(node.form, Form::Binary(operator) if operator.short_circuits());
        let mut operands = &mut node.operands[..];
        if is_sequenced && let Some((first, rest)) = take(&mut operands).split_first_mut() {
            self.substitute(first, site);
            self.clock.record(first, Access::Read);
            (operands, site.is_conditional) = (rest, true);
        }
        if operands.len() > 1 && !replace(&mut site.is_recorded, true) {
            operands.iter().for_each(|operand| self.clock.record(operand, Access::Read));
        }
        operands.iter_mut().for_each(|operand| self.substitute(operand, site));
    }

    /// What may stand for this read of a temporary.
    fn value_of(&mut self, local: LocalIndex, site: Site) -> Option<Expression> {
        let pending = self.pending[local]
            .as_mut()
            .filter(|pending| pending.time > self.loop_start.max(self.last_label))?;
        let value = &pending.value;
        let is_only_use = self.usage.reads[local] == 1;
        let may_move = match value.is_plain() {
            true => is_only_use || !self.clock.is_shared(value),
            false => {
                is_only_use
                    && pending.time > self.list_start
                    && (site.is_precise || !self.locals[local].is_precise)
                    && value.size() <= limits::EXPRESSION_NODES
                    && !(site.is_conditional && value.total_effect() != Effect::None)
            }
        };
        if !may_move || !self.clock.allows_delay(value, pending.time) {
            return None;
        }
        self.usage.reads[local] = self.usage.reads[local].saturating_sub(1);
        if is_only_use {
            return self.pending[local].take().map(|pending| pending.value);
        }
        pending.is_used = true;
        self.usage.add_value(value);
        Some(value.clone())
    }
}
