//! Turns endless loops with a `break` into `while`, `for` and `do`.

use std::mem::take;

use crate::code::tree::{
    Access, Effect, Expression, Form, Local, LocalIndex, Locals, Loop, LoopTest, Statement, StatementKind,
    ValueType,
};

/// How far before a loop its counter may be set, and how far before the end of its body it may be stepped.
const SEARCHED_STATEMENTS: usize = 8;

pub(super) fn shape(locals: &mut Locals, list: &mut Vec<Statement>) {
    if !list.iter().any(|statement| matches!(statement.kind, StatementKind::Loop(_))) {
        return;
    }
    for mut statement in take(list) {
        let mut after = Vec::new();
        if let StatementKind::Loop(repeat) = &mut statement.kind
            && repeat.test.is_none()
        {
            after = take_exit_code(repeat);
            find_test(repeat);
            if repeat.step.iter().all(Statement::is_expression) {
                find_counter(locals, repeat, list);
            } else {
                step_at_top(locals, repeat);
            }
        }
        list.push(statement);
        list.append(&mut after);
    }
}

/// What the only way out of a loop does before its `break` may as well follow the loop.
fn take_exit_code(repeat: &mut Loop) -> Vec<Statement> {
    let statements = repeat.body.iter_mut().chain(&mut repeat.step);
    let mut leaving = statements.filter(|statement| Statement::breaks(std::slice::from_ref(statement)));
    match (leaving.next().map(|statement| &mut statement.kind), leaving.next()) {
        (Some(StatementKind::If { then, otherwise, .. }), None) if otherwise.is_empty() => match &then[..] {
            [code @ .., Statement { kind: StatementKind::Break, .. }]
                if code.iter().all(Statement::is_expression) =>
            {
                then.drain(..code.len()).collect()
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// The condition of `if (...) break;`, negated.
fn take_test(statement: Option<&mut Statement>) -> Option<Expression> {
    let StatementKind::If { condition, then, otherwise } = &mut statement?.kind else { return None };
    matches!((&then[..], &otherwise[..]), ([Statement { kind: StatementKind::Break, .. }], []))
        .then(|| condition.take().negated())
}

fn find_test(repeat: &mut Loop) {
    let Loop { body, step, .. } = repeat;
    if step.iter().all(Statement::is_expression)
        && let Some(test) = take_test(body.first_mut())
    {
        body.remove(0);
        repeat.test = Some((LoopTest::Before, test));
        return;
    }
    // `continue` leads to the test of a `do`.
    let last_list = match step.len() {
        0 if !Statement::continues(body) => body,
        1 => step,
        _ => return,
    };
    let only_leaves = matches!(last_list.last(), Some(Statement { kind: StatementKind::Break, .. }));
    if let Some(test) = take_test(last_list.last_mut()).or(only_leaves.then(|| Expression::boolean(false))) {
        last_list.pop();
        repeat.test = Some((LoopTest::After, test));
    }
}

/// Moves the start and the step of a variable that the test reads into the head of the loop.
fn find_counter(locals: &mut Locals, repeat: &mut Loop, before: &mut Vec<Statement>) {
    let test = match &repeat.test {
        Some((LoopTest::Before, test)) => Some(test),
        None if !repeat.step.is_empty() => None,
        _ => return,
    };
    let stepped = |statement: &Statement| {
        let assignment = statement.as_assignment().filter(|assignment| assignment.operator.is_some())?;
        assignment.target.as_local().filter(|&local| test.is_none_or(|test| test.mentions(local)))
    };
    let may_move_step = repeat.step.is_empty() && !Statement::continues(&repeat.body);
    let step_position =
        movable_to_end(locals, &repeat.body, |statement| may_move_step && stepped(statement).is_some());
    let step = step_position.map(|position| &repeat.body[position]);
    let Some(counter) = step.into_iter().chain(&repeat.step).find_map(stepped) else { return };
    let starts = |statement: &Statement| {
        statement.as_assignment().is_some_and(|found| found.defined_local() == Some(counter))
    };
    let Some(start) = movable_to_end(locals, before, starts) else { return };
    // A step that reads what the body computes is part of the body.
    let reads_result = |step: &Statement| {
        step.as_assignment().is_some_and(|found| {
            found.value.any(&|node| node.as_local().is_some_and(|local| is_assigned_in(&repeat.body, local)))
        })
    };
    if step.is_some_and(|step| reads_result(step) || repeat.body.len() == 1) {
        return;
    }
    repeat.start.push(before.remove(start));
    repeat.step.extend(step_position.map(|position| repeat.body.remove(position)));
    if locals[counter].value_type.sign().is_some() {
        locals[counter].purpose = Some(Local::COUNTER);
    }
}

fn is_assigned_in(list: &[Statement], local: LocalIndex) -> bool {
    list.iter()
        .filter_map(Statement::as_assignment)
        .any(|assignment| assignment.target.root().as_local() == Some(local))
}

/// The position of one of the last assignments that passes the test, if it may as well be the very last.
fn movable_to_end(locals: &Locals, list: &[Statement], test: impl Fn(&Statement) -> bool) -> Option<usize> {
    let last = list
        .iter()
        .enumerate()
        .rev()
        .take(SEARCHED_STATEMENTS)
        .take_while(|(_, statement)| statement.is_expression());
    let (position, statement) = last.into_iter().find(|(_, statement)| test(statement))?;
    let (assignment, later) = (statement.as_assignment()?, &list[position + 1..]);
    let is_local = |value: &Expression| {
        !value.any(&|node| match node.form {
            Form::Local(local) => locals[local].is_aliased,
            _ => matches!(node.form, Form::Global(_) | Form::Dereference) || node.effect != Effect::None,
        })
    };
    let mut is_free = later.is_empty() || is_local(&assignment.target) && is_local(&assignment.value);
    for other in later {
        other.for_each_expression(&mut |value, access| {
            value.for_each_access(access, &mut |node, access| {
                let Some(local) = node.as_local() else { return };
                is_free &= !(assignment.target.mentions(local)
                    || access != Access::Read && assignment.value.mentions(local));
            });
        });
    }
    is_free.then_some(position)
}

/// A step that the head of a `for` cannot hold runs at the start of every iteration but the first.
fn step_at_top(locals: &mut Locals, repeat: &mut Loop) {
    Statement::walk(&repeat.step, &mut |statement| {
        statement.for_each_expression(&mut |value, _| {
            value.for_each_local(&mut |local| locals[local].outlives_iteration = true)
        });
    });
    let flag = Expression::local(locals.push_and_get_key(Local::flag("isRepeat")), ValueType::BOOL);
    let set = |value| vec![Statement::assign(flag.clone(), Expression::boolean(value), None)];
    let step = std::mem::replace(&mut repeat.step, set(true));
    repeat.start = set(false);
    repeat.body.insert(0, Statement::when(flag, step, None));
}
