//! Puts the values of temporaries where they are used, so that expressions nest.
//!
//! A value moves only past what it does not conflict with, as [`Clock`] judges. So the operands of one
//! expression never conflict either, and the order in which a compiler evaluates them does not matter.

use std::mem::{replace, take};

use typed_index_collections::TiVec;

use super::clock::{Clock, Time};
use super::{Usage, assignments, branches, fold};
use crate::code::Context;
use crate::code::context::{STATEMENT_WIDTH, UNNAMED_WIDTH};
use crate::code::plan::Memory;
use crate::code::tree::{Access, Effect, Expression, Form, LocalIndex, Locals, Statement, StatementKind};
use crate::limits;
use crate::module::Type;

/// About how many characters a value may have to be put into a statement of any width.
const SHORT_WIDTH: usize = 40;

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
    /// Whether it is a column of a matrix, which often folds to something far shorter.
    is_column: bool,
}

struct Forwarder<'a> {
    context: Context<'a>,
    locals: &'a Locals,
    usage: Usage,
    clock: Clock<'a>,
    pending: TiVec<LocalIndex, Option<Box<Pending>>>,
    pending_count: usize,
    list_start: Time,
    /// What was computed before the innermost loop stays out of it.
    loop_start: Time,
    last_label: Time,
    /// Of the statement at hand, so far.
    width: usize,
    has_moved: bool,
}

/// Returns whether any value has moved.
pub(super) fn run(context: Context, locals: &Locals, usage: Usage, statements: &mut Vec<Statement>) -> bool {
    let mut forwarder = Forwarder {
        context,
        locals,
        usage,
        clock: Clock::new(context, locals),
        pending: locals.iter().map(|_| None).collect(),
        pending_count: 0,
        list_start: 0,
        loop_start: 0,
        last_label: 0,
        width: 0,
        has_moved: false,
    };
    forwarder.list(statements);
    forwarder.has_moved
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
        self.pending_count += 1;
        Some(local)
    }

    /// Returns whether the assignment is still needed. A value that the module computes for nothing is shown.
    fn put_back(&mut self, local: LocalIndex, statement: &mut Statement) -> bool {
        let Some(Pending { value, is_used, .. }) = self.pending[local].take().map(|held| *held) else {
            return false;
        };
        self.pending_count -= 1;
        let is_unread = self.usage.reads[local] == 0;
        let is_address = self.context.is_pointer(value.value_type) && value.total_effect() == Effect::None;
        if is_unread && (is_used || value.is_plain() || is_address) {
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
            (*statement, self.has_moved) = (choice, true);
        }
    }

    fn own_expressions(&mut self, statement: &mut Statement) {
        self.clock.tick();
        let mut reads_pending = false;
        if self.pending_count > 0 {
            statement.for_each_expression(&mut |value, _| {
                value.for_each_local(&mut |local| reads_pending |= self.pending[local].is_some());
            });
        }
        if reads_pending {
            self.substitute_in_statement(statement);
        } else if !matches!(statement.kind, StatementKind::Loop(_)) {
            statement.for_each_expression_mut(&mut |value| fold::tree(self.context, value));
        }
        if let StatementKind::Assign(assignment) = &mut statement.kind {
            assignments::shorten(assignment);
        }
        // Only a value from before this statement can be moved past it.
        if self.pending_count > 0 {
            statement.for_each_expression(&mut |value, access| self.clock.record(value, access));
        }
    }

    fn substitute_in_statement(&mut self, statement: &mut Statement) {
        self.width = 0;
        statement.for_each_expression(&mut |value, _| self.width += self.context.width(self.locals, value));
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
            }
            // A loop has a test only where nothing is to be put in it.
            StatementKind::Loop(_) => {}
            _ => statement.for_each_expression_mut(&mut |value| {
                self.substitute(value, site);
                fold::tree(self.context, value);
            }),
        }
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
        site.is_column = node.form == Form::Construct
            && matches!(node.value_type.declaration(self.context.module), Some(Type::Matrix { .. }));
        let mut operands = &mut node.operands[..];
        if is_sequenced && let Some((first, rest)) = take(&mut operands).split_first_mut() {
            self.substitute(first, site);
            self.clock.record(first, Access::Read);
            (operands, site.is_conditional) = (rest, true);
        }
        // An operand's own effect comes after what is put into it, but that of another may come before.
        let mut lead = None;
        if operands.len() > 1 && !site.is_recorded {
            lead = operands.iter().position(|operand| operand.total_effect() != Effect::None);
            let others = operands.iter().enumerate().filter(|&(position, _)| Some(position) != lead);
            others.for_each(|(_, operand)| self.clock.record(operand, Access::Read));
            if let Some(lead) = lead {
                self.substitute(&mut operands[lead], site);
                self.clock.record(&operands[lead], Access::Read);
            }
            site.is_recorded = true;
        }
        let others = operands.iter_mut().enumerate().filter(|&(position, _)| Some(position) != lead);
        others.for_each(|(_, operand)| self.substitute(operand, site));
    }

    /// What may stand for this read of a temporary.
    fn value_of(&mut self, local: LocalIndex, site: Site) -> Option<Expression> {
        let Pending { value, time, .. } = &**self.pending[local].as_ref()?;
        let (is_only_use, width) = (self.usage.reads[local] == 1, self.context.width(self.locals, value));
        let may_move = if value.is_plain() {
            let is_in_reach = *time > self.loop_start.max(self.last_label) || self.never_changes(value);
            is_in_reach && (is_only_use || !self.clock.is_shared(value))
        } else {
            let fits = self.width + width <= STATEMENT_WIDTH
                || width.min(2 * self.width) <= SHORT_WIDTH
                || site.is_column;
            is_only_use
                && fits
                && *time > self.list_start.max(self.last_label)
                && (site.is_precise || !self.locals[local].is_precise)
                && value.size() <= limits::EXPRESSION_NODES
                && !(site.is_conditional && value.total_effect() != Effect::None)
        };
        if !may_move || !self.clock.allows_delay(value, *time) {
            return None;
        }
        self.has_moved = true;
        self.width += width.saturating_sub(UNNAMED_WIDTH);
        self.usage.reads[local] = self.usage.reads[local].saturating_sub(1);
        if is_only_use {
            self.pending_count -= 1;
            return self.pending[local].take().map(|pending| pending.value);
        }
        let pending = self.pending[local].as_mut()?;
        pending.is_used = true;
        self.usage.add_value(&pending.value);
        Some(pending.value.clone())
    }

    /// Whether it is safe even in a loop, of whose later statements the clock knows nothing yet.
    fn never_changes(&self, value: &Expression) -> bool {
        !value.any(&|node| match node.form {
            Form::Local(local) => self.usage.writes[local] > 0 || self.locals[local].is_aliased,
            Form::Global(id) => self.context.plan.memory(id) != Memory::Constant,
            _ => false,
        })
    }
}
