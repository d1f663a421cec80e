//! Numbers as text: the way people read them, and the way spirv-dis writes them.

use std::fmt;

use super::decimal::{Decimal, Expansion};
use super::float::Normalized;
use super::{FloatFormat, Number, NumberFormat};

/// The significant digits that tell all values of the format apart, which spirv-dis prints.
const SINGLE_DIGITS: usize = 9;
const DOUBLE_DIGITS: usize = 17;

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = match self.format {
            NumberFormat::Unsigned(_) => return self.unsigned().fmt(f),
            NumberFormat::Signed(_) => return self.signed().fmt(f),
            NumberFormat::Float(format) => format,
        };
        // Where there is no exponent, the standard library writes the same, and sooner.
        let single = f32::from_bits(self.bits as u32);
        if crate::IS_WHOLE
            && format == FloatFormat::Single
            && (single == 0.0 || (1e-4..1e9).contains(&f64::from(single.abs())))
        {
            return write!(f, "{single}");
        }
        // The special values are spelled so that JavaScript's `Number` and Rust's `parse` read them.
        f.write_str(&match self.to_f64() {
            f64::INFINITY => "Infinity".into(),
            f64::NEG_INFINITY => "-Infinity".into(),
            value if value.is_nan() => "NaN".into(),
            value if format == FloatFormat::Double => {
                general(value, Expansion::new(self.bits, format).shortest(), DOUBLE_DIGITS)
            }
            value => {
                let single = Expansion::new((value as f32).to_bits().into(), FloatFormat::Single);
                general(value, single.shortest(), SINGLE_DIGITS)
            }
        })
    }
}

impl Number {
    /// The literal as spirv-dis writes it.
    pub(crate) fn to_assembly(self) -> String {
        match self.format {
            // The whole word counts, so that a producer's wrong sign extension shows.
            NumberFormat::Signed(..=32) => (self.bits as i32).to_string(),
            NumberFormat::Signed(_) => (self.bits as i64).to_string(),
            NumberFormat::Unsigned(_) => self.bits.to_string(),
            NumberFormat::Float(format) => {
                let value = self.to_f64();
                let digits = match format {
                    FloatFormat::Single if value == 0.0 || (value as f32).is_normal() => SINGLE_DIGITS,
                    FloatFormat::Double if value == 0.0 || value.is_normal() => DOUBLE_DIGITS,
                    _ => return hexadecimal(self.bits, format),
                };
                general(value, Expansion::new(self.bits, format).rounded(digits), digits)
            }
        }
    }
}

/// Lays out the digits of a value as C's `%.{precision}g` would.
fn general(value: f64, Decimal { digits, exponent }: Decimal, precision: usize) -> String {
    let is_plain = (-4..precision as i32).contains(&exponent);
    let point = if is_plain { exponent + 1 } else { 1 };
    let end = digits.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last as i32 + 1);
    let mut text = String::with_capacity(precision + 8);
    text.extend(value.is_sign_negative().then_some('-'));
    for place in (point - 1).min(0)..end.max(point) {
        text.extend((place == point).then_some('.'));
        text.push(digits.get(place as usize).map_or('0', |&digit| digit.into()));
    }
    if is_plain { text } else { format!("{text}e{exponent:+03}") }
}

/// A normalized hexadecimal float, which keeps subnormals and the payload of a NaN exactly.
fn hexadecimal(bits: u64, format: FloatFormat) -> String {
    let sign = if bits & format.sign_bit() == 0 { "" } else { "-" };
    let Some(Normalized { exponent, fraction }) = format.normalize(bits) else {
        return format!("{sign}0x0p+0");
    };
    let digits = format!(".{fraction:016x}");
    format!("{sign}0x1{}p{exponent:+}", digits.trim_end_matches(['0', '.']))
}

#[test]
fn both_builds_write_a_float_alike() {
    let scattered = (0..20_000_u32).map(|step| f32::from_bits(step.wrapping_mul(0x9e37_79b9)));
    let edges = [0.0, -0.0, 1e-4, 1e9, 16_777_216.0_f32].map(|it| [it.next_down(), it, it.next_up()]);
    for value in scattered.chain(edges.into_iter().flatten()).filter(|it| it.is_finite()) {
        let (bits, format) = (value.to_bits().into(), FloatFormat::Single);
        let own = general(value.into(), Expansion::new(bits, format).shortest(), SINGLE_DIGITS);
        assert_eq!(Number { format: NumberFormat::Float(format), bits }.to_string(), own);
    }
}
