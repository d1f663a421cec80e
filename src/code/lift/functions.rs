//! The instructions, core and extended, that are built-in functions in GLSL.

use std::borrow::Cow;

use super::{Lifter, Operation};
use crate::binary::Instruction;
use crate::code::plan::with_small_initial;
use crate::code::tree::Sign::{Signed, Unsigned};
use crate::code::tree::{Effect, Expression, Sign, StatementKind};
use crate::grammar::{Class, GlslStd450 as Glsl, Kind, Op, OpenClStd};

/// A function's name, and the sign of its integer arguments and result.
type Function = (&'static str, Option<Sign>);

fn core_function(opcode: Op) -> Option<Function> {
    Some(match opcode {
        Op::FMod => ("mod", None),
        Op::FmaKHR => ("fma", None),
        Op::Dot => ("dot", None),
        Op::OuterProduct => ("outerProduct", None),
        Op::Transpose => ("transpose", None),
        Op::Any => ("any", None),
        Op::All => ("all", None),
        Op::IsNan => ("isnan", None),
        Op::IsInf => ("isinf", None),
        Op::BitFieldInsert => ("bitfieldInsert", None),
        Op::BitFieldSExtract => ("bitfieldExtract", Some(Signed)),
        Op::BitFieldUExtract => ("bitfieldExtract", Some(Unsigned)),
        Op::BitReverse => ("bitfieldReverse", None),
        Op::BitCount => ("bitCount", None),
        Op::DPdx => ("dFdx", None),
        Op::DPdy => ("dFdy", None),
        Op::Fwidth => ("fwidth", None),
        Op::DPdxFine => ("dFdxFine", None),
        Op::DPdyFine => ("dFdyFine", None),
        Op::FwidthFine => ("fwidthFine", None),
        Op::DPdxCoarse => ("dFdxCoarse", None),
        Op::DPdyCoarse => ("dFdyCoarse", None),
        Op::FwidthCoarse => ("fwidthCoarse", None),
        Op::ImageSparseTexelsResident => ("sparseTexelsResidentARB", Some(Signed)),
        Op::CooperativeMatrixMulAddKHR => ("coopMatMulAdd", None),
        _ => return None,
    })
}

/// Those of GLSL.std.450 that are more than the grammar's name with a small first letter.
fn respelled_function(instruction: Glsl) -> Option<Function> {
    Some(match instruction {
        Glsl::FAbs | Glsl::SAbs => ("abs", Some(Signed)),
        Glsl::FSign | Glsl::SSign => ("sign", Some(Signed)),
        Glsl::Atan2 => ("atan", None),
        Glsl::InverseSqrt => ("inversesqrt", None),
        Glsl::MatrixInverse => ("inverse", None),
        Glsl::FMin | Glsl::NMin | Glsl::SMin => ("min", Some(Signed)),
        Glsl::UMin => ("min", Some(Unsigned)),
        Glsl::FMax | Glsl::NMax | Glsl::SMax => ("max", Some(Signed)),
        Glsl::UMax => ("max", Some(Unsigned)),
        Glsl::FClamp | Glsl::NClamp | Glsl::SClamp => ("clamp", Some(Signed)),
        Glsl::UClamp => ("clamp", Some(Unsigned)),
        Glsl::FMix | Glsl::IMix => ("mix", None),
        Glsl::SmoothStep => ("smoothstep", None),
        Glsl::FaceForward => ("faceforward", None),
        Glsl::FindILsb => ("findLSB", None),
        Glsl::FindSMsb => ("findMSB", Some(Signed)),
        Glsl::FindUMsb => ("findMSB", Some(Unsigned)),
        _ => return None,
    })
}

impl<'m> Lifter<'m> {
    pub(super) fn core_function(&mut self, operation: Operation) -> Option<Expression> {
        let (name, sign) = core_function(operation.opcode)?;
        let call = self.built_in_call(name.into(), sign, operation, operation.operands);
        let is_derivative = operation.opcode.class() == Class::Derivative;
        Some(call.with_effect(if is_derivative { Effect::Convergent } else { Effect::None }))
    }

    fn built_in_call(
        &mut self,
        name: Cow<'static, str>,
        sign: Option<Sign>,
        operation: Operation,
        words: &[u32],
    ) -> Expression {
        let signed_from = match &*name {
            "bitfieldExtract" => 1,
            "bitfieldInsert" => 2,
            _ => usize::MAX,
        };
        let arguments = words.iter().enumerate().map(|(position, &word)| match sign {
            _ if position >= signed_from => self.value(word).with_sign(Signed),
            Some(sign) => self.value(word).with_sign(sign),
            None => self.value(word),
        });
        let arguments = arguments.collect();
        let result_sign =
            if matches!(&*name, "bitCount" | "findLSB" | "findMSB") { Some(Signed) } else { sign };
        let result_type =
            result_sign.map_or(operation.result_type, |sign| operation.result_type.with_sign(sign));
        Expression::call(name, result_type, arguments).at(self.origin)
    }

    pub(super) fn extended(&mut self, instruction: Instruction<'m>, operation: Operation) -> Option<()> {
        let (set, number) = self.context.module.extended_instruction(instruction)?;
        let (name, words) = (set.by_value(number)?.name(), operation.operands.get(2..)?);
        let call = match set {
            Kind::GlslStd450 => return self.glsl_function(Glsl(number), name, operation, words),
            Kind::DebugPrintf => {
                Expression::call("debugPrintfEXT", operation.result_type, self.values(words))
                    .with_effect(Effect::Writes)
            }
            // `s_max` and `u_max` are both `max`, told apart by their arguments.
            Kind::OpenClStd if OpenClStd(number) != OpenClStd::s_upsample => match name.split_once('_')? {
                ("s", name) => self.built_in_call(name.into(), Some(Signed), operation, words),
                ("u", name) => self.built_in_call(name.into(), Some(Unsigned), operation, words),
                _ => return None,
            },
            Kind::AmdTrinaryMinMax => {
                let (kind, name) = name.strip_suffix("AMD")?.split_at_checked(1)?;
                let sign = if kind == "U" { Unsigned } else { Signed };
                self.built_in_call(with_small_initial(name).into(), Some(sign), operation, words)
            }
            _ => return None,
        };
        self.define(operation, call);
        Some(())
    }

    fn glsl_function(
        &mut self,
        instruction: Glsl,
        name: &str,
        operation: Operation,
        words: &[u32],
    ) -> Option<()> {
        let spelled =
            |arguments| Expression::call(with_small_initial(name), operation.result_type, arguments);
        let call = match (instruction, words) {
            (Glsl::ModfStruct | Glsl::FrexpStruct, &[value]) => {
                let arguments = vec![self.value(value)];
                return self.call_with_output(
                    operation,
                    with_small_initial(name.strip_suffix("Struct")?),
                    arguments,
                    None,
                );
            }
            (Glsl::Modf | Glsl::Frexp, &[value, output]) => {
                spelled(vec![self.value(value), self.target(output).by_reference()])
                    .with_effect(Effect::Writes)
            }
            (
                Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset,
                &[input, ref rest @ ..],
            ) => {
                let mut arguments = vec![self.target(input)];
                arguments.extend(rest.iter().map(|&word| self.value(word).with_sign(Signed)));
                spelled(arguments).with_effect(Effect::Convergent)
            }
            _ => match respelled_function(instruction) {
                Some((name, sign)) => self.built_in_call(name.into(), sign, operation, words),
                None => {
                    let sign = if instruction == Glsl::Ldexp { Signed } else { Unsigned };
                    self.built_in_call(with_small_initial(name).into(), Some(sign), operation, words)
                }
            },
        };
        self.define(operation, call);
        Some(())
    }

    /// The instructions that give a struct of two, where GLSL has `out` parameters.
    pub(super) fn with_two_results(&mut self, operation: Operation) -> Option<()> {
        let (name, sign) = match operation.opcode {
            Op::IAddCarry => ("uaddCarry", Unsigned),
            Op::ISubBorrow => ("usubBorrow", Unsigned),
            Op::UMulExtended => ("umulExtended", Unsigned),
            Op::SMulExtended => ("imulExtended", Signed),
            _ => return None,
        };
        let mut arguments: Vec<_> =
            operation.operands.iter().map(|&word| self.value(word).with_sign(sign)).collect();
        if matches!(operation.opcode, Op::IAddCarry | Op::ISubBorrow) {
            return self.call_with_output(operation, name.into(), arguments, None);
        }
        let result = self.variable_for(operation.result?);
        arguments
            .extend([self.member(result.clone(), 1)?, self.member(result, 0)?].map(Expression::by_reference));
        let call = Expression::call(name, operation.result_type, arguments).at(self.origin);
        self.emit(StatementKind::Evaluate(call.with_effect(Effect::Writes)));
        Some(())
    }

    /// `result.first = name(arguments, result.second, last)`.
    pub(super) fn call_with_output(
        &mut self,
        operation: Operation,
        name: String,
        mut arguments: Vec<Expression>,
        last: Option<Expression>,
    ) -> Option<()> {
        let result = self.variable_for(operation.result?);
        let first = self.member(result.clone(), 0)?;
        arguments.push(self.member(result, 1)?.by_reference());
        arguments.extend(last);
        let is_residency_code = operation.opcode.class() == Class::Image;
        let value_type =
            if is_residency_code { first.value_type.with_sign(Signed) } else { first.value_type };
        let call = Expression::call(name, value_type, arguments).at(self.origin);
        self.assign(first, call.with_effect(Effect::Writes));
        Some(())
    }
}
