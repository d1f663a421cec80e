//! Conversions and bit casts.

use super::{Lifter, Operation};
use crate::code::tree::Sign::{Signed, Unsigned};
use crate::code::tree::{Expression, Form, ValueType};
use crate::grammar::{Decoration, Op};
use crate::number::{FloatFormat, NumberFormat};

impl Lifter<'_> {
    pub(super) fn conversion(&mut self, operation: Operation) -> Option<Expression> {
        let Operation { opcode, result_type, operands: &[operand], .. } = operation else { return None };
        let (from, to) = match opcode {
            Op::ConvertFToU => (None, result_type.with_sign(Unsigned)),
            Op::ConvertFToS => (None, result_type.with_sign(Signed)),
            Op::ConvertUToF | Op::UConvert => (Some(Unsigned), result_type),
            Op::ConvertSToF | Op::SConvert => (Some(Signed), result_type),
            Op::FConvert | Op::ConvertPtrToU | Op::ConvertUToAccelerationStructureKHR => (None, result_type),
            Op::ConvertUToPtr => (Some(Unsigned), result_type),
            // OpenCL C converts to the generic address space by itself.
            Op::PtrCastToGeneric => return Some(self.value(operand)),
            Op::GenericCastToPtr => (None, result_type),
            Op::Bitcast => {
                return bit_cast(self.value(operand), result_type).map(|cast| cast.at(self.origin));
            }
            Op::QuantizeToF16 => return Some(quantized(self.value(operand))),
            _ => return None,
        };
        let value = self.value(operand);
        // A narrower integer is the low bits, whatever the sign.
        let width = |value_type: ValueType| value_type.format().map(NumberFormat::width);
        let is_truncation = to.sign().is_some() && width(to) < width(value.value_type);
        let value = match from {
            Some(sign) if !is_truncation => value.with_sign(sign),
            _ => value,
        };
        let converted = match self.rounding_suffix(operation) {
            Some(suffix) => {
                Expression::call(format!("convert_{}{suffix}", self.context.type_name(to)), to, vec![value])
            }
            None => value.converted(to),
        };
        Some(converted.at(self.origin))
    }

    /// How OpenCL C spells a conversion that saturates or rounds in a given way.
    fn rounding_suffix(&self, operation: Operation) -> Option<String> {
        let (module, id) = (self.context.module, operation.result.filter(|_| self.context.plan.is_kernel)?);
        let saturation = module.decoration(id, Decoration::SaturatedConversion).map(|_| "_sat");
        let mode = module.decoration(id, Decoration::FPRoundingMode).and_then(|mode| mode.value());
        let rounding = mode.and_then(|mode| ["_rte", "_rtz", "_rtp", "_rtn"].get(mode as usize).copied());
        saturation.or(rounding).map(|_| saturation.into_iter().chain(rounding).collect())
    }
}

fn quantized(value: Expression) -> Expression {
    let value_type = value.value_type;
    let half = ValueType::number(NumberFormat::Float(FloatFormat::Half)).with_count(value_type.count());
    value.converted(half).converted(value_type)
}

/// The function that turns floats into integers of their width, or back.
pub(in crate::code) fn bit_cast_function(
    format: FloatFormat,
    is_signed: bool,
    is_to_float: bool,
) -> Option<&'static str> {
    let names = match format {
        FloatFormat::Half => {
            ["float16BitsToUint16", "float16BitsToInt16", "uint16BitsToFloat16", "int16BitsToFloat16"]
        }
        FloatFormat::Single => ["floatBitsToUint", "floatBitsToInt", "uintBitsToFloat", "intBitsToFloat"],
        FloatFormat::Double => {
            ["doubleBitsToUint64", "doubleBitsToInt64", "uint64BitsToDouble", "int64BitsToDouble"]
        }
        _ => return None,
    };
    Some(names[usize::from(is_signed) + 2 * usize::from(is_to_float)])
}

fn bit_cast(value: Expression, to: ValueType) -> Option<Expression> {
    let from = value.value_type;
    let (Some(from_format), Some(to_format)) = (from.format(), to.format()) else {
        return Some(value.inside(Form::Construct, to));
    };
    if from == to || from.has_bits_of(to) {
        return Some(value.with_sign_of(to));
    }
    let has_same_width = from_format.width() == to_format.width();
    let is_signed = from.sign().or(to.sign()) == Some(Signed);
    let (name, value) = match (from_format, to_format) {
        (NumberFormat::Float(_), NumberFormat::Float(_)) if has_same_width => return None,
        (NumberFormat::Float(format), _) if has_same_width => {
            (bit_cast_function(format, is_signed, false)?, value)
        }
        (_, NumberFormat::Float(format)) if has_same_width => {
            (bit_cast_function(format, is_signed, true)?, value)
        }
        // GLSL packs and unpacks integers only, and only to or from one scalar.
        (NumberFormat::Float(_), _) => return bit_cast(bit_cast(value, from.to_integer(Unsigned))?, to),
        (_, NumberFormat::Float(_)) => return bit_cast(bit_cast(value, to.to_integer(Unsigned))?, to),
        _ => {
            let name = match (from.count(), to.count(), to_format.width()) {
                (2 | 4, 1, 16) => "pack16",
                (2 | 4, 1, 32) => "pack32",
                (2 | 4, 1, 64) => "pack64",
                (1, 2 | 4, 8) => "unpack8",
                (1, 2 | 4, 16) => "unpack16",
                (1, 2 | 4, 32) => "unpack32",
                _ => return regrouped(value, to),
            };
            (name, value.with_sign_of(to))
        }
    };
    Some(Expression::call(name, to, vec![value]))
}

/// Casts between integer vectors of different lengths, one of the wider components at a time.
fn regrouped(value: Expression, to: ValueType) -> Option<Expression> {
    let from = value.value_type;
    let groups =
        Some(from.count().min(to.count())).filter(|groups| (2..=4).contains(groups) && from.count() <= 16)?;
    let length = from.count() / groups;
    let parts = (0..groups).map(|group| {
        let components = (group * length..(group + 1) * length).map(|component| component as u8).collect();
        bit_cast(
            value.clone().inside(Form::Swizzle(components), from.with_count(length)),
            to.with_count(to.count() / groups),
        )
    });
    Some(Expression::new(Form::Construct, to, parts.collect::<Option<_>>()?))
}
