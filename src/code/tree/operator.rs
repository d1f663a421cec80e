//! GLSL's binary operators (GLSL 4.60, 5.1 Operators).

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::code) enum Precedence {
    Select,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Prefix,
    Postfix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::code) enum Operator {
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    fn row(self) -> (&'static str, Precedence) {
        match self {
            Self::Or => ("||", Precedence::Or),
            Self::And => ("&&", Precedence::And),
            Self::BitOr => ("|", Precedence::BitOr),
            Self::BitXor => ("^", Precedence::BitXor),
            Self::BitAnd => ("&", Precedence::BitAnd),
            Self::Equal => ("==", Precedence::Equality),
            Self::NotEqual => ("!=", Precedence::Equality),
            Self::Less => ("<", Precedence::Relation),
            Self::LessOrEqual => ("<=", Precedence::Relation),
            Self::Greater => (">", Precedence::Relation),
            Self::GreaterOrEqual => (">=", Precedence::Relation),
            Self::ShiftLeft => ("<<", Precedence::Shift),
            Self::ShiftRight => (">>", Precedence::Shift),
            Self::Add => ("+", Precedence::Sum),
            Self::Subtract => ("-", Precedence::Sum),
            Self::Multiply => ("*", Precedence::Product),
            Self::Divide => ("/", Precedence::Product),
            Self::Remainder => ("%", Precedence::Product),
        }
    }

    pub fn symbol(self) -> &'static str {
        self.row().0
    }

    pub fn precedence(self) -> Precedence {
        self.row().1
    }

    /// The comparison that is true where this one is false, NaN aside.
    pub fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
            _ => return None,
        })
    }

    /// The function that compares vectors by component.
    pub fn vector_comparison(self) -> Option<&'static str> {
        Some(match self {
            Self::Equal => "equal",
            Self::NotEqual => "notEqual",
            Self::Less => "lessThan",
            Self::LessOrEqual => "lessThanEqual",
            Self::Greater => "greaterThan",
            Self::GreaterOrEqual => "greaterThanEqual",
            _ => return None,
        })
    }

    pub fn short_circuits(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }

    /// Whether it gives a number, and so has a form such as `+=`.
    pub fn is_arithmetic(self) -> bool {
        !self.short_circuits() && self.opposite().is_none()
    }

    /// For scalars and vectors.
    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Multiply | Self::BitAnd | Self::BitOr | Self::BitXor)
    }
}
