//! Declares each variable as late and as deep as it can be.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use crate::code::tree::{Body, Expression, LocalIndex, Locals, Statement, StatementKind};

/// A statement, by its number in the order of the text.
#[derive(Clone, Copy)]
struct Node {
    /// The statement whose list holds it.
    parent: Option<usize>,
    /// The first statement of that list.
    list: usize,
    depth: usize,
    /// The outermost loop that holds it.
    outermost_loop: Option<usize>,
    /// The variable that it assigns without reading, before anything else in it runs.
    defines: Option<LocalIndex>,
}

struct Scopes {
    nodes: Vec<Node>,
    /// For each variable, the first statement that mentions it in the innermost list that holds all mentions.
    firsts: TiVec<LocalIndex, Option<usize>>,
    last_mentions: TiVec<LocalIndex, usize>,
    has_labels: bool,
}

pub(super) fn declare(body: &mut Body) {
    let mut scopes = Scopes {
        nodes: Vec::new(),
        firsts: vec![None; body.locals.len()].into(),
        last_mentions: vec![0; body.locals.len()].into(),
        has_labels: false,
    };
    scopes.read(&body.statements, None, None);
    let mut declared: FxHashMap<usize, Vec<LocalIndex>> = FxHashMap::default();
    for (local, first) in scopes.firsts.iter_enumerated() {
        if let Some(first) = first.filter(|_| !body.locals[local].is_parameter) {
            declared.entry(scopes.position(&body.locals, local, first)).or_default().push(local);
        }
    }
    Writer { scopes, declared, number: 0 }.list(&mut body.statements);
}

/// The lists that are scopes. The clauses of a `for` count as part of the loop's own statement.
fn scopes_in(statement: &Statement) -> Vec<&Vec<Statement>> {
    if let StatementKind::Loop(repeat) = &statement.kind { vec![&repeat.body] } else { statement.lists() }
}

fn for_each_mention(statement: &Statement, visit: &mut impl FnMut(LocalIndex)) {
    let mut in_value = |value: &Expression, _| value.for_each_local(visit);
    statement.for_each_expression(&mut in_value);
    if let StatementKind::Loop(repeat) = &statement.kind {
        repeat.start.iter().chain(&repeat.step).for_each(|clause| clause.for_each_expression(&mut in_value));
    }
}

fn defined_by(statement: &Statement) -> Option<LocalIndex> {
    let first =
        if let StatementKind::Loop(repeat) = &statement.kind { repeat.start.first()? } else { statement };
    let assignment = first.as_assignment()?;
    assignment.defined_local().filter(|&local| !assignment.value.mentions(local))
}

impl Scopes {
    fn read(&mut self, list: &[Statement], parent: Option<usize>, outermost_loop: Option<usize>) {
        let (first, depth) = (self.nodes.len(), parent.map_or(0, |parent| self.nodes[parent].depth + 1));
        for statement in list {
            let number = self.nodes.len();
            self.nodes.push(Node {
                parent,
                list: first,
                depth,
                outermost_loop,
                defines: defined_by(statement),
            });
            self.has_labels |= matches!(statement.kind, StatementKind::Label(_));
            for_each_mention(statement, &mut |local| {
                self.last_mentions[local] = number;
                self.firsts[local] =
                    Some(self.firsts[local].map_or(number, |first| self.in_common_list(first, number)));
            });
            let own_loop = matches!(statement.kind, StatementKind::Loop(_)).then_some(number);
            scopes_in(statement)
                .into_iter()
                .for_each(|inner| self.read(inner, Some(number), outermost_loop.or(own_loop)));
        }
    }

    /// The statement that holds `earlier`, in the innermost list that holds both.
    fn in_common_list(&self, mut earlier: usize, mut later: usize) -> usize {
        while self.nodes[earlier].list != self.nodes[later].list {
            let deeper =
                if self.nodes[earlier].depth > self.nodes[later].depth { &mut earlier } else { &mut later };
            let Some(parent) = self.nodes[*deeper].parent else { break };
            *deeper = parent;
        }
        earlier
    }

    /// The statement before which a variable is declared. A declaration in a loop would lose its value.
    fn position(&self, locals: &Locals, local: LocalIndex, first: usize) -> usize {
        let (node, found) = (self.nodes[first], &locals[local]);
        let is_fresh = node.defines == Some(local);
        match node.outermost_loop {
            // A pointer to it may be used anywhere, and `goto` may close a loop anywhere.
            _ if found.is_aliased || found.outlives_iteration && self.has_labels && !is_fresh => {
                std::iter::successors(Some(first), |&inner| self.nodes[inner].parent).last().unwrap_or(first)
            }
            Some(outermost) if found.outlives_iteration && !is_fresh => outermost,
            _ => first,
        }
    }
}

struct Writer {
    scopes: Scopes,
    /// The variables to declare before each statement.
    declared: FxHashMap<usize, Vec<LocalIndex>>,
    number: usize,
}

impl Writer {
    fn list(&mut self, list: &mut Vec<Statement>) {
        for mut statement in std::mem::take(list) {
            let number = self.number;
            self.number += 1;
            match &mut statement.kind {
                StatementKind::Loop(repeat) => self.list(&mut repeat.body),
                _ => statement.lists_mut().into_iter().for_each(|inner| self.list(inner)),
            }
            for local in self.declared.remove(&number).unwrap_or_default() {
                if self.scopes.nodes[number].defines != Some(local) {
                    list.push(StatementKind::Declare(local).at(None));
                    continue;
                }
                let first = match &mut statement.kind {
                    StatementKind::Loop(repeat) if self.scopes.last_mentions[local] < self.number => {
                        repeat.start.first_mut()
                    }
                    // It is used after the loop.
                    StatementKind::Loop(repeat) => {
                        list.append(&mut repeat.start);
                        list.last_mut()
                    }
                    _ => Some(&mut statement),
                };
                if let Some(Statement { kind: StatementKind::Assign(assignment), .. }) = first {
                    assignment.declares = true;
                }
            }
            list.push(statement);
        }
    }
}
