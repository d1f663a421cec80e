//! The values of constants, with specialization applied.

use std::sync::Arc;

use super::Globals;
use super::fold::Folder;
use super::{IdMap, Module, Type};
use crate::binary::views;
use crate::binary::{ConstantId, Error, Id, Instruction, Problem, TypeId};
use crate::collections::sort_by_key;
use crate::grammar::{Decoration, Op, SamplerAddressingMode, SamplerFilterMode};
use crate::limits;
use crate::number::Number;

/// A constant or a specialization constant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Constant {
    /// Its id.
    pub id: ConstantId,
    /// Its type.
    pub type_id: TypeId,
    /// Its value, after [`Module::specialize`].
    pub value: ConstantValue,
    /// The number by which a client API sets it.
    pub spec_id: Option<u32>,
    /// Whether it has a `SpecId`, or is worked out from a constant that has.
    pub is_specializable: bool,
}

/// The value of a constant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ConstantValue {
    /// A Boolean.
    Bool(bool),
    /// An integer or a float.
    Number(Number),
    /// A vector, matrix, array or struct.
    Composite(Composite),
    /// The null of a type that is no scalar. A scalar's null is its zero.
    Null,
    /// The operands of `OpConstantSampler`.
    Sampler {
        /// What happens outside the image.
        addressing_mode: SamplerAddressingMode,
        /// Whether coordinates run from 0 to 1.
        normalized: bool,
        /// How texels are mixed.
        filter_mode: SamplerFilterMode,
    },
    /// Undefined, known only to the device, or not readable.
    Unknown,
}

/// The elements of a composite. They are shared, so composites that double at each level stay small.
#[derive(Clone, Debug, PartialEq)]
pub struct Composite {
    elements: Arc<[ConstantValue]>,
    is_replicated: bool,
    depth: u32,
}

impl Composite {
    /// The elements as the module lists them. A replicated composite lists one, which stands for all.
    pub fn elements(&self) -> &[ConstantValue] {
        &self.elements
    }

    /// Whether one element stands for all.
    pub fn is_replicated(&self) -> bool {
        self.is_replicated
    }
}

impl ConstantValue {
    /// `Unknown` if it would be nested too deep.
    pub(super) fn composite(elements: Vec<Self>, is_replicated: bool) -> Self {
        let depth = 1 + elements.iter().map(Self::depth).max().unwrap_or(0);
        if depth > limits::NESTING_DEPTH {
            return Self::Unknown;
        }
        Self::Composite(Composite { elements: elements.into(), is_replicated, depth })
    }

    fn depth(&self) -> u32 {
        if let Self::Composite(composite) = self { composite.depth } else { 0 }
    }

    /// The element of a composite at this index. Every element of a null is `Null`.
    pub fn element(&self, index: u32) -> Option<&Self> {
        match self {
            Self::Composite(Composite { elements, is_replicated: true, .. }) => elements.first(),
            Self::Composite(Composite { elements, .. }) => elements.get(index as usize),
            Self::Null => Some(self),
            _ => None,
        }
    }

    /// The value of an integer that is not negative, as a length, an index or an enumerant needs it.
    pub fn to_u64(&self) -> Option<u64> {
        use crate::number::NumberFormat::{Signed, Unsigned};
        match *self {
            Self::Number(number @ Number { format: Unsigned(_), .. }) => Some(number.unsigned()),
            Self::Number(number @ Number { format: Signed(_), .. }) => number.signed().try_into().ok(),
            Self::Null => Some(0),
            _ => None,
        }
    }
}

/// A value for a specialization constant that its type cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("SpecId {spec_id} is of type {type_name}, which cannot hold \"{value}\"")]
#[non_exhaustive]
pub struct SpecializationError {
    /// The constant that was to be set.
    pub spec_id: u32,
    /// The text that was given.
    pub value: String,
    type_name: String,
}

/// The value that specialization gives to the constant with this `SpecId` and type, if any.
type GivenValue<'a> = &'a dyn Fn(u32, TypeId) -> Option<Result<ConstantValue, SpecializationError>>;

#[derive(Debug, Default)]
pub(super) struct Constants {
    list: Vec<Constant>,
    indexes: IdMap,
    pub fault: Option<Error>,
}

impl Constants {
    /// One pass in file order is enough, because a constant comes after those that it is made of.
    fn new(module: &Module, given_value: GivenValue) -> Result<Self, SpecializationError> {
        let count = module.globals(Globals::Constants).len();
        // Growing would take three times the room, for a module that is all constants.
        let mut constants =
            Self { list: Vec::with_capacity(count), indexes: module.id_map_for(count), fault: None };
        let mut element_budget = limits::FOLDED_ELEMENTS;
        for (id, instruction) in module.global_definitions(Globals::Constants) {
            let Some(type_id) = instruction.result_type() else { continue };
            let is_settable = matches!(
                instruction.opcode(),
                Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse
            );
            let spec_id = is_settable.then(|| module.decoration(id, Decoration::SpecId)?.value()).flatten();
            let value = match spec_id.and_then(|spec_id| given_value(spec_id, type_id)).transpose()? {
                Some(given) => given,
                None if instruction.opcode() == Op::SpecConstantOp => {
                    Folder { module, constants: &constants, element_budget: &mut element_budget }
                        .fold(instruction)
                }
                None => constants.declared_value(module, instruction),
            };
            let is_specializable =
                spec_id.is_some() || constants.has_specializable_operand(module, instruction);
            constants.indexes.insert(id, constants.list.len() as u32);
            constants.list.push(Constant { id: ConstantId(id), type_id, value, spec_id, is_specializable });
        }
        Ok(constants)
    }

    fn get(&self, id: Id) -> Option<&Constant> {
        self.list.get(self.indexes.get(id)? as usize)
    }

    pub fn value(&self, id: u32) -> &ConstantValue {
        self.get(Id(id)).map_or(&ConstantValue::Unknown, |constant| &constant.value)
    }

    fn has_specializable_operand(&self, module: &Module, instruction: Instruction) -> bool {
        let mut found = false;
        if !matches!(instruction.opcode(), Op::Constant | Op::ConstantComposite) {
            module.for_each_used_id(instruction, &mut |id| {
                found |= self.get(id).is_some_and(|operand| operand.is_specializable);
            });
        }
        found
    }

    fn declared_value(&mut self, module: &Module, instruction: Instruction) -> ConstantValue {
        match (instruction.opcode(), instruction.operand_words()) {
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => ConstantValue::Bool(true),
            (Op::ConstantFalse | Op::SpecConstantFalse, _) => ConstantValue::Bool(false),
            (Op::Constant | Op::SpecConstant, _) => {
                module.literal(instruction).map_or(ConstantValue::Unknown, ConstantValue::Number)
            }
            (Op::ConstantComposite | Op::SpecConstantComposite, _) => self.composite(instruction, false),
            (Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT, _) => {
                self.composite(instruction, true)
            }
            (Op::ConstantNull, _) => null(instruction.result_type().and_then(|id| module.get_type(id))),
            (Op::ConstantSampler, &[_, _, addressing_mode, normalized, filter_mode]) => {
                ConstantValue::Sampler {
                    addressing_mode: SamplerAddressingMode(addressing_mode),
                    normalized: normalized != 0,
                    filter_mode: SamplerFilterMode(filter_mode),
                }
            }
            _ => ConstantValue::Unknown,
        }
    }

    fn composite(&mut self, instruction: Instruction, is_replicated: bool) -> ConstantValue {
        let constituents =
            instruction.view().map_or(&[][..], |views::Composite { constituents }| constituents);
        let elements = constituents.iter().map(|id| self.value(id.0).clone()).collect();
        let value = ConstantValue::composite(elements, is_replicated);
        if let (ConstantValue::Unknown, Some(id)) = (&value, instruction.result_id()) {
            self.fault.get_or_insert(Problem::NestedTooDeep { id }.at(instruction.position()));
        }
        value
    }
}

/// The null value of a type.
pub(super) fn null(of: Option<Type>) -> ConstantValue {
    match of.and_then(|of| of.number_format()) {
        Some(format) => ConstantValue::Number(Number { format, bits: 0 }),
        None if of == Some(Type::Bool) => ConstantValue::Bool(false),
        None => ConstantValue::Null,
    }
}

fn parse(module: &Module, type_id: TypeId, text: &str) -> Option<ConstantValue> {
    match (module.get_type(type_id)?, text.trim()) {
        (Type::Bool, "true" | "1") => Some(ConstantValue::Bool(true)),
        (Type::Bool, "false" | "0") => Some(ConstantValue::Bool(false)),
        (other, text) => Number::parse(text, other.number_format()?).map(ConstantValue::Number),
    }
}

impl Module {
    /// Sets specialization constants by `SpecId`, and puts all others back to their defaults.
    /// Every later answer follows. As in Vulkan, an id that the module lacks is ignored.
    ///
    /// # Errors
    /// If a value is not `true`, `false` or a number that the constant's type holds. Nothing changes then.
    pub fn specialize(&mut self, values: &[(u32, &str)]) -> Result<(), SpecializationError> {
        let mut values = values.to_vec();
        sort_by_key(&mut values, |(spec_id, _)| (*spec_id).into());
        let given_value = |spec_id, type_id| {
            let up_to_it = &values[..values.partition_point(|(key, _)| *key <= spec_id)];
            let &(_, text) = up_to_it.last().filter(|(key, _)| *key == spec_id)?;
            Some(parse(self, type_id, text).ok_or_else(|| SpecializationError {
                spec_id,
                value: text.into(),
                type_name: self.scalar_name(type_id).unwrap_or_default(),
            }))
        };
        if !values.is_empty() || self.has_given_values {
            self.constants = Constants::new(self, &given_value)?.into();
            (self.cache, self.has_given_values) = (Default::default(), !values.is_empty());
        }
        Ok(())
    }

    /// The number that an `OpConstant` or `OpSpecConstant` is written with.
    pub(crate) fn literal(&self, constant: Instruction) -> Option<Number> {
        let [type_id, _, words @ ..] = constant.operand_words() else { return None };
        Number::from_words(self.get_type(Id(*type_id))?.number_format()?, words)
    }

    /// The constants and specialization constants, in file order.
    pub fn constants(&self) -> &[Constant] {
        &self.constants_table().list
    }

    /// The constant with this id.
    pub fn constant(&self, id: impl Into<Id>) -> Option<&Constant> {
        self.constants_table().get(id.into())
    }

    /// The value of an integer constant, if it is known and fits.
    pub(crate) fn constant_u32(&self, id: impl Into<Id>) -> Option<u32> {
        self.constant(id)?.value.to_u64()?.try_into().ok()
    }

    pub(super) fn constants_table(&self) -> &Constants {
        // Only a given value can be refused.
        self.constants.get_or_init(|| Constants::new(self, &|_, _| None).unwrap_or_default())
    }
}
