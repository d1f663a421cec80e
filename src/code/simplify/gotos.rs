//! Removes the labels that nothing jumps to, and the jumps that an `else` can say.

use rustc_hash::FxHashSet;

use super::branches;
use crate::code::tree::{Statement, StatementKind};

pub(super) fn remove(statements: &mut Vec<Statement>) {
    if drop_unused_labels(statements) {
        Statement::rewrite_lists(statements, &mut nest_before_labels);
        drop_unused_labels(statements);
    }
}

/// Returns whether any `goto` is left.
fn drop_unused_labels(statements: &mut Vec<Statement>) -> bool {
    let mut jumps = FxHashSet::default();
    let mut has_labels = false;
    Statement::walk(statements, &mut |statement| match statement.kind {
        StatementKind::Goto(label) => _ = jumps.insert(label),
        StatementKind::Label(_) => has_labels = true,
        _ => {}
    });
    if has_labels {
        Statement::rewrite_lists(statements, &mut |list| {
            list.retain(|it| !matches!(it.kind, StatementKind::Label(label) if !jumps.contains(&label)));
        });
    }
    !jumps.is_empty()
}

/// Treats what lies between two labels as a list that a jump to the second leaves.
fn nest_before_labels(list: &mut Vec<Statement>) {
    let mut stretch = Vec::new();
    for statement in std::mem::take(list) {
        let StatementKind::Label(label) = statement.kind else {
            stretch.push(statement);
            continue;
        };
        branches::nest_instead_of_leaving(
            &mut stretch,
            &|kind| matches!(kind, StatementKind::Goto(to) if *to == label),
        );
        list.append(&mut stretch);
        list.push(statement);
    }
    list.append(&mut stretch);
}
