//! Numbers as people type them for specialization constants.

use super::{FloatFormat, Number, NumberFormat};

impl Number {
    /// Reads a decimal number, or an integer in `0x` hexadecimal. `None` if the format cannot hold it.
    pub(crate) fn parse(text: &str, format: NumberFormat) -> Option<Self> {
        let bits = match format {
            NumberFormat::Float(float) => parse_float(text, float)?,
            _ => parse_integer(text, format)?,
        };
        Some(Self::wrapping(format, bits))
    }

    /// An integer, if the format can hold it. Hexadecimal spells bits, so it may set the sign.
    pub(crate) fn from_magnitude(
        format: NumberFormat,
        magnitude: u64,
        is_negative: bool,
        is_hex: bool,
    ) -> Option<Self> {
        let all_ones = Self { format, bits: u64::MAX }.unsigned();
        let largest = match (format, is_negative) {
            (NumberFormat::Signed(_), true) => all_ones / 2 + 1,
            (NumberFormat::Signed(_), false) if !is_hex => all_ones / 2,
            (_, true) => 0,
            (_, false) => all_ones,
        };
        let bits = if is_negative { magnitude.wrapping_neg() } else { magnitude };
        (magnitude <= largest).then(|| Self::wrapping(format, bits))
    }
}

fn parse_float(text: &str, format: FloatFormat) -> Option<u64> {
    let value: f64 = text.parse().ok()?;
    let bits = format.encode(value);
    (format.decode(bits).is_finite() == value.is_finite()).then_some(bits)
}

fn parse_integer(text: &str, format: NumberFormat) -> Option<u64> {
    let (is_negative, digits) = text.strip_prefix('-').map_or((false, text), |digits| (true, digits));
    let hex_digits = digits.strip_prefix("0x").or(digits.strip_prefix("0X"));
    let magnitude = hex_digits.map_or(digits.parse(), |digits| u64::from_str_radix(digits, 16)).ok()?;
    Some(Number::from_magnitude(format, magnitude, is_negative, hex_digits.is_some())?.bits)
}
