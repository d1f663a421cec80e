//! Types, decoded from their instructions on demand.

use super::Globals;
use super::{IdMap, Module};
use crate::binary::{ConstantId, Error, Id, Instruction, Problem, TypeId};
use crate::grammar::{AccessQualifier, Class, Dim, FPEncoding, ImageFormat, Op, StorageClass};
use crate::limits;
use crate::number::{FloatFormat, NumberFormat};

/// A type. Its parts are ids, because pointers form cycles and nested structs can double at each level.
///
/// A walk through parts that does not follow pointers ends within 1,024 steps, in any module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "variants and fields have the names of the specification's instructions")]
#[non_exhaustive]
pub enum Type<'m> {
    Void,
    Bool,
    Int {
        width: u32,
        signed: bool,
    },
    Float {
        width: u32,
        encoding: Option<FPEncoding>,
    },
    Vector {
        component: TypeId,
        count: u32,
    },
    /// `OpTypeVectorIdEXT`, whose component count is a constant.
    VectorId {
        component: TypeId,
        count: ConstantId,
    },
    Matrix {
        column: TypeId,
        count: u32,
    },
    Image(ImageType),
    Sampler,
    SampledImage {
        image: TypeId,
    },
    Array {
        element: TypeId,
        length: ConstantId,
    },
    RuntimeArray {
        element: TypeId,
    },
    Struct {
        members: TypeIds<'m>,
    },
    /// An untyped pointer has no pointee.
    Pointer {
        storage_class: StorageClass,
        pointee: Option<TypeId>,
    },
    Function {
        return_type: TypeId,
        parameters: TypeIds<'m>,
    },
    /// Any other type. [`Module::definition`] has its operands.
    Other(Op),
    /// A type whose instruction is too short, or that contains itself or is nested too deep.
    Broken,
}

/// The operands of `OpTypeImage`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageType {
    /// The type of the components that sampling or reading gives.
    pub sampled_type: TypeId,
    /// The dimensionality.
    pub dim: Dim,
    /// 0 for no depth image, 1 for a depth image, 2 for unknown.
    pub depth: u32,
    /// Whether it has layers.
    pub arrayed: bool,
    /// Whether it is multisampled.
    pub multisampled: bool,
    /// 1 for use with a sampler, 2 for storage, 0 if only known at run time.
    pub sampled: u32,
    /// The texel format.
    pub format: ImageFormat,
    /// How a kernel may access it.
    pub access: Option<AccessQualifier>,
}

/// The members of a struct, or the parameters of a function type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeIds<'m>(&'m [u32]);

impl<'m> TypeIds<'m> {
    /// The type at this index.
    pub fn get(self, index: u32) -> Option<TypeId> {
        self.0.get(index as usize).map(|&id| TypeId(Id(id)))
    }

    /// The types in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = TypeId> + DoubleEndedIterator + use<'m> {
        self.0.iter().map(|&id| TypeId(Id(id)))
    }
}

impl<'m> Type<'m> {
    #[cfg_attr(feature = "full", inline(always))]
    fn decode(instruction: Instruction<'m>) -> Self {
        let (type_id, constant) = (|word| TypeId(Id(word)), |word| ConstantId(Id(word)));
        let [_result, operands @ ..] = instruction.operand_words() else { return Self::Broken };
        match (instruction.opcode(), operands) {
            (Op::TypeVoid, _) => Self::Void,
            (Op::TypeBool, _) => Self::Bool,
            (Op::TypeInt, &[width, signedness, ..]) => Self::Int { width, signed: signedness != 0 },
            (Op::TypeFloat, &[width, ref encoding @ ..]) => {
                Self::Float { width, encoding: encoding.first().copied().map(FPEncoding) }
            }
            (Op::TypeVector, &[component, count, ..]) => {
                Self::Vector { component: type_id(component), count }
            }
            (Op::TypeVectorIdEXT, &[component, count, ..]) => {
                Self::VectorId { component: type_id(component), count: constant(count) }
            }
            (Op::TypeMatrix, &[column, count, ..]) => Self::Matrix { column: type_id(column), count },
            (
                Op::TypeImage,
                &[sampled_type, dim, depth, arrayed, multisampled, sampled, format, ref access @ ..],
            ) => Self::Image(ImageType {
                sampled_type: type_id(sampled_type),
                dim: Dim(dim),
                depth,
                arrayed: arrayed != 0,
                multisampled: multisampled != 0,
                sampled,
                format: ImageFormat(format),
                access: access.first().copied().map(AccessQualifier),
            }),
            (Op::TypeSampler, _) => Self::Sampler,
            (Op::TypeSampledImage, &[image, ..]) => Self::SampledImage { image: type_id(image) },
            (Op::TypeArray, &[element, length, ..]) => {
                Self::Array { element: type_id(element), length: constant(length) }
            }
            (Op::TypeRuntimeArray, &[element, ..]) => Self::RuntimeArray { element: type_id(element) },
            (Op::TypeStruct, members) => Self::Struct { members: TypeIds(members) },
            (Op::TypePointer, &[class, pointee, ..]) => {
                Self::Pointer { storage_class: StorageClass(class), pointee: Some(type_id(pointee)) }
            }
            (Op::TypeUntypedPointerKHR, &[class, ..]) => {
                Self::Pointer { storage_class: StorageClass(class), pointee: None }
            }
            (Op::TypeFunction, &[return_type, ref parameters @ ..]) => {
                Self::Function { return_type: type_id(return_type), parameters: TypeIds(parameters) }
            }
            // One of those above, and too short.
            (Op::TypeVectorIdEXT | Op::TypeUntypedPointerKHR | Op::TypePointer | Op::TypeFunction, _) => {
                Self::Broken
            }
            (opcode, _) if (Op::TypeInt..=Op::TypeRuntimeArray).contains(&opcode) => Self::Broken,
            (other, _) => Self::Other(other),
        }
    }

    /// How a literal of this type is read, if it is a scalar number.
    pub fn number_format(&self) -> Option<NumberFormat> {
        match *self {
            Self::Int { width, signed: true } => Some(NumberFormat::Signed(width)),
            Self::Int { width, signed: false } => Some(NumberFormat::Unsigned(width)),
            Self::Float { width, encoding } => FloatFormat::of_type(width, encoding).map(NumberFormat::Float),
            _ => None,
        }
    }
}

/// The words of a type's instruction that name the types it is made of.
pub(crate) fn part_words(instruction: Instruction<'_>) -> &[u32] {
    let words = instruction.operand_words();
    let parts = match instruction.opcode() {
        Op::TypeStruct | Op::TypeFunction => words.get(1..),
        Op::TypePointer => words.get(2..3),
        Op::TypeVector
        | Op::TypeVectorIdEXT
        | Op::TypeMatrix
        | Op::TypeImage
        | Op::TypeSampledImage
        | Op::TypeArray
        | Op::TypeRuntimeArray
        | Op::TypeNodePayloadArrayAMDX
        | Op::TypeCooperativeMatrixKHR
        | Op::TypeCooperativeMatrixNV
        | Op::TypeTensorARM => words.get(1..2),
        _ => None,
    };
    parts.unwrap_or_default()
}

/// The types that no walk may enter, found once so that no walk needs a guard of its own.
#[derive(Debug, Default)]
pub(super) struct BrokenTypes {
    ids: IdMap,
    pub faults: Vec<Error>,
}

impl BrokenTypes {
    pub fn new(module: &Module) -> Self {
        let mut broken = Self::default();
        let mut depths = module.id_map_for(module.globals(Globals::Types).len());
        for (TypeId(id), instruction) in module.type_declarations() {
            match depth(module, id, instruction, &depths) {
                Ok(depth) => _ = depths.insert(id, depth),
                Err(problem) => {
                    broken.ids.insert(id, 0);
                    if broken.faults.len() <= limits::LISTED_FAULTS {
                        broken.faults.push(problem.at(instruction.position()));
                    }
                }
            }
        }
        broken
    }
}

/// How deep the type `id` nests, given the depths of the sound types before it.
#[inline(never)]
fn depth(module: &Module, id: Id, instruction: Instruction, depths: &IdMap) -> Result<u32, Problem> {
    let mut depth = 1;
    for part in part_words(instruction).iter().map(|&word| Id(word)) {
        // An undefined id is reported as that.
        let Some(definition) = module.definition(part) else { continue };
        match definition.opcode() {
            opcode if opcode.class() != Class::TypeDeclaration => return Err(Problem::NotAType { id: part }),
            _ if instruction.opcode() == Op::TypePointer && part != id => {}
            Op::TypePointer | Op::TypeUntypedPointerKHR if part != id => {}
            _ if definition.index() >= instruction.index() => return Err(Problem::CyclicType { id, part }),
            _ => depth = depth.max(1 + depths.get(part).unwrap_or(0)),
        }
    }
    if depth > limits::NESTING_DEPTH { Err(Problem::NestedTooDeep { id }) } else { Ok(depth) }
}

impl Module {
    /// The type with this id.
    pub fn get_type(&self, id: impl Into<Id>) -> Option<Type<'_>> {
        self.type_with_id(id.into())
    }

    fn type_with_id(&self, id: Id) -> Option<Type<'_>> {
        let definition =
            self.definition(id).filter(|found| found.opcode().class() == Class::TypeDeclaration)?;
        // A type inside a function was never checked, and is invalid anyway.
        let is_sound =
            self.broken_types.ids.get(id).is_none() && self.function_holding(definition.index()).is_none();
        Some(if is_sound { Type::decode(definition) } else { Type::Broken })
    }

    /// The type of the value that `id` names.
    pub(crate) fn value_type(&self, id: impl Into<Id>) -> Option<Type<'_>> {
        self.get_type(self.type_of(id)?)
    }

    /// The type of a composite's element or member at this index.
    pub(crate) fn element_type(&self, composite: TypeId, index: u32) -> Option<TypeId> {
        match self.get_type(composite)? {
            Type::Vector { component, .. } | Type::VectorId { component, .. } => Some(component),
            Type::Matrix { column, .. } => Some(column),
            Type::Array { element, .. } | Type::RuntimeArray { element } => Some(element),
            Type::Struct { members } => members.get(index),
            Type::Other(
                Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV | Op::TypeNodePayloadArrayAMDX,
            ) => part_words(self.definition(composite)?).first().map(|&element| TypeId(Id(element))),
            _ => None,
        }
    }

    /// The types, in file order.
    pub fn types(&self) -> impl Iterator<Item = (TypeId, Type<'_>)> {
        self.type_declarations().filter_map(|(id, _)| Some((id, self.get_type(id)?)))
    }

    fn type_declarations(&self) -> impl Iterator<Item = (TypeId, Instruction<'_>)> {
        self.global_definitions(Globals::Types).map(|(id, instruction)| (TypeId(id), instruction))
    }

    /// The global instructions of a list with the ids that they define, duplicates left out.
    pub(super) fn global_definitions(&self, list: Globals) -> impl Iterator<Item = (Id, Instruction<'_>)> {
        self.globals(list).filter_map(|found| {
            let id = found.result_id()?;
            (self.index.definitions.get(id) == Some(found.index())).then_some((id, found))
        })
    }
}
