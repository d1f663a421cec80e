//! What a signature can expect of an operand or a result.

mod words;

use super::facts::{KnownType, Scalars, Shapes};
use super::scopes;
use super::signature::Signature;
use super::subject::{Operand, Subject, Typed};
use super::uses::{self, is_logical_pointer};
use crate::binary::Id;
use crate::diagnostic::rules::instructions as rules;
use crate::grammar::{Op, StorageClass};

#[derive(Clone, Copy)]
pub struct Expect {
    form: Form,
    scalars: Scalars,
    shapes: Shapes,
    /// The widths and component counts that are allowed. An empty list allows all.
    widths: &'static [u32],
    counts: &'static [u32],
    /// What must have as many components, components as wide, and components of the same type.
    sized_like: Option<Anchor>,
    wide_as: Option<Anchor>,
    made_like: Option<Anchor>,
    is_type: bool,
    is_constant: bool,
    is_variable: bool,
    is_advisory: bool,
    pub is_repeated: bool,
}

#[derive(Clone, Copy)]
enum Form {
    /// A literal, or an operand that the signature's own function checks.
    Unchecked,
    Any,
    Function,
    Numeric,
    Same(Anchor),
    Declared(Op),
    /// An empty list allows every storage class.
    Pointer(&'static [StorageClass], Option<&'static Expect>),
    Array(&'static Expect),
    /// A struct of two members.
    Pair(&'static Expect, &'static Expect),
    ExecutionScope,
    MemoryScope,
    Semantics,
}

/// What an expectation compares with.
#[derive(Clone, Copy)]
pub enum Anchor {
    Result,
    /// An earlier operand, counted from the first after the result.
    Operand(u8),
}

pub const RESULT: Anchor = Anchor::Result;
pub const FIRST: Anchor = Anchor::Operand(0);

pub const UNCHECKED: Expect = Expect::new(Form::Unchecked);
pub const LITERAL: Expect = UNCHECKED;
pub const ANY: Expect = Expect::new(Form::Any);
pub const FUNCTION: Expect = Expect::new(Form::Function);
pub const TYPE: Expect = ANY.as_type();
pub const SAME: Expect = same_as(RESULT);
pub const EXECUTION_SCOPE: Expect = Expect::new(Form::ExecutionScope);
pub const MEMORY_SCOPE: Expect = Expect::new(Form::MemoryScope);
pub const SEMANTICS: Expect = Expect::new(Form::Semantics);
pub const POINTER: Expect = pointer_in(&[]);
pub const VOID: Expect = declared_by(Op::TypeVoid);

// A singular is a scalar, and a plural a scalar or a vector.
pub const BOOL: Expect = scalar(Scalars::BOOL);
pub const INT: Expect = scalar(Scalars::INT);
pub const UINT: Expect = scalar(Scalars::UNSIGNED);
pub const FLOAT: Expect = scalar(Scalars::FLOAT);
pub const NUMBER: Expect = scalar(Scalars::INT.union(Scalars::FLOAT));
pub const SCALAR: Expect = scalar(Scalars::all());
pub const INT32: Expect = INT.bits(&[32]);
pub const UINT32: Expect = UINT.bits(&[32]);
pub const FLOAT32: Expect = FLOAT.bits(&[32]);
pub const BOOLS: Expect = BOOL.or(Shapes::VECTOR);
pub const INTS: Expect = INT.or(Shapes::VECTOR);
pub const UINTS: Expect = UINT.or(Shapes::VECTOR);
pub const FLOATS: Expect = FLOAT.or(Shapes::VECTOR);
pub const NUMBERS: Expect = NUMBER.or(Shapes::VECTOR);
pub const SCALARS: Expect = SCALAR.or(Shapes::VECTOR);
pub const MATRIX: Expect = FLOAT.shaped(Shapes::MATRIX);
pub const COMPONENT_OF_RESULT: Expect = SCALAR.made_like(RESULT);

const fn scalar(scalars: Scalars) -> Expect {
    Expect { scalars, shapes: Shapes::SCALAR, ..Expect::new(Form::Numeric) }
}

pub const fn same_as(anchor: Anchor) -> Expect {
    Expect::new(Form::Same(anchor))
}

pub const fn declared_by(opcode: Op) -> Expect {
    Expect::new(Form::Declared(opcode))
}

pub const fn pointer_in(classes: &'static [StorageClass]) -> Expect {
    Expect::new(Form::Pointer(classes, None))
}

pub const fn pointer_to(pointee: &'static Expect, classes: &'static [StorageClass]) -> Expect {
    Expect::new(Form::Pointer(classes, Some(pointee)))
}

pub const fn array_of(element: &'static Expect, lengths: &'static [u32]) -> Expect {
    Expect { counts: lengths, ..Expect::new(Form::Array(element)) }
}

pub const fn pair(first: &'static Expect, second: &'static Expect) -> Expect {
    Expect::new(Form::Pair(first, second))
}

impl Expect {
    const fn new(form: Form) -> Self {
        Self {
            form,
            scalars: Scalars::empty(),
            shapes: Shapes::empty(),
            widths: &[],
            counts: &[],
            sized_like: None,
            wide_as: None,
            made_like: None,
            is_type: false,
            is_constant: false,
            is_variable: false,
            is_advisory: false,
            is_repeated: false,
        }
    }

    pub const fn shaped(self, shapes: Shapes) -> Self {
        Self { shapes, ..self }
    }

    pub const fn or(self, shapes: Shapes) -> Self {
        self.shaped(self.shapes.union(shapes))
    }

    pub const fn or_cooperative(self) -> Self {
        self.or(Shapes::COOPERATIVE_MATRIX)
    }

    pub const fn vector(self) -> Self {
        self.shaped(Shapes::VECTOR)
    }

    pub const fn vector_of(self, counts: &'static [u32]) -> Self {
        self.vector().counted(counts)
    }

    pub const fn counted(self, counts: &'static [u32]) -> Self {
        Self { counts, ..self }
    }

    pub const fn bits(self, widths: &'static [u32]) -> Self {
        Self { widths, ..self }
    }

    pub const fn sized_like(self, anchor: Anchor) -> Self {
        Self { sized_like: Some(anchor), ..self }
    }

    pub const fn wide_as(self, anchor: Anchor) -> Self {
        Self { wide_as: Some(anchor), ..self }
    }

    pub const fn made_like(self, anchor: Anchor) -> Self {
        Self { made_like: Some(anchor), ..self }
    }

    /// The operand is such a type, and not a value of it.
    pub const fn as_type(self) -> Self {
        Self { is_type: true, ..self }
    }

    pub const fn constant(self) -> Self {
        Self { is_constant: true, ..self }
    }

    /// The pointer is a whole variable.
    pub const fn variable(self) -> Self {
        Self { is_variable: true, ..self }
    }

    /// A breach is a warning, because the reference validator lets it pass.
    pub const fn advisory(self) -> Self {
        Self { is_advisory: true, ..self }
    }

    /// It holds for all later operands too.
    pub const fn repeated(self) -> Self {
        Self { is_repeated: true, ..self }
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self.form, Form::Pointer(..))
    }

    #[inline(always)]
    pub fn check_operand(&self, operand: Operand) -> Option<()> {
        let operand = operand.advisory_if(self.is_advisory);
        let typed = match self.form {
            Form::Unchecked => return Some(()),
            Form::Function => {
                return operand.made_by(Op::Function).map(drop).or(self.is_advisory.then_some(()));
            }
            Form::ExecutionScope => return scopes::check_execution_scope(operand),
            Form::MemoryScope => return scopes::check_memory_scope(operand),
            Form::Semantics => return scopes::check_semantics(operand),
            _ if self.is_type => operand.as_type()?,
            _ => operand.value()?,
        };
        self.check(typed)?;
        if self.is_type { Some(()) } else { uses::check_operand(typed) }
    }

    pub fn check(&self, typed: Typed) -> Option<()> {
        if !self.accepts(typed.ty, typed.subject)? {
            self.refuse(typed.advisory_if(self.is_advisory))?;
        }
        if self.is_variable {
            typed.made_by(Op::Variable)?;
        }
        if self.is_constant { typed.constant(&rules::CONSTANT_OPERAND) } else { Some(()) }
    }

    #[cold]
    fn refuse(&self, mut typed: Typed) -> Option<()> {
        let subject = typed.subject;
        if is_logical_pointer(subject.check, typed.ty)
            && !super::CORE.get(subject.opcode.0).is_some_and(Signature::takes_pointers)
        {
            typed = typed.enforced();
        }
        match self.form {
            Form::Same(anchor) => {
                typed.has_type(anchor.ty(typed.subject)?, format_args!("like {}", anchor.name(typed.subject)))
            }
            _ => typed.is(false, self.words(typed.subject)),
        }
    }

    /// `None` if that depends on a type that is at fault.
    pub fn accepts(&self, ty: KnownType, subject: &Subject) -> Option<bool> {
        let has_count = || self.counts.is_empty() || self.counts.iter().any(|&count| ty.may_have(count));
        let agrees = |anchor: Option<Anchor>, test: fn(KnownType, KnownType) -> bool| match anchor {
            Some(anchor) => anchor.ty(subject).map(|other| test(ty, other)),
            None => Some(true),
        };
        Some(match self.form {
            Form::Numeric => {
                self.scalars.intersects(ty.scalar)
                    && self.shapes.intersects(ty.shape)
                    && (self.widths.is_empty() || self.widths.contains(&ty.width))
                    && has_count()
                    && agrees(self.sized_like, |a, b| a.is_sized_like(b))?
                    && agrees(self.wide_as, |a, b| a.width == b.width)?
                    && agrees(self.made_like, |a, b| a.component().id == b.component().id)?
            }
            Form::Same(anchor) => ty.id == anchor.ty(subject)?.id,
            Form::Declared(opcode) => ty.opcode == opcode,
            Form::Pointer(classes, pointee) => {
                ty.storage_class.is_some_and(|class| classes.is_empty() || classes.contains(&class))
                    && match pointee.filter(|_| ty.opcode == Op::TypePointer) {
                        Some(pointee) => pointee.accepts(ty.element()?, subject)?,
                        None => true,
                    }
            }
            Form::Array(element) => {
                ty.opcode == Op::TypeArray && has_count() && element.accepts(ty.element()?, subject)?
            }
            Form::Pair(first, second) => {
                ty.opcode == Op::TypeStruct
                    && ty.count == Some(2)
                    && first.accepts(ty.part(0)?, subject)?
                    && second.accepts(ty.part(1)?, subject)?
            }
            _ => true,
        })
    }
}

impl Anchor {
    #[inline]
    fn ty<'c>(self, subject: &Subject<'c>) -> Option<KnownType<'c>> {
        let Self::Operand(index) = self else { return subject.result_type };
        let id = Id(subject.instruction.word(subject.first_operand + usize::from(index))?);
        subject.check.known_type(subject.check.module.type_of(id)?)
    }
}

impl<'c> Operand<'c> {
    /// It must be a value as expected.
    pub fn expect(self, expected: Expect) -> Option<Typed<'c>> {
        self.used_value().filter(|&value| expected.check(value).is_some())
    }
}

impl Typed<'_> {
    pub fn expect(self, expected: Expect) -> Option<()> {
        expected.check(self)
    }
}
