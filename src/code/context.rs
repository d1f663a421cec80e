//! What every pass asks about a module's ids and types.

use super::plan::{Plan, given_name};
use super::tree::{Expression, Form, Locals, ValueType};
use crate::binary::{Id, Instruction, TypeId, views};
use crate::grammar::{Kind, Op, OpenClStd, StorageClass};
use crate::limits;
use crate::module::{ImageType, Module, Type};

/// The characters of a name such as `_123`.
pub(super) const UNNAMED_WIDTH: usize = 4;
/// About how many characters a statement may grow to.
pub(super) const STATEMENT_WIDTH: usize = 130;

#[derive(Clone, Copy)]
pub(super) struct Context<'m> {
    pub module: &'m Module,
    pub plan: &'m Plan,
}

impl Context<'_> {
    pub fn value_type(self, id: TypeId) -> ValueType {
        self.plan.numeric_types.get(&id).copied().unwrap_or(ValueType::Declared(id))
    }

    pub fn type_of(self, value: Id) -> ValueType {
        self.module.type_of(value).map_or(ValueType::Unknown, |id| self.value_type(id))
    }

    /// Types that differ only in their layout are one in GLSL.
    pub fn is_same_type(self, one: ValueType, other: ValueType) -> bool {
        one == other || self.type_name(one) == self.type_name(other)
    }

    pub fn fixed_u32(self, word: u32) -> Option<u32> {
        self.module.fixed_u32(Id(word))
    }

    pub fn given_name(self, id: Id) -> Option<String> {
        given_name(self.module, id)
    }

    pub fn is_pointer(self, value_type: ValueType) -> bool {
        matches!(value_type.declaration(self.module), Some(Type::Pointer { .. }))
    }

    pub fn pointee(self, pointer: ValueType) -> Option<ValueType> {
        let Type::Pointer { pointee, .. } = pointer.declaration(self.module)? else { return None };
        Some(self.value_type(pointee?))
    }

    /// Whether it is a pointer that `GL_EXT_buffer_reference` can say.
    pub fn is_buffer_reference(self, pointer: ValueType) -> bool {
        let found = pointer.declaration(self.module);
        matches!(
            found,
            Some(Type::Pointer { storage_class: StorageClass::PhysicalStorageBuffer, pointee: Some(_) })
        )
    }

    /// Whether it is a buffer reference with the members of a struct. Any other has one member, `value`.
    pub fn refers_to_block(self, pointer: ValueType) -> bool {
        let pointee = self.pointee(pointer).filter(|_| self.is_buffer_reference(pointer));
        matches!(pointee.and_then(|pointee| pointee.declaration(self.module)), Some(Type::Struct { .. }))
    }

    /// What is left of a type when its arrays are taken off.
    pub fn innermost(self, mut value_type: ValueType) -> ValueType {
        for _ in 0..limits::SPELLED_OUT_DEPTH {
            match value_type.declaration(self.module) {
                Some(Type::Array { element, .. } | Type::RuntimeArray { element }) => {
                    value_type = self.value_type(element)
                }
                _ => break,
            }
        }
        value_type
    }

    pub fn is_opaque(self, value_type: ValueType) -> bool {
        matches!(
            self.innermost(value_type).declaration(self.module),
            Some(
                Type::Image(_)
                    | Type::Sampler
                    | Type::SampledImage { .. }
                    | Type::Other(Op::TypeAccelerationStructureKHR)
            )
        )
    }

    pub fn image_type(self, value_type: ValueType) -> Option<ImageType> {
        let image = match value_type.declaration(self.module)? {
            Type::SampledImage { image } => self.module.get_type(image)?,
            other => other,
        };
        if let Type::Image(image) = image { Some(image) } else { None }
    }

    /// The number of components, columns, elements or members, unless specialization can change it.
    pub fn length(self, composite: ValueType) -> Option<u32> {
        match composite.declaration(self.module) {
            Some(Type::Matrix { count, .. }) => Some(count),
            Some(Type::Array { length, .. }) => self.module.fixed_u32(length),
            Some(Type::Struct { members }) => Some(members.iter().len() as u32),
            _ => composite.is_vector().then(|| composite.count()),
        }
    }

    /// The type of a part that any index picks.
    pub fn element_type(self, composite: ValueType) -> Option<ValueType> {
        match composite.declaration(self.module) {
            Some(Type::Struct { .. }) => None,
            Some(Type::Other(_)) => Some(self.value_type(
                self.module.definition(composite.id()?)?.view::<views::TypeCooperativeMatrix>()?.component,
            )),
            _ => self.part_type(composite, 0),
        }
    }

    pub fn part_type(self, composite: ValueType, index: u32) -> Option<ValueType> {
        match composite {
            ValueType::Declared(id) => Some(self.value_type(self.module.element_type(id, index)?)),
            _ => composite.is_vector().then(|| composite.with_count(1)),
        }
    }

    pub fn is_descriptor(self, id: Id) -> bool {
        use StorageClass as Class;
        let class = self.plan.variable(id).map(|variable| variable.storage_class);
        matches!(class, Some(Class::UniformConstant | Class::Uniform | Class::StorageBuffer))
            && !self.plan.is_kernel
    }

    /// Whether GLSL can name its parts but not read or write it whole: a block, or an array that it sizes itself.
    pub fn has_no_value(self, target: &Expression) -> bool {
        let variable =
            |node: &Expression| if let Form::Global(id) = node.form { self.plan.variable(id) } else { None };
        match target.form {
            Form::Index => {
                variable(&target.operands[0]).is_some_and(|found| found.block.is_some() && found.is_array)
            }
            Form::Dereference => self.refers_to_block(target.operands[0].value_type),
            _ => variable(target).is_some_and(|found| {
                found.block.is_some() || found.is_per_vertex || found.is_array && found.built_in.is_some()
            }),
        }
    }

    /// About how many characters an expression takes.
    pub fn width(self, locals: &Locals, node: &Expression) -> usize {
        let own = match &node.form {
            &Form::Local(local) => locals[local].name.as_ref().map_or(UNNAMED_WIDTH, String::len),
            &(Form::Global(id) | Form::CallFunction(id)) => self.plan.name(id).len(),
            &Form::Member(structure, member) => 1 + self.plan.member_name(structure, member).len(),
            Form::Call(name) => name.len() + 2 * node.operands.len(),
            Form::Construct => UNNAMED_WIDTH + 2 * node.operands.len(),
            _ => 3,
        };
        own + node.operands.iter().map(|operand| self.width(locals, operand)).sum::<usize>()
    }

    /// Whether it is an extended instruction that only computes, as long as it is given no pointer.
    pub fn is_mathematics(self, instruction: Instruction) -> bool {
        match self.module.extended_instruction(instruction) {
            Some((Kind::OpenClStd, number)) => OpenClStd(number) != OpenClStd::printf,
            Some((set, _)) => matches!(set, Kind::GlslStd450 | Kind::AmdTrinaryMinMax),
            None => false,
        }
    }
}
