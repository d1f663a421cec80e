//! The rules that the grammar leaves out. They follow the SPIR-V specification, its extensions, and
//! the appendix "Vulkan Environment for SPIR-V", whose rules are cited by the number of their VUID.

mod arithmetic;
mod atomics;
mod descriptors;
mod images;
mod layouts;
pub(super) mod limits;
mod modes;
mod narrow_types;
mod pointers;
mod scopes;
mod stages;
mod subgroups;
mod types;

pub(super) use layouts::Placement;
pub(super) use modes::vulkan_subject;
pub(super) use subgroups::STAGE_FLAGS;
pub(super) use types::Traits;

use super::demand::{Strength, Subject};
use super::scan::Scan;
use super::vulkan::registry::Member;
use crate::binary::views;
use crate::binary::{Id, Instruction};
use crate::grammar::{Capability, Class, Decoration, Kind, Op, Version};
use crate::module::Type;

/// A feature or property that exists for floats of 16, 32 and 64 bits, in that order.
type ByWidth = [Member; 3];

fn for_width<T: Copy>(choices: [T; 3], width: u32) -> Option<T> {
    [16, 32, 64].iter().position(|&it| it == width).map(|index| choices[index])
}

impl<'m> Scan<'m> {
    /// An opcode that the grammar lets every module use gets here only if `plan` lets it through.
    #[inline(never)]
    pub(super) fn apply_rules(&mut self, instruction: Instruction<'m>) {
        match instruction.opcode() {
            Op::ExtInst => {}
            Op::Extension => instruction
                .view()
                .into_iter()
                .for_each(|views::Extension { name }| self.extension(&name.decode())),
            Op::ExtInstImport => instruction
                .view()
                .into_iter()
                .for_each(|views::ExtInstImport { name }| self.import(&name.decode())),
            opcode @ (Op::ExtInstWithForwardRefsKHR | Op::TerminateInvocation) => {
                self.entry_rule(Kind::Op, opcode.0)
            }
            Op::Variable | Op::UntypedVariableKHR => self.variable(instruction),
            Op::AccessChain | Op::InBoundsAccessChain => self.descriptor_index(instruction),
            Op::ImageRead | Op::ImageSparseRead | Op::ImageWrite => self.image_access(instruction),
            Op::ReadClockKHR => self.clock(instruction),
            Op::GroupNonUniformRotateKHR => self.subgroup_operation(instruction),
            Op::CooperativeMatrixLoadKHR => {
                self.matrix_layout(instruction.view::<views::CooperativeMatrixLoad>().map(|it| it.layout))
            }
            Op::CooperativeMatrixStoreKHR => {
                self.matrix_layout(instruction.view::<views::CooperativeMatrixStore>().map(|it| it.layout))
            }
            opcode => match opcode.class() {
                Class::Annotation | Class::Debug | Class::ModeSetting => {}
                Class::TypeDeclaration => self.type_declaration(instruction),
                Class::Atomic => self.atomic(instruction),
                Class::NonUniform => self.subgroup_operation(instruction),
                Class::Reserved => self.ray_flags(instruction),
                _ => {
                    self.arithmetic(instruction);
                    self.variable_pointers(instruction);
                }
            },
        }
    }

    /// Rules that an enumerant sets off, beside what the grammar says of it.
    pub(super) fn enumerant_rules(&mut self, instruction: Instruction<'m>, kind: Kind, value: u32) {
        self.entry_rule(kind, value);
        match kind {
            Kind::Capability => self.capability(Capability(value)),
            Kind::ExecutionModel => self.execution_model(value),
            Kind::ExecutionMode => self.execution_mode(instruction),
            Kind::Decoration if value == Decoration::FPFastMathMode.0 => {
                self.fast_math_decoration(instruction)
            }
            Kind::Decoration if value == Decoration::NonWritable.0 => self.non_writable(instruction),
            Kind::ImageOperands => self.image_operands(instruction.opcode(), value),
            Kind::Op if Op(value) == Op::UConvert && !self.is_kernel => {
                let subject = Subject::Extension("SPV_AMD_gpu_shader_int16", Some(Version::new(1, 4)));
                self.demand(Strength::Firm, subject, "UConvert in a specialization constant");
            }
            _ => {}
        }
    }

    fn value_type(&self, value: Option<Id>) -> Option<Type<'m>> {
        self.module.value_type(value?)
    }

    /// The type of a value's components, and their number.
    fn components(&self, value: Option<Id>) -> Option<(Type<'m>, u32)> {
        match self.value_type(value)? {
            Type::Vector { component, count } => Some((self.module.get_type(component)?, count)),
            scalar => Some((scalar, 1)),
        }
    }

    /// The value of an integer constant that no specialization can change.
    fn fixed_value(&self, id: Id) -> Option<u32> {
        self.module.fixed_u32(id)
    }

    fn is_constant(&self, id: Id) -> bool {
        self.module.definition(id).is_some_and(|found| found.opcode().class() == Class::ConstantCreation)
    }
}
