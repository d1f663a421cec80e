//! Scalars as GLSL's literals, which read back as the very same bits.

use crate::code::Context;
use crate::code::lift::bit_cast_function;
use crate::code::tree::{Expression, Sign};
use crate::number::{FloatFormat, Number, NumberFormat};

/// `is_mask` asks for hexadecimal where that helps.
pub(super) fn literal(context: Context, node: &Expression, is_mask: bool) -> String {
    let Some(number) = node.as_number() else {
        return node.as_bool().map_or("?".into(), |value| value.to_string());
    };
    let digits = match number.format {
        NumberFormat::Float(format) if !number.to_f64().is_finite() => {
            let bits = Expression::literal(number.bits, node.value_type.to_integer(Sign::Unsigned));
            let function = bit_cast_function(format, false, true).unwrap_or("uintBitsToFloat");
            return format!("{function}({})", literal(context, &bits, true));
        }
        NumberFormat::Float(_) => float_digits(number),
        _ => integer_digits(number, is_mask),
    };
    let suffix = match number.format {
        NumberFormat::Signed(32) | NumberFormat::Float(FloatFormat::Single) => "",
        NumberFormat::Unsigned(32) => "u",
        NumberFormat::Signed(64) => "l",
        NumberFormat::Unsigned(64) => "ul",
        NumberFormat::Signed(16) => "s",
        NumberFormat::Unsigned(16) => "us",
        NumberFormat::Float(FloatFormat::Double) => "lf",
        NumberFormat::Float(FloatFormat::Half) => "hf",
        _ => return format!("{}({digits})", context.type_name(node.value_type)),
    };
    digits + suffix
}

fn float_digits(number: Number) -> String {
    let digits = number.to_string();
    if digits.contains(['.', 'e']) { digits } else { digits + ".0" }
}

fn integer_digits(number: Number, is_mask: bool) -> String {
    let (bits, is_negative) =
        (number.unsigned(), matches!(number.format, NumberFormat::Signed(_)) && number.signed() < 0);
    let is_pattern = if is_mask {
        bits > 15
    } else {
        bits > 0xffff && !bits.is_multiple_of(1000) && (bits >= 1 << 24 || bits.trailing_zeros() >= 16)
    };
    if is_pattern && !is_negative { format!("{bits:#x}") } else { number.to_string() }
}
