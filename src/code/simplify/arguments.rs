//! Removes the variables through which compilers pass `out` and `inout` arguments.
//!
//! `param = a; f(param); a = param;` is just what GLSL means by `f(a)`.

use super::Usage;
use crate::code::tree::{Effect, Expression, Form, LocalIndex, Locals, Statement, StatementKind};

/// The stores to the components of a vector.
const MERGED_STORES: usize = 4;

pub(super) fn pass_directly(locals: &Locals, usage: &mut Usage, list: &mut Vec<Statement>) {
    let mut dropped = Vec::new();
    for position in 0..list.len() {
        let (before, rest) = list.split_at_mut(position);
        let Some((statement, after)) = rest.split_first_mut() else { break };
        let call = match &mut statement.kind {
            StatementKind::Evaluate(call) => call,
            // The result is assigned after the arguments, so it must be none of them.
            StatementKind::Assign(assignment)
                if assignment.defined_local().is_some_and(|local| locals[local].is_result) =>
            {
                &mut assignment.value
            }
            _ => continue,
        };
        if !matches!(call.form, Form::CallFunction(_)) {
            continue;
        }
        let Some(passed) = passed_variables(locals, usage, call, before, after) else { continue };
        let references = call.operands.iter_mut().filter(|argument| argument.form == Form::Reference);
        for ((argument, Passed { target, copy_in }), offset) in references.zip(passed).zip(1..) {
            // Each reference stands for one store that the call now makes.
            let copy_out = &after[offset - 1];
            let merged = copy_out.as_assignment().into_iter().flat_map(|found| &found.merged_stores);
            *argument = merged.fold(target.by_reference().at(copy_out.origin), |inner, &store| {
                inner.by_reference().at(Some(store))
            });
            usage.add_value(argument);
            dropped.extend(copy_in.into_iter().chain([position + offset]));
        }
    }
    if dropped.is_empty() {
        return;
    }
    dropped.sort_unstable();
    let mut positions = 0..;
    list.retain(|_| positions.next().is_some_and(|position| dropped.binary_search(&position).is_err()));
}

struct Passed {
    /// What the temporary stands for.
    target: Expression,
    /// The position of the statement that gives it a first value.
    copy_in: Option<usize>,
}

fn copy_between(statement: &Statement) -> Option<(&Expression, &Expression)> {
    let assignment = statement.as_assignment().filter(|assignment| assignment.operator.is_none())?;
    Some((&assignment.target, &assignment.value))
}

/// What each argument by reference stands for, if all are temporaries that are copied back in order.
fn passed_variables(
    locals: &Locals,
    usage: &Usage,
    call: &Expression,
    before: &[Statement],
    after: &[Statement],
) -> Option<Vec<Passed>> {
    let references = call.operands.iter().filter(|argument| argument.form == Form::Reference);
    // Before the call there may be a copy for each argument, and its indexes.
    let set_up =
        before.iter().enumerate().rev().take(2 * call.operands.len()).map_while(|(position, statement)| {
            let (target, value) = copy_between(statement)?;
            let local = target
                .as_local()
                .filter(|&local| locals[local].is_temporary() && value.total_effect() < Effect::Writes)?;
            Some((local, position, value))
        });
    let mut passed = Vec::new();
    for (index, reference) in references.enumerate() {
        let temporary = reference.operands[0].as_local().filter(|&local| locals[local].is_temporary())?;
        let (target, _) =
            copy_between(after.get(index)?).filter(|(_, value)| value.as_local() == Some(temporary))?;
        after[index].as_assignment().filter(|found| found.merged_stores.len() <= MERGED_STORES)?;
        let copy_in = set_up.clone().find(|&(local, ..)| local == temporary);
        let is_only_for_this =
            usage.reads[temporary] == 2 && usage.writes[temporary] == 1 + u32::from(copy_in.is_some());
        if !is_only_for_this || copy_in.is_some_and(|(.., value)| !value.is_same(target)) {
            return None;
        }
        passed.push(Passed { target: target.clone(), copy_in: copy_in.map(|(_, position, _)| position) });
    }
    // GLSL finds each target once, before the call.
    let mut written: Vec<LocalIndex> =
        passed.iter().filter_map(|each| each.target.root().as_local()).collect();
    let earliest = passed.iter().filter_map(|each| each.copy_in).min().unwrap_or(before.len());
    let is_steady = |each: &Passed, written: &[LocalIndex]| {
        !each.target.any(&|node| match node.form {
            _ if std::ptr::eq(node, each.target.root()) => node.form == Form::Dereference,
            Form::Local(local) => locals[local].is_aliased || written.contains(&local),
            _ => matches!(node.form, Form::Global(_) | Form::Dereference) || node.effect != Effect::None,
        })
    };
    let reassigned = set_up
        .filter(|&(local, position, _)| position > earliest && usage.writes[local] > 1)
        .map(|(local, ..)| local);
    let reassigned: Vec<_> = reassigned.collect();
    let is_undisturbed = !written.iter().any(|local| reassigned.contains(local));
    written.extend(reassigned);
    (is_undisturbed && passed.iter().all(|each| is_steady(each, &written))).then_some(passed)
}
