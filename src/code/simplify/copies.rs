//! Removes the temporaries through which a value only passes on its way to a variable.

use super::Usage;
use crate::code::tree::{Assignment, Effect, Form, LocalIndex, Locals, Statement, StatementKind};
use crate::grammar::Op;
use crate::module::Module;

/// How many parts may be changed in a copy before it is written back.
const CHANGED_PARTS: usize = 16;

fn assignment_mut(statement: &mut Statement) -> Option<&mut Assignment> {
    if let StatementKind::Assign(assignment) = &mut statement.kind { Some(assignment) } else { None }
}

/// Lets the statements that build a temporary build the variable that it is then copied to.
///
/// `t = a + 1; a = t;` becomes `a = a + 1; t = a;`, and `t = v; t.x = 0; v = t;` becomes `v = v; v.x = 0; t = v;`.
/// Forwarding then removes `t`. Returns whether anything has changed.
pub(super) fn build_in_place(
    module: &Module,
    locals: &Locals,
    usage: &Usage,
    list: &mut Vec<Statement>,
) -> bool {
    let (length, mut is_changed) = (list.len(), false);
    let is_own = |local: &LocalIndex| !locals[*local].is_aliased;
    for position in 1..list.len() {
        let (before, [copy, ..]) = list.split_at_mut(position) else { break };
        let Some(Assignment { target, value, operator: None, .. }) = copy.as_assignment() else { continue };
        let Some((variable, temporary)) = target.as_local().filter(is_own).zip(value.as_local()) else {
            continue;
        };
        let count = usage.writes[temporary] as usize;
        let is_worthwhile = count > 1 || usage.reads[temporary] > 1 && !locals[variable].is_temporary();
        if !is_worthwhile
            || !locals[temporary].is_temporary()
            || variable == temporary
            || count > CHANGED_PARTS
        {
            continue;
        }
        let Some(builders) = before.len().checked_sub(count).map(|first| &mut before[first..]) else {
            continue;
        };
        if !builds(builders, temporary, variable) {
            continue;
        }
        is_changed = true;
        // The last of them now is the store.
        builders.last_mut().into_iter().for_each(|last| std::mem::swap(&mut last.origin, &mut copy.origin));
        for builder in builders.iter_mut().filter_map(assignment_mut) {
            builder.target.root_mut().form = Form::Local(variable);
        }
        assignment_mut(copy).into_iter().for_each(|copy| std::mem::swap(&mut copy.target, &mut copy.value));
    }
    list.retain(|statement| {
        let copied =
            statement.as_assignment().and_then(|found| found.defined_local().zip(found.value.as_local()));
        copied.is_none_or(|(target, source)| target != source)
            || statement.origin.is_some_and(|origin| module.at(origin).opcode() == Op::Store)
    });
    is_changed || list.len() < length
}

/// Whether the statements define a temporary and then change its parts, without a look at `variable` once it differs.
fn builds(statements: &[Statement], temporary: LocalIndex, variable: LocalIndex) -> bool {
    let mut assignments = statements.iter().map(Statement::as_assignment);
    let Some(first) = assignments.next().flatten().filter(|first| first.defined_local() == Some(temporary))
    else {
        return false;
    };
    let mut is_unchanged = first.value.as_local() == Some(variable);
    assignments.all(|found| {
        found.is_some_and(|Assignment { target, value, .. }| {
            let sees = |local| {
                value.mentions(local)
                    || target
                        .any(&|node| !std::ptr::eq(node, target.root()) && node.as_local() == Some(local))
            };
            target.root().as_local() == Some(temporary)
                && value.total_effect() < Effect::Reads
                && !sees(temporary)
                && (std::mem::take(&mut is_unchanged) || !sees(variable))
        })
    })
}
