//! Statements.

use super::{Access, Expression, LocalIndex, Operator, Origin};
use crate::binary::{Id, InstructionIndex};

#[derive(Clone, Debug)]
pub(in crate::code) struct Statement {
    pub kind: StatementKind,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(in crate::code) enum StatementKind {
    Declare(LocalIndex),
    Assign(Box<Assignment>),
    Evaluate(Expression),
    If {
        condition: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Loop(Box<Loop>),
    Switch {
        selector: Expression,
        cases: Vec<Case>,
    },
    Break,
    Continue,
    Return(Option<Expression>),
    /// A keyword that ends the invocation, such as `discard`.
    Terminate(&'static str),
    Goto(Id),
    Label(Id),
    Comment(String),
}

#[derive(Clone, Debug)]
pub(in crate::code) struct Assignment {
    pub target: Expression,
    /// The operator of a compound assignment, and the instruction that it stands for.
    pub operator: Option<(Operator, Origin)>,
    pub value: Expression,
    /// Whether it is also the declaration of its target.
    pub declares: bool,
    /// The further stores that it stands for, where each wrote one component.
    pub merged_stores: Vec<InstructionIndex>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::code) struct Loop {
    /// The first clause of a `for`.
    pub start: Vec<Statement>,
    pub test: Option<(LoopTest, Expression)>,
    pub body: Vec<Statement>,
    /// What runs after the body, and after a `continue`.
    pub step: Vec<Statement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::code) enum LoopTest {
    Before,
    After,
}

#[derive(Clone, Debug)]
pub(in crate::code) struct Case {
    /// `None` is `default`.
    pub labels: Vec<Option<Expression>>,
    pub body: Vec<Statement>,
}

impl Assignment {
    /// The variable that it gives a whole new value.
    pub fn defined_local(&self) -> Option<LocalIndex> {
        self.target.as_local().filter(|_| self.operator.is_none())
    }

    pub fn target_access(&self) -> Access {
        if self.operator.is_some() { Access::ReadWrite } else { Access::Write }
    }
}

impl StatementKind {
    pub fn at(self, origin: Origin) -> Statement {
        Statement { kind: self, origin }
    }
}

impl Statement {
    pub fn assign(target: Expression, value: Expression, origin: Origin) -> Self {
        let assignment =
            Assignment { target, operator: None, value, declares: false, merged_stores: Vec::new() };
        StatementKind::Assign(Box::new(assignment)).at(origin)
    }

    pub fn when(condition: Expression, then: Vec<Self>, origin: Origin) -> Self {
        StatementKind::If { condition, then, otherwise: Vec::new() }.at(origin)
    }

    pub fn as_assignment(&self) -> Option<&Assignment> {
        if let StatementKind::Assign(assignment) = &self.kind { Some(assignment) } else { None }
    }

    /// Whether it could stand in the head of a `for`.
    pub fn is_expression(&self) -> bool {
        matches!(self.kind, StatementKind::Assign(_) | StatementKind::Evaluate(_))
    }

    /// Whether control never goes on to the next statement.
    pub fn always_jumps(&self) -> bool {
        use StatementKind::{Break, Continue, Goto, If, Return, Terminate};
        match &self.kind {
            Break | Continue | Return(_) | Terminate(_) | Goto(_) => true,
            If { then, otherwise, .. } => Self::ends_in_jump(then) && Self::ends_in_jump(otherwise),
            _ => false,
        }
    }

    pub fn ends_in_jump(list: &[Self]) -> bool {
        list.last().is_some_and(Self::always_jumps)
    }

    /// Visits its own expressions, and not those of the statements in it.
    pub fn for_each_expression(&self, visit: &mut impl FnMut(&Expression, Access)) {
        match &self.kind {
            StatementKind::Assign(assignment) => {
                visit(&assignment.value, Access::Read);
                visit(&assignment.target, assignment.target_access());
            }
            StatementKind::Evaluate(value)
            | StatementKind::If { condition: value, .. }
            | StatementKind::Switch { selector: value, .. }
            | StatementKind::Return(Some(value)) => visit(value, Access::Read),
            StatementKind::Loop(repeat) => repeat.test.iter().for_each(|(_, test)| visit(test, Access::Read)),
            _ => {}
        }
    }

    pub fn for_each_expression_mut(&mut self, visit: &mut impl FnMut(&mut Expression)) {
        match &mut self.kind {
            StatementKind::Assign(assignment) => {
                visit(&mut assignment.target);
                visit(&mut assignment.value);
            }
            StatementKind::Evaluate(value)
            | StatementKind::If { condition: value, .. }
            | StatementKind::Switch { selector: value, .. }
            | StatementKind::Return(Some(value)) => visit(value),
            StatementKind::Loop(repeat) => repeat.test.iter_mut().for_each(|(_, test)| visit(test)),
            _ => {}
        }
    }

    /// The lists of statements directly in it.
    pub fn lists(&self) -> Vec<&Vec<Self>> {
        match &self.kind {
            StatementKind::If { then, otherwise, .. } => vec![then, otherwise],
            StatementKind::Loop(repeat) => vec![&repeat.start, &repeat.body, &repeat.step],
            StatementKind::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            _ => Vec::new(),
        }
    }

    pub fn lists_mut(&mut self) -> Vec<&mut Vec<Self>> {
        match &mut self.kind {
            StatementKind::If { then, otherwise, .. } => vec![then, otherwise],
            StatementKind::Loop(repeat) => vec![&mut repeat.start, &mut repeat.body, &mut repeat.step],
            StatementKind::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
            _ => Vec::new(),
        }
    }

    /// Visits every statement of a list, however deep, in the order of the text.
    pub fn walk(list: &[Self], visit: &mut impl FnMut(&Self)) {
        for statement in list {
            visit(statement);
            if !statement.is_expression() {
                statement.lists().into_iter().for_each(|inner| Self::walk(inner, visit));
            }
        }
    }

    /// Visits a list and every list in it, the innermost first.
    pub fn rewrite_lists(list: &mut Vec<Self>, visit: &mut impl FnMut(&mut Vec<Self>)) {
        for statement in list.iter_mut().filter(|statement| !statement.is_expression()) {
            statement.lists_mut().into_iter().for_each(|inner| Self::rewrite_lists(inner, visit));
        }
        visit(list);
    }

    /// Whether a list holds a `continue` of the loop around it.
    pub fn continues(list: &[Self]) -> bool {
        list.iter().any(|statement| match statement.kind {
            StatementKind::Continue => true,
            StatementKind::Loop(_) => false,
            _ => statement.lists().into_iter().any(|inner| Self::continues(inner)),
        })
    }

    /// Whether a list holds a `break` of the loop or switch around it.
    pub fn breaks(list: &[Self]) -> bool {
        list.iter().any(|statement| match &statement.kind {
            StatementKind::Break => true,
            StatementKind::If { then, otherwise, .. } => Self::breaks(then) || Self::breaks(otherwise),
            _ => false,
        })
    }
}
