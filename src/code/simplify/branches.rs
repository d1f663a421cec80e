//! Tidies `if` and `switch`.

use std::mem::{swap, take};

use crate::binary::Id;
use crate::code::tree::{
    Case, Effect, Expression, Form, Locals, Loop, LoopTest, Operator, Statement, StatementKind, ValueType,
};
use crate::limits;

/// How many early exits in a row may become `else` branches. More read better as they are.
const NESTED_EXITS: usize = 6;

/// Tidies the statements of a list, whose own lists are tidy.
pub(super) fn tidy(list: &mut Vec<Statement>, is_last_round: bool) {
    if list.iter().all(Statement::is_expression) {
        return;
    }
    let mut is_unreached = false;
    for mut statement in take(list) {
        // A merge block is there even if every branch has left. What it does beyond leaving is still shown.
        let only_leaves = matches!(
            statement.kind,
            StatementKind::Break | StatementKind::Continue | StatementKind::Return(None)
        );
        if is_unreached && only_leaves {
            continue;
        }
        match &mut statement.kind {
            StatementKind::If { .. } => tidy_if(statement, list),
            StatementKind::Switch { .. } => tidy_switch(statement, list),
            StatementKind::Loop(repeat) => {
                drop_last(&mut repeat.body, &|kind| matches!(kind, StatementKind::Continue));
                if is_last_round && has_long_step(repeat) {
                    nest_instead_of_leaving(&mut repeat.body, &|kind| {
                        matches!(kind, StatementKind::Continue)
                    });
                }
                if !Statement::continues(&repeat.body) {
                    repeat.body.append(&mut repeat.step);
                }
                list.push(statement);
            }
            _ => list.push(statement),
        }
        is_unreached = Statement::ends_in_jump(list);
    }
}

/// Whether its step fits neither the head of a `for` nor the test of a `do`.
fn has_long_step(repeat: &Loop) -> bool {
    !repeat.step.iter().all(Statement::is_expression)
        && !matches!(repeat.step[..], [Statement { kind: StatementKind::If { .. }, .. }])
}

pub(super) fn has_long_steps(statements: &[Statement]) -> bool {
    let mut is_found = false;
    Statement::walk(statements, &mut |statement| {
        is_found |= matches!(&statement.kind, StatementKind::Loop(repeat) if has_long_step(repeat));
    });
    is_found
}

fn tidy_if(mut statement: Statement, out: &mut Vec<Statement>) {
    let StatementKind::If { condition, then, otherwise } = &mut statement.kind else { return };
    if then.is_empty() && otherwise.is_empty() && condition.total_effect() < Effect::Reads {
        return;
    }
    let (then_leaves, otherwise_leaves) = (Statement::ends_in_jump(then), Statement::ends_in_jump(otherwise));
    let is_negated =
        condition.form == Form::Prefix("!") && !otherwise.is_empty() && then_leaves == otherwise_leaves;
    let is_guard = otherwise_leaves && !then_leaves && otherwise.len() <= then.len().max(2);
    if then.is_empty() || is_guard || is_negated {
        *condition = condition.take().negated();
        swap(then, otherwise);
    }
    let mut rest = if Statement::ends_in_jump(then) && !Statement::ends_in_jump(otherwise) {
        take(otherwise)
    } else {
        Vec::new()
    };
    if let ([Statement { kind: StatementKind::If { condition: inner, then: body, otherwise: none }, .. }], []) =
        (&mut then[..], &otherwise[..])
        && none.is_empty()
        && condition.size() + inner.size() <= limits::EXPRESSION_NODES
    {
        *condition = Expression::binary(Operator::And, ValueType::BOOL, condition.take(), inner.take());
        *then = take(body);
    }
    // `if (a || b) goto x;` for two in a row, which may then become part of a longer condition.
    if let Some((label, condition)) = as_conditional_goto(&mut statement)
        && let Some((_, earlier)) =
            out.last_mut().and_then(as_conditional_goto).filter(|earlier| earlier.0 == label)
        && earlier.size() + condition.size() <= limits::EXPRESSION_NODES
    {
        *earlier = Expression::binary(Operator::Or, ValueType::BOOL, earlier.take(), condition.take());
    } else {
        out.push(statement);
    }
    out.append(&mut rest);
}

fn as_conditional_goto(statement: &mut Statement) -> Option<(Id, &mut Expression)> {
    let StatementKind::If { condition, then, otherwise } = &mut statement.kind else { return None };
    let ([Statement { kind: StatementKind::Goto(label), .. }], []) = (&then[..], &otherwise[..]) else {
        return None;
    };
    Some((*label, condition))
}

fn tidy_switch(mut statement: Statement, out: &mut Vec<Statement>) {
    let StatementKind::Switch { selector, cases } = &mut statement.kind else { return };
    if let [Case { labels, body }] = &mut cases[..]
        && labels.iter().any(Option::is_none)
        && selector.total_effect() == Effect::None
    {
        nest_instead_of_leaving(body, &|kind| matches!(kind, StatementKind::Break));
        if !Statement::breaks(body) {
            return out.append(body);
        }
        if !Statement::continues(body) {
            let test = Some((LoopTest::After, Expression::boolean(false)));
            let once = Loop { test, body: take(body), ..Loop::default() };
            return out.push(StatementKind::Loop(Box::new(once)).at(statement.origin));
        }
    }
    if let Some(last) = cases.last_mut().filter(|last| !Statement::ends_in_jump(&last.body)) {
        last.body.push(StatementKind::Break.at(None));
    }
    if let [.., before, Case { labels, body }] = &cases[..]
        && matches!((&labels[..], &body[..]), ([None], [Statement { kind: StatementKind::Break, .. }]))
        && Statement::ends_in_jump(&before.body)
    {
        cases.pop();
    }
    out.push(statement);
}

/// Drops the jumps that lead where running off the end of the list does.
pub(super) fn drop_last(list: &mut Vec<Statement>, is_needless: &dyn Fn(&StatementKind) -> bool) {
    list.pop_if(|last| is_needless(&last.kind));
    if let Some(Statement { kind: StatementKind::If { then, otherwise, .. }, .. }) = list.last_mut() {
        drop_last(then, is_needless);
        drop_last(otherwise, is_needless);
    }
}

pub(super) fn drop_last_return(list: &mut Vec<Statement>) {
    list.pop_if(|last| matches!(last.kind, StatementKind::Return(None)));
}

pub(super) fn depth(list: &[Statement]) -> usize {
    list.iter().flat_map(Statement::lists).map(|inner| 1 + depth(inner)).max().unwrap_or(0)
}

/// `if (c) { a } else { b }` for `if (c) { a; jump; } b`, where the jump leads to the end of the list.
pub(super) fn nest_instead_of_leaving(list: &mut Vec<Statement>, is_exit: &dyn Fn(&StatementKind) -> bool) {
    fn nest(list: &mut Vec<Statement>, is_exit: &dyn Fn(&StatementKind) -> bool, exits_left: usize) {
        list.pop_if(|last| is_exit(&last.kind));
        let holds_exit = |side: &[Statement]| {
            let mut is_found = false;
            Statement::walk(side, &mut |statement| is_found |= is_exit(&statement.kind));
            is_found
        };
        let first = list.iter().position(|statement| match &statement.kind {
            StatementKind::If { then, otherwise, .. } => holds_exit(then) || holds_exit(otherwise),
            _ => false,
        });
        let Some(first) = first.filter(|_| exits_left > 0) else { return };
        let mut rest = list.split_off(first + 1);
        if let StatementKind::If { then, otherwise, .. } = &mut list[first].kind {
            if Statement::ends_in_jump(then) {
                otherwise.append(&mut rest);
            } else if Statement::ends_in_jump(otherwise) {
                then.append(&mut rest);
            }
            if rest.is_empty() {
                nest(then, is_exit, exits_left - 1);
                nest(otherwise, is_exit, exits_left - 1);
            }
        }
        list.append(&mut rest);
    }
    if depth(list) < limits::CODE_DEPTH / 4 {
        nest(list, is_exit, NESTED_EXITS);
    }
}

/// `t = c ? a : b` for `if (c) t = a; else t = b;`.
pub(super) fn take_choice(locals: &Locals, statement: &mut Statement) -> Option<Statement> {
    let StatementKind::If { condition, then, otherwise } = &mut statement.kind else { return None };
    let (
        [Statement { kind: StatementKind::Assign(one), origin }],
        [Statement { kind: StatementKind::Assign(other), .. }],
    ) = (&mut then[..], &mut otherwise[..])
    else {
        return None;
    };
    let local = &locals[one.defined_local().filter(|&local| other.defined_local() == Some(local))?];
    let size = condition.size() + one.value.size() + other.value.size();
    let is_condition = local.value_type == ValueType::BOOL;
    if !(local.is_temporary() || local.is_result)
        || size > limits::EXPRESSION_NODES * if is_condition { 2 } else { 1 }
    {
        return None;
    }
    let operands = vec![condition.take(), one.value.take(), other.value.take()];
    let choice = Expression::new(Form::Select, local.value_type, operands).at(statement.origin);
    Some(Statement::assign(one.target.take(), choice, *origin))
}
