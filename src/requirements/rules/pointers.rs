//! Variables, and pointers that are chosen at run time.

use super::Traits;
use crate::binary::views;
use crate::binary::{Id, Instruction};
use crate::grammar::{Capability, Decoration, Op, StorageClass};
use crate::module::Type;
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

impl<'m> Scan<'m> {
    pub(super) fn variable(&mut self, instruction: Instruction<'m>) {
        let is_local =
            matches!(instruction.view(), Some(views::Variable { storage_class: StorageClass::Function, .. }));
        if is_local && !self.any_traits.has(Traits::NARROW.with(Traits::POINTER)) {
            return;
        }
        let Some(variable) = instruction.result_id().and_then(|id| self.module.variable(id)) else { return };
        let Some(data_type) = variable.data_type.map(Id::from) else { return };
        let element = self.innermost_element(data_type);
        if self.traits(element).has(Traits::NARROW.with(Traits::POINTER)) {
            self.narrow_storage(variable.storage_class, data_type);
            self.variable_pointer(Some(element), "a variable that holds a pointer");
        }
        let is_of_stage = matches!(variable.storage_class, StorageClass::Input | StorageClass::Output);
        if self.is_kernel || is_local || is_of_stage {
            return;
        }
        self.descriptor_variable(variable, data_type);
        self.add_placement(variable.storage_class, data_type);
        if variable.storage_class == StorageClass::Workgroup {
            // 06372
            if variable.initializer.is_some() {
                self.require_member(
                    Member::shaderZeroInitializeWorkgroupMemory,
                    "initialized workgroup memory",
                );
            }
            if self.module.decoration(data_type, Decoration::Block).is_some() {
                self.require(Capability::WorkgroupMemoryExplicitLayoutKHR, "a block in workgroup memory");
            }
        }
    }

    pub(super) fn variable_pointers(&mut self, instruction: Instruction<'m>) {
        if !self.any_traits.has(Traits::POINTER) {
            return;
        }
        let type_of = |value: Option<Id>| self.module.type_of(value?).map(Id::from);
        let result_type = instruction.result_type().map(Id::from);
        match instruction.opcode() {
            Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => {
                self.variable_pointer(
                    type_of(instruction.view::<views::PointerComparison>().map(|it| it.left)),
                    "comparing pointers",
                );
            }
            Op::Load
            | Op::Select
            | Op::Phi
            | Op::ConstantNull
            | Op::Function
            | Op::PtrAccessChain
            | Op::UntypedPtrAccessChainKHR => self.variable_pointer(result_type, "a computed pointer"),
            Op::FunctionCall => {
                self.variable_pointer(result_type, "a computed pointer");
                for &argument in
                    instruction.view::<views::FunctionCall>().iter().flat_map(|call| call.arguments)
                {
                    self.pointer_argument(argument);
                }
            }
            _ => {}
        }
    }

    /// Only a whole workgroup variable may be passed without variable pointers.
    fn pointer_argument(&mut self, argument: Id) {
        let Some(definition) = self.module.definition(argument) else { return };
        let Some(type_id) = definition.result_type().map(Id::from) else { return };
        let is_whole =
            matches!(definition.opcode(), Op::Variable | Op::UntypedVariableKHR | Op::FunctionParameter);
        if self.traits(type_id).has(Traits::POINTER)
            && !(is_whole && self.storage_class(type_id) == Some(StorageClass::Workgroup))
        {
            self.variable_pointer(Some(type_id), "a pointer as an argument");
        }
    }

    fn variable_pointer(&mut self, type_id: Option<Id>, cause: &'static str) {
        let type_id = type_id.filter(|&type_id| self.traits(type_id).has(Traits::POINTER));
        match type_id.and_then(|type_id| self.storage_class(type_id)) {
            Some(StorageClass::Workgroup) => self.require(Capability::VariablePointers, cause),
            Some(_) => self.require(Capability::VariablePointersStorageBuffer, cause),
            None => {}
        }
    }

    pub(super) fn storage_class(&self, pointer_type: Id) -> Option<StorageClass> {
        match self.module.get_type(pointer_type)? {
            Type::Pointer { storage_class, .. } => Some(storage_class),
            _ => None,
        }
    }
}
