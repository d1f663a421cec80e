//! A function as statements and expressions. Each node knows the instruction that it came from.

mod expression;
mod operator;
mod statement;
mod value_type;

pub(super) use expression::{Access, Effect, Expression, Form};
pub(super) use operator::{Operator, Precedence};
pub(super) use statement::{Assignment, Case, Loop, LoopTest, Statement, StatementKind};
use typed_index_collections::TiVec;
pub(super) use value_type::{Scalar, Sign, ValueType};

use crate::binary::{Id, InstructionIndex, index_type};

/// The instruction that a node stands for. What only GLSL needs, such as a cast, has none.
pub(super) type Origin = Option<InstructionIndex>;

index_type! {
    /// A variable of one function.
    LocalIndex
}

pub(super) type Locals = TiVec<LocalIndex, Local>;

/// A parameter, an `OpVariable`, a phi, or the result of any other instruction.
#[derive(Clone, Debug, Default)]
pub(super) struct Local {
    pub id: Option<Id>,
    pub value_type: ValueType,
    /// The name that a person gave it. One that has none may be replaced by its value.
    pub name: Option<String>,
    /// What to call it if it has no name.
    pub purpose: Option<&'static str>,
    pub is_parameter: bool,
    /// Whether it holds what an instruction computes, and is no `OpVariable`.
    pub is_result: bool,
    /// Whether it can keep a value from one iteration of a loop to the next.
    pub outlives_iteration: bool,
    /// Whether pointers can reach it.
    pub is_aliased: bool,
    /// Whether it is the result of an operation that must not be fused with another.
    pub is_precise: bool,
}

impl Local {
    /// The purpose of a variable that is to be called `i`, `j` or the like.
    pub const COUNTER: &str = "i";

    pub fn is_temporary(&self) -> bool {
        self.name.is_none() && !self.is_parameter && !self.is_aliased
    }

    /// A flag that stands in for a jump that GLSL lacks.
    pub fn flag(purpose: &'static str) -> Self {
        Self { value_type: ValueType::BOOL, purpose: Some(purpose), ..Self::default() }
    }
}

/// A function, ready to print.
pub(super) struct Body {
    pub locals: Locals,
    pub parameters: Vec<LocalIndex>,
    pub statements: Vec<Statement>,
}
