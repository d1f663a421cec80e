//! Expressions, and what they read and write.

use std::borrow::Cow;

use super::{LocalIndex, Operator, Origin, Sign, ValueType};
use crate::binary::{Id, TypeId};
use crate::limits;
use crate::number::{Number, NumberFormat};

/// What an operation does besides giving a value. Each variant includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::code) enum Effect {
    None,
    /// Its value depends on which other invocations run it, so it stays in its control flow.
    Convergent,
    /// It may read any memory.
    Reads,
    /// It may write any memory, or do anything else.
    Writes,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::code) enum Form {
    Local(LocalIndex),
    /// A variable, constant, type or function, by its name.
    Global(Id),
    /// The bits of a scalar.
    Literal(u64),
    /// A name that GLSL or the grammar gives, such as `gl_ScopeSubgroup`.
    Word(Cow<'static, str>),
    String(String),
    Prefix(&'static str),
    Binary(Operator),
    Select,
    /// A built-in function, or an instruction by its own name.
    Call(Cow<'static, str>),
    CallFunction(Id),
    /// A constructor or a conversion: the type, called as a function.
    Construct,
    Member(TypeId, u32),
    /// A member or method that GLSL declares.
    Field(Cow<'static, str>),
    Swizzle(Vec<u8>),
    Index,
    Dereference,
    AddressOf,
    /// An argument that the callee may write.
    Reference,
    /// An image, coordinates and perhaps a sample, which an atomic operation goes on to use.
    Texel,
}

#[derive(Clone, Debug)]
pub(in crate::code) struct Expression {
    pub form: Form,
    pub operands: Vec<Expression>,
    pub value_type: ValueType,
    /// Of this node alone.
    pub effect: Effect,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::code) enum Access {
    Read,
    Write,
    ReadWrite,
}

impl Expression {
    pub fn new(form: Form, value_type: ValueType, operands: Vec<Self>) -> Self {
        Self { form, operands, value_type, effect: Effect::None, origin: None }
    }

    pub fn leaf(form: Form, value_type: ValueType) -> Self {
        Self::new(form, value_type, Vec::new())
    }

    pub fn local(local: LocalIndex, value_type: ValueType) -> Self {
        Self::leaf(Form::Local(local), value_type)
    }

    pub fn literal(bits: u64, value_type: ValueType) -> Self {
        Self::leaf(Form::Literal(bits), value_type)
    }

    pub fn boolean(value: bool) -> Self {
        Self::literal(value.into(), ValueType::BOOL)
    }

    pub fn int(value: u32) -> Self {
        Self::literal(value.into(), ValueType::INT)
    }

    pub fn word(text: impl Into<Cow<'static, str>>) -> Self {
        Self::leaf(Form::Word(text.into()), ValueType::Unknown)
    }

    pub fn call(name: impl Into<Cow<'static, str>>, value_type: ValueType, arguments: Vec<Self>) -> Self {
        Self::new(Form::Call(name.into()), value_type, arguments)
    }

    pub fn binary(operator: Operator, value_type: ValueType, left: Self, right: Self) -> Self {
        Self::new(Form::Binary(operator), value_type, vec![left, right])
    }

    /// Makes this the only operand of a new node.
    pub fn inside(self, form: Form, value_type: ValueType) -> Self {
        Self::new(form, value_type, vec![self])
    }

    pub fn by_reference(self) -> Self {
        let value_type = self.value_type;
        self.inside(Form::Reference, value_type)
    }

    pub fn at(mut self, origin: Origin) -> Self {
        self.origin = origin;
        self
    }

    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.effect = effect;
        self
    }

    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::boolean(false))
    }

    pub fn as_local(&self) -> Option<LocalIndex> {
        if let Form::Local(local) = self.form { Some(local) } else { None }
    }

    pub fn as_number(&self) -> Option<Number> {
        let Form::Literal(bits) = self.form else { return None };
        Some(Number::wrapping(self.value_type.format()?, bits))
    }

    pub fn as_bool(&self) -> Option<bool> {
        let Form::Literal(bits) = self.form else { return None };
        (self.value_type == ValueType::BOOL).then_some(bits != 0)
    }

    /// The operand of a conversion that changes nothing but the sign.
    pub fn as_sign_cast(&self) -> Option<&Self> {
        match (&self.form, &self.operands[..]) {
            (Form::Construct, [inner]) if inner.value_type.has_bits_of(self.value_type) => Some(inner),
            _ => None,
        }
    }

    /// The same bits with this sign. It leaves what is no integer as it is.
    pub fn with_sign(mut self, sign: Sign) -> Self {
        let wanted = self.value_type.with_sign(sign);
        if wanted == self.value_type {
            return self;
        }
        if self.as_sign_cast().is_some() {
            return self.operands.remove(0).with_sign(sign);
        }
        let is_literal =
            |part: &Self| matches!(part.form, Form::Literal(_)) && part.value_type.sign().is_some();
        if is_literal(&self) || self.form == Form::Construct && self.operands.iter().all(is_literal) {
            self.value_type = wanted;
            self.operands.iter_mut().for_each(|part| part.value_type = part.value_type.with_sign(sign));
            return self;
        }
        self.inside(Form::Construct, wanted)
    }

    pub fn with_sign_of(self, other: ValueType) -> Self {
        match other.sign() {
            Some(sign) => self.with_sign(sign),
            None => self,
        }
    }

    /// The value in another type, as a constructor converts it.
    pub fn converted(self, to: ValueType) -> Self {
        if self.value_type == to || self.value_type.has_bits_of(to) {
            return self.with_sign_of(to);
        }
        match (self.as_number(), to.sign()) {
            (Some(number @ Number { format: NumberFormat::Unsigned(_), .. }), Some(_)) => {
                Self::literal(number.unsigned(), to)
            }
            (Some(number @ Number { format: NumberFormat::Signed(_), .. }), Some(_)) => {
                Self::literal(number.signed() as u64, to)
            }
            _ => self.inside(Form::Construct, to),
        }
    }

    /// The opposite of a condition.
    pub fn negated(mut self) -> Self {
        let is_ordered_by_float = self.operands.first().is_some_and(|left| left.value_type.is_float())
            && !matches!(self.form, Form::Binary(Operator::Equal | Operator::NotEqual));
        match self.form {
            Form::Prefix("!") => return self.operands.remove(0),
            Form::Literal(bits) => self.form = Form::Literal((bits == 0).into()),
            // With a NaN, `!(a < b)` is not `a >= b`.
            Form::Binary(operator) if !is_ordered_by_float && operator.opposite().is_some() => {
                self.form = Form::Binary(operator.opposite().unwrap_or(operator));
            }
            Form::Binary(operator @ (Operator::And | Operator::Or))
                if self.operands.iter().any(|operand| operand.form == Form::Prefix("!")) =>
            {
                self.form =
                    Form::Binary(if operator == Operator::And { Operator::Or } else { Operator::And });
                self.operands.iter_mut().for_each(|operand| *operand = operand.take().negated());
            }
            _ => return self.inside(Form::Prefix("!"), ValueType::BOOL),
        }
        self
    }

    /// Whether it picks a part of its first operand.
    pub fn is_part(&self) -> bool {
        matches!(self.form, Form::Member(..) | Form::Field(_) | Form::Swizzle(_) | Form::Index)
    }

    /// What is left when all members, elements and components are taken off.
    pub fn root(&self) -> &Self {
        self.operands.first().filter(|_| self.is_part()).map_or(self, Self::root)
    }

    pub fn root_mut(&mut self) -> &mut Self {
        if self.is_part() { self.operands[0].root_mut() } else { self }
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        1 + self.operands.iter().map(Self::size).sum::<usize>()
    }

    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.operands.iter().any(|operand| operand.any(test))
    }

    /// The strongest effect of any node.
    pub fn total_effect(&self) -> Effect {
        self.operands.iter().map(Self::total_effect).fold(self.effect, Effect::max)
    }

    pub fn mentions(&self, local: LocalIndex) -> bool {
        self.any(&|node| node.as_local() == Some(local))
    }

    /// Whether both are sure to give the same, if nothing is written between them.
    pub fn is_same(&self, other: &Self) -> bool {
        self.form == other.form
            && self.value_type == other.value_type
            && self.effect == Effect::None
            && self.operands.len() == other.operands.len()
            && self.operands.iter().zip(&other.operands).all(|(own, other)| own.is_same(other))
    }

    /// Whether it only names a value or a part of one, so that a person would rather repeat it than name it.
    pub fn is_plain(&self) -> bool {
        let computes = |node: &Self| {
            let names = matches!(node.form, Form::Local(_) | Form::Global(_) | Form::Literal(_));
            node.effect != Effect::None || !(names || node.is_part() || node.as_sign_cast().is_some())
        };
        !self.any(&computes) && self.size() <= limits::REPEATED_NODES
    }

    /// Visits each node that touches memory or has an effect. `access` is what is done to the whole.
    pub fn for_each_access(&self, access: Access, visit: &mut impl FnMut(&Self, Access)) {
        let first_access = match self.form {
            Form::Reference | Form::AddressOf => Access::ReadWrite,
            _ if self.is_part() => access,
            _ => Access::Read,
        };
        for (position, operand) in self.operands.iter().enumerate() {
            operand.for_each_access(if position == 0 { first_access } else { Access::Read }, visit);
        }
        if self.effect != Effect::None
            || matches!(self.form, Form::Local(_) | Form::Global(_) | Form::Dereference)
        {
            visit(self, access);
        }
    }

    pub fn for_each_local(&self, visit: &mut impl FnMut(LocalIndex)) {
        if let Form::Local(local) = self.form {
            visit(local);
        }
        for operand in &self.operands {
            operand.for_each_local(visit);
        }
    }

    /// Visits every node, operands first.
    pub fn rewrite(&mut self, visit: &mut impl FnMut(&mut Self)) {
        for operand in &mut self.operands {
            operand.rewrite(visit);
        }
        visit(self);
    }
}
