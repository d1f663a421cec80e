//! Removes the labels that nothing jumps to, and the jumps that an `else` can say.

use rustc_hash::FxHashMap;

use super::branches;
use crate::binary::Id;
use crate::code::tree::{Statement, StatementKind};

pub(super) fn remove(statements: &mut Vec<Statement>) {
    if drop_unused_labels(statements) {
        Statement::rewrite_lists(statements, &mut nest_before_labels);
        drop_unused_labels(statements);
    }
}

/// Returns whether any `goto` is left.
fn drop_unused_labels(statements: &mut Vec<Statement>) -> bool {
    let mut jumps: FxHashMap<Id, u32> = FxHashMap::default();
    Statement::walk(statements, &mut |statement| {
        if let StatementKind::Goto(label) = statement.kind {
            *jumps.entry(label).or_default() += 1;
        }
    });
    Statement::rewrite_lists(statements, &mut |list| {
        list.retain(
            |statement| !matches!(statement.kind, StatementKind::Label(label) if !jumps.contains_key(&label)),
        );
    });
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
