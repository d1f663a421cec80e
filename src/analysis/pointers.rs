//! Where a pointer comes from: its access chains, its root variable, and the part of that which it covers.

use crate::binary::{ConstantId, Field, Fields, Id, Instruction, TypeId, views};
use crate::grammar::{Op, StorageClass};
use crate::limits;
use crate::module::{Module, Type};

/// Parts of a variable are told apart by this many indexes.
const PATH_LENGTH: usize = 8;

/// The operands of any of the eight access chains.
#[derive(Clone, Copy)]
pub(crate) struct AccessChain<'m> {
    /// What an untyped chain reads its base as.
    pub declared_type: Option<TypeId>,
    pub base: Id,
    /// The first index of a pointer chain, which steps over neighbours of the base.
    pub element: Option<Id>,
    pub indexes: &'m [Id],
}

impl<'m> crate::binary::View<'m> for AccessChain<'m> {
    #[cfg_attr(feature = "full", inline(always))]
    fn of(instruction: Instruction<'m>) -> Option<Self> {
        let (is_untyped, has_element) = match instruction.opcode() {
            Op::AccessChain | Op::InBoundsAccessChain => (false, false),
            Op::PtrAccessChain | Op::InBoundsPtrAccessChain => (false, true),
            Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => (true, false),
            Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR => (true, true),
            _ => return None,
        };
        let fields = &mut Fields { words: instruction.operand_words().get(2..)? };
        Some(Self {
            declared_type: if is_untyped { Some(Field::read(fields)?) } else { None },
            base: Field::read(fields)?,
            element: if has_element { Some(Field::read(fields)?) } else { None },
            indexes: Field::read(fields)?,
        })
    }
}

/// One index of an access chain.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The type that is indexed.
    pub composite: TypeId,
    pub index: Id,
    /// The index's value, if the composite is a struct.
    pub member: Option<u32>,
    /// The type that is reached.
    pub element: TypeId,
}

impl<'m> AccessChain<'m> {
    /// The type that the indexes start in.
    pub fn base_type(self, module: &Module) -> Option<TypeId> {
        self.declared_type.or_else(|| module.pointee(self.base))
    }

    /// The indexes with their types. It ends early at one that leads nowhere.
    pub fn steps(self, module: &'m Module) -> impl Iterator<Item = Step> {
        self.indexes.iter().scan(self.base_type(module), |current, &index| {
            let composite = (*current)?;
            let member = match module.get_type(composite)? {
                Type::Struct { .. } => Some(module.constant_u32(index)?),
                _ => None,
            };
            *current = module.element_type(composite, member.unwrap_or(0));
            Some(Step { composite, index, member, element: (*current)? })
        })
    }
}

/// How an instruction makes one pointer from another.
#[derive(Clone, Copy)]
pub(crate) struct Derivation<'m> {
    pub base: Id,
    /// `None` if the result may point anywhere in the variable.
    pub indexes: Option<&'m [Id]>,
}

impl<'m> Derivation<'m> {
    /// A copy or a cast is one whatever its operand is, so see that the base is a pointer.
    pub fn of(instruction: Instruction<'m>) -> Option<Self> {
        if let Some(AccessChain { declared_type, base, element, indexes }) = instruction.view() {
            return Some(Self {
                base,
                indexes: (declared_type.is_none() && element.is_none()).then_some(indexes),
            });
        }
        let indexes = match instruction.opcode() {
            Op::CopyObject => Some(&[][..]),
            Op::RawAccessChainNV
            | Op::ImageTexelPointer
            | Op::BufferPointerEXT
            | Op::Bitcast
            | Op::PtrCastToGeneric
            | Op::GenericCastToPtr
            | Op::GenericCastToPtrExplicit => None,
            _ => return None,
        };
        Some(Self { base: instruction.view::<views::Unary>()?.operand, indexes })
    }
}

/// A part of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    indexes: [u32; PATH_LENGTH],
    length: u8,
    /// Whether [`Self::path`] is the whole way.
    pub is_exact: bool,
}

impl Part {
    pub const WHOLE: Self = Self { indexes: [0; PATH_LENGTH], length: 0, is_exact: true };
    pub const UNKNOWN: Self = Self { is_exact: false, ..Self::WHOLE };

    /// The indexes that lead to it, as far as they are constant whatever the specialization.
    pub fn path(&self) -> &[u32] {
        &self.indexes[..self.length.into()]
    }

    /// What a pointer that is derived from one to this part covers.
    pub fn narrowed(mut self, module: &Module, derivation: Derivation) -> Self {
        let Some(indexes) = derivation.indexes else { return Self::UNKNOWN };
        for &index in indexes {
            match (module.fixed_u32(index), self.indexes.get_mut(usize::from(self.length))) {
                (Some(value), Some(slot)) if self.is_exact => (*slot, self.length) = (value, self.length + 1),
                _ => return Self { is_exact: false, ..self },
            }
        }
        self
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.path().iter().zip(other.path()).all(|(own, other)| own == other)
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.is_exact && other.path().starts_with(self.path())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PointerPath {
    /// A variable or a parameter, or else a pointer that is loaded, selected or returned.
    pub root: Id,
    pub part: Part,
}

impl Module {
    pub(crate) fn is_pointer(&self, value: Id) -> bool {
        self.storage_class(value).is_some()
    }

    /// The memory that a pointer points into.
    pub(crate) fn storage_class(&self, pointer: Id) -> Option<StorageClass> {
        let Type::Pointer { storage_class, .. } = self.value_type(pointer)? else { return None };
        Some(storage_class)
    }

    /// The type that a typed pointer points to.
    pub(crate) fn pointee(&self, pointer: Id) -> Option<TypeId> {
        let Type::Pointer { pointee, .. } = self.value_type(pointer)? else { return None };
        pointee
    }

    /// The value of an integer constant that no specialization can change.
    pub(crate) fn fixed_u32(&self, id: impl Into<Id>) -> Option<u32> {
        let constant = self.constant(ConstantId(id.into())).filter(|constant| !constant.is_specializable)?;
        constant.value.to_u64()?.try_into().ok()
    }

    /// The derivations that lead to a pointer, from the last to the first.
    pub(crate) fn derivations(&self, pointer: Id) -> impl Iterator<Item = Derivation<'_>> {
        let of = |id| Derivation::of(self.definition(id)?).filter(|found| self.is_pointer(found.base));
        std::iter::successors(of(pointer), move |later| of(later.base)).take(limits::POINTER_DERIVATIONS)
    }

    /// What a pointer points into. For an image or another handle: what that was loaded from.
    pub(crate) fn pointer_root(&self, pointer: Id) -> Id {
        let pointer = self.handle_source(pointer);
        self.derivations(pointer).last().map_or(pointer, |first| first.base)
    }

    /// [`Self::pointer_root`], and the part of it.
    pub(crate) fn pointer_path(&self, pointer: Id) -> PointerPath {
        let pointer = self.handle_source(pointer);
        let derivations: Vec<_> = self.derivations(pointer).collect();
        PointerPath {
            root: derivations.last().map_or(pointer, |first| first.base),
            part: derivations.iter().rfold(Part::WHOLE, |part, &next| part.narrowed(self, next)),
        }
    }

    fn handle_source(&self, handle: Id) -> Id {
        let source = |&id: &Id| {
            let definition = self.definition(id).filter(|_| !self.is_pointer(id))?;
            let passes_on =
                matches!(definition.opcode(), Op::Load | Op::CopyObject | Op::SampledImage | Op::Image);
            Some(definition.view::<views::Unary>().filter(|_| passes_on)?.operand)
        };
        std::iter::successors(Some(handle), source).take(limits::POINTER_DERIVATIONS).last().unwrap_or(handle)
    }
}
