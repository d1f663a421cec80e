//! An expectation in words.

use std::fmt::{self, Display};

use super::{Anchor, Expect, Form};
use crate::grammar::{Capability, Op};
use crate::validate::checker::list;
use crate::validate::instructions::facts::{Scalars, Shapes};
use crate::validate::instructions::subject::{Operand, Subject, lazily};

impl Expect {
    /// Such as "a vector of 3 32-bit floats".
    pub fn words(&self, subject: &Subject) -> String {
        match self.form {
            Form::Numeric => lazily(|f| self.write_numeric(f, subject)).to_string(),
            Form::Same(anchor) => anchor.ty(subject).map(|ty| ty.to_string()).unwrap_or_default(),
            Form::Declared(Op::TypePointer) => "a typed pointer".into(),
            Form::Declared(Op::TypeUntypedPointerKHR) => "an untyped pointer".into(),
            Form::Declared(opcode) => format!("an {opcode}"),
            Form::Pointer(classes, pointee) => {
                let classes =
                    if classes.is_empty() { String::new() } else { format!(" in {}", list(classes, "or")) };
                let pointee = pointee.map(|pointee| format!(" to {}", pointee.words(subject)));
                format!("a pointer{classes}{}", pointee.unwrap_or_default())
            }
            Form::Array(element) if self.counts.is_empty() => {
                format!("an array whose element is {}", element.words(subject))
            }
            Form::Array(element) => {
                format!("an array of {} elements, each {}", list(self.counts, "or"), element.words(subject))
            }
            Form::Pair(first, second) => {
                format!("a struct of two members: {}, and {}", first.words(subject), second.words(subject))
            }
            _ => "a value".into(),
        }
    }

    fn write_numeric(&self, f: &mut fmt::Formatter, subject: &Subject) -> fmt::Result {
        let mut scalar =
            self.widths.iter().map(|width| format!("{width}-bit ")).collect::<Vec<_>>().join("or ");
        scalar += &match self.made_like.and_then(|anchor| anchor.ty(subject)) {
            Some(other) => other.component().to_string(),
            None if self.scalars == Scalars::UNSIGNED => "unsigned integer".into(),
            None => {
                let names =
                    [(Scalars::BOOL, "Boolean"), (Scalars::INT, "integer"), (Scalars::FLOAT, "float")];
                list(names.iter().filter(|(kind, _)| self.scalars.intersects(*kind)).map(|it| it.1), "or")
            }
        };
        let article = if scalar.starts_with(['i', '8']) || scalar.starts_with("un") { "an" } else { "a" };
        let mut shapes = self.shapes;
        let is_cooperative = [Capability::CooperativeMatrixKHR, Capability::CooperativeMatrixNV]
            .map(|it| subject.check.has(it));
        if !is_cooperative.contains(&true) && shapes != Shapes::COOPERATIVE_MATRIX {
            shapes -= Shapes::COOPERATIVE_MATRIX;
        }
        let shapes = shapes.iter_names().map(|(name, _)| name.to_lowercase().replace('_', " "));
        write!(f, "{article} {scalar} {}", list(shapes, "or"))?;
        if !self.counts.is_empty() {
            let unit = if self.shapes == Shapes::MATRIX { "columns" } else { "components" };
            write!(f, " of {} {unit}", list(self.counts, "or"))?;
        }
        let Some(anchor) = self.sized_like.or(self.wide_as).or(self.made_like) else { return Ok(()) };
        let relation = match (self.sized_like, self.wide_as) {
            (Some(_), Some(_)) => " with the size and component width of",
            (Some(_), None) => " with the size of",
            (None, Some(_)) => " with the component width of",
            (None, None) => ", to match",
        };
        write!(f, "{relation} {}", anchor.name(subject))?;
        anchor.ty(subject).map_or(Ok(()), |ty| write!(f, " ({ty})"))
    }
}

impl Anchor {
    pub(super) fn name(self, subject: &Subject) -> impl Display {
        match self {
            Self::Result => "its result".into(),
            Self::Operand(index) => subject.operand(index.into()).map(Operand::role).unwrap_or_default(),
        }
    }
}
