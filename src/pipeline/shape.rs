//! Types in a form that can be compared between modules, where ids mean nothing.

use crate::binary::TypeId;
use crate::limits;
use crate::module::Module;
use crate::module::Type;

/// The work that is left for walks over types, which can double at each level of nesting.
pub(super) struct Budget {
    steps_left: u32,
    has_refused: bool,
}

impl Budget {
    pub fn new() -> Self {
        Self { steps_left: limits::PIPELINE_STEPS, has_refused: false }
    }

    /// Pays for these steps, if enough is left.
    pub fn spend(&mut self, steps: u32) -> Option<()> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left == 0 { self.refuse() } else { Some(()) }
    }

    /// Notes that some work was left undone.
    pub fn refuse(&mut self) -> Option<()> {
        self.has_refused = true;
        None
    }

    pub fn has_refused(&self) -> bool {
        self.has_refused
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScalarKind {
    Float,
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Scalar {
    pub kind: ScalarKind,
    pub bits: u32,
}

impl Scalar {
    fn of(module: &Module, id: TypeId) -> Option<Self> {
        let (kind, bits) = match module.get_type(id)? {
            Type::Float { width, .. } => (ScalarKind::Float, width),
            Type::Int { width, signed: true } => (ScalarKind::Signed, width),
            Type::Int { width, signed: false } => (ScalarKind::Unsigned, width),
            // A buffer reference is an address.
            Type::Pointer { .. } => (ScalarKind::Unsigned, u64::BITS),
            _ => return None,
        };
        Some(Self { kind, bits })
    }

    /// How many components of a location it takes.
    pub fn components(self) -> u32 {
        if self.bits > u32::BITS { 2 } else { 1 }
    }

    /// Whether they are the same, but perhaps for the sign.
    pub fn is_like(self, other: Self) -> bool {
        self.bits == other.bits && (self.kind == ScalarKind::Float) == (other.kind == ScalarKind::Float)
    }
}

/// A scalar, a vector or a matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Numeric {
    pub scalar: Scalar,
    pub rows: u32,
    pub columns: u32,
}

impl Numeric {
    pub fn of(module: &Module, id: TypeId) -> Option<Self> {
        let (column, columns) = match module.get_type(id)? {
            Type::Matrix { column, count } => (column, count),
            _ => (id, 1),
        };
        let (component, rows) = match module.get_type(column)? {
            Type::Vector { component, count } => (component, count),
            _ => (column, 1),
        };
        Some(Self { scalar: Scalar::of(module, component)?, rows, columns })
    }

    pub fn is_matrix(self) -> bool {
        self.columns > 1
    }
}

/// A type with the module that declares it.
#[derive(Clone, Copy)]
pub(super) struct TypeIn<'m> {
    pub module: &'m Module,
    pub id: TypeId,
}

impl TypeIn<'_> {
    /// Without the structs of one member that compilers put around a type.
    pub fn unwrapped(mut self) -> Self {
        while let Some(Type::Struct { members }) = self.module.get_type(self.id)
            && let (Some(only), None) = (members.get(0), members.get(1))
        {
            self.id = only;
        }
        self
    }

    /// Whether the two are built alike, whatever their names. Past the budget, they are taken to be.
    pub fn is_equivalent(self, other: Self, budget: &mut Budget) -> bool {
        if budget.spend(1).is_none() {
            return true;
        }
        let mut parts_are =
            |ours, theirs| Self { id: ours, ..self }.is_equivalent(Self { id: theirs, ..other }, budget);
        match (self.module.get_type(self.id), other.module.get_type(other.id)) {
            (Some(Type::Struct { members: ours }), Some(Type::Struct { members: theirs })) => {
                ours.iter().len() == theirs.iter().len()
                    && ours.iter().zip(theirs.iter()).all(|(ours, theirs)| parts_are(ours, theirs))
            }
            (
                Some(Type::Array { element, length }),
                Some(Type::Array { element: theirs, length: their_length }),
            ) => {
                self.module.constant_u32(length) == other.module.constant_u32(their_length)
                    && parts_are(element, theirs)
            }
            (Some(ours), Some(theirs))
                if std::mem::discriminant(&ours) != std::mem::discriminant(&theirs) =>
            {
                false
            }
            _ => Numeric::of(self.module, self.id) == Numeric::of(other.module, other.id),
        }
    }
}
