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

pub(super) type Rule = for<'m> fn(&mut Scan<'m>, Instruction<'m>);

/// An opcode that the grammar lets every module use gets to its rule only if `plan` lets it through.
pub(super) fn rule_for(opcode: Op) -> Rule {
    match (opcode, opcode.class()) {
        (Op::Extension, _) => |scan, it| scan.extension(it),
        (Op::ExtInstImport, _) => |scan, it| scan.import(it),
        (Op::ExtInstWithForwardRefsKHR | Op::TerminateInvocation, _) => {
            |scan, it| scan.entry_rule(Kind::Op, it.opcode().0)
        }
        (Op::Variable | Op::UntypedVariableKHR, _) => |scan, it| scan.variable(it),
        (Op::AccessChain | Op::InBoundsAccessChain, _) => |scan, it| scan.descriptor_index(it),
        (Op::ImageRead | Op::ImageSparseRead | Op::ImageWrite, _) => |scan, it| scan.image_access(it),
        (Op::ReadClockKHR, _) => |scan, it| scan.clock(it),
        (Op::CooperativeMatrixLoadKHR, _) => {
            |scan, it| scan.matrix_layout(it.view::<views::CooperativeMatrixLoad>().map(|it| it.layout))
        }
        (Op::CooperativeMatrixStoreKHR, _) => {
            |scan, it| scan.matrix_layout(it.view::<views::CooperativeMatrixStore>().map(|it| it.layout))
        }
        (Op::GroupNonUniformRotateKHR, _) | (_, Class::NonUniform) => |scan, it| scan.subgroup_operation(it),
        (Op::Select, _) => |scan, it| scan.select(it),
        (_, Class::TypeDeclaration) => |scan, it| scan.type_declaration(it),
        (_, Class::Atomic) => |scan, it| scan.atomic(it),
        (_, Class::Reserved) => |scan, it| scan.ray_flags(it),
        // These come often, and only for their capability.
        _ if (Op::MatrixTimesScalar..=Op::OuterProduct).contains(&opcode) => |_, _| {},
        (_, Class::Arithmetic | Class::Bit) => |scan, it| scan.arithmetic(it),
        (_, Class::Memory | Class::Function | Class::ControlFlow | Class::ConstantCreation) => {
            |scan, it| scan.variable_pointers(it)
        }
        _ => |_, _| {},
    }
}

impl<'m> Scan<'m> {
    /// Rules that an enumerant sets off, beside what the grammar says of it.
    pub(super) fn enumerant_rules(&mut self, instruction: Instruction<'m>, kind: Kind, value: u32) {
        self.entry_rule(kind, value);
        match kind {
            Kind::Capability => self.capability(Capability(value)),
            Kind::ExecutionModel => self.execution_model(value),
            Kind::ExecutionMode => self.execution_mode(instruction),
            // `visit` books storage classes of variables, and decorations with one number, without these.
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
