//! Arithmetic whose demands depend on the types of its operands.

use super::{ByWidth, for_width};
use crate::binary::Instruction;
use crate::binary::views;
use crate::grammar::{Capability, FPEncoding, Op, Version};
use crate::module::Type;
use crate::requirements::demand::{Strength, Subject};
use crate::requirements::scan::Scan;
use crate::requirements::vulkan::registry::Member;

const FMA: ByWidth = [Member::shaderFmaFloat16, Member::shaderFmaFloat32, Member::shaderFmaFloat64];
const DOT_OF_BYTES: &[Capability] = &[Capability::DotProductInput4x8Bit, Capability::DotProductInputAll];

impl<'m> Scan<'m> {
    pub(super) fn arithmetic(&mut self, instruction: Instruction) {
        let first_operand = || self.components(instruction.view::<views::Unary>().map(|it| it.operand));
        match instruction.opcode() {
            Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => {
                self.integer_dot_product(first_operand());
            }
            Op::Dot => {
                if let Some((Type::Float { encoding: Some(FPEncoding::BFloat16KHR), .. }, _)) =
                    first_operand()
                {
                    self.require(Capability::BFloat16DotProductKHR, "a dot product of bfloat16");
                }
            }
            Op::FDot2MixAcc32VALVE => {
                self.mixed_dot_product(first_operand(), Capability::DotProductFloat16AccFloat32VALVE)
            }
            Op::FDot2MixAcc16VALVE => {
                self.mixed_dot_product(first_operand(), Capability::DotProductFloat16AccFloat16VALVE)
            }
            // 10977 to 10979
            Op::FmaKHR => {
                if let Some((Type::Float { width, .. }, _)) = first_operand()
                    && let Some(feature) = for_width(FMA, width)
                {
                    self.require_member(feature, "OpFmaKHR at this width");
                }
            }
            // 10824
            Op::BitCount
            | Op::BitReverse
            | Op::BitFieldInsert
            | Op::BitFieldSExtract
            | Op::BitFieldUExtract => {
                if matches!(first_operand(), Some((Type::Int { width, .. }, _)) if width != 32) {
                    self.require_member(Member::maintenance9, "a bit operation on other than 32 bits");
                }
            }
            _ => {}
        }
    }

    fn integer_dot_product(&mut self, operand: Option<(Type, u32)>) {
        let (subject, cause) = match operand {
            Some((_, 1)) => {
                (Subject::Capability(Capability::DotProductInput4x8BitPacked), "a packed dot product")
            }
            Some((Type::Int { width: 8, .. }, 4)) => {
                (Subject::AnyCapability(DOT_OF_BYTES), "a dot product of bytes")
            }
            Some(_) => {
                (Subject::Capability(Capability::DotProductInputAll), "a dot product of integer vectors")
            }
            None => return,
        };
        self.demand(Strength::Firm, subject, cause);
    }

    fn mixed_dot_product(&mut self, operand: Option<(Type, u32)>, of_halves: Capability) {
        if let Some((Type::Float { encoding, .. }, _)) = operand {
            let capability =
                if encoding.is_some() { Capability::DotProductBFloat16AccVALVE } else { of_halves };
            self.require(capability, "a mixed dot product of this type");
        }
    }

    pub(super) fn select(&mut self, instruction: Instruction<'m>) {
        let condition = instruction.view::<views::Select>().map(|it| it.condition);
        match self.value_type(instruction.result_id()) {
            Some(Type::Vector { .. }) if !matches!(self.value_type(condition), Some(Type::Bool)) => {}
            Some(Type::Vector { .. } | Type::Matrix { .. } | Type::Array { .. } | Type::Struct { .. }) => {
                self.require_version(Version::new(1, 4), "OpSelect of a whole composite");
            }
            Some(Type::Image(_) | Type::Sampler | Type::SampledImage { .. }) => {
                self.require(Capability::BindlessTextureNV, "OpSelect of an image or sampler");
            }
            _ => self.variable_pointers(instruction),
        }
    }
}
