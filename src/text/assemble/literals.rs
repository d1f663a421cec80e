//! Numbers and strings, read bit for bit as spirv-as reads them.

use crate::number::{FloatFormat, Number, NumberFormat};

/// An unsigned 32-bit integer.
pub(super) fn word(text: &[u8]) -> Option<u32> {
    magnitude(text.strip_prefix(b"+").unwrap_or(text))?.try_into().ok()
}

/// The words of a number, the lowest first. `None` if it is none, or does not fit the format.
pub(super) fn push_number(words: &mut Vec<u32>, text: &[u8], format: NumberFormat) -> Option<()> {
    let bits = match format {
        NumberFormat::Float(float_format) => float(text, float_format)?,
        _ if format.width() > u64::BITS => return push_wide_integer(words, text, format.word_count()),
        _ => integer(text, format)?,
    };
    words.extend_from_slice(&[bits as u32, (bits >> 32) as u32][..format.word_count()]);
    Some(())
}

/// The format of a number whose type the grammar cannot tell, as after a raw word.
pub(super) fn apparent_format(text: &[u8]) -> NumberFormat {
    match text {
        _ if text.contains(&b'.') => NumberFormat::Float(FloatFormat::Single),
        [b'-', ..] => NumberFormat::Signed(32),
        _ => NumberFormat::Unsigned(32),
    }
}

/// The words of a quoted string. `None` if the quotes do not close it, or it holds a NUL.
///
/// Where the text's lines end in CRLF, those in its strings were converted with them, and go back.
pub(super) fn push_string(words: &mut Vec<u32>, quoted: &[u8], is_crlf: bool) -> Option<()> {
    let mut rest = quoted.strip_prefix(b"\"")?;
    let mut bytes = Vec::with_capacity(quoted.len() + 2);
    while rest != b"\"" {
        let (byte, length) = match rest {
            [] | [b'"' | 0, ..] | [b'\\', 0, ..] => return None,
            [b'\r', b'\n', ..] if is_crlf => (b'\n', 2),
            [b'\\', escaped, ..] => (*escaped, 2),
            [byte, ..] => (*byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes.extend([0; 4]);
    words.extend(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
    Some(())
}

/// Whether the number is negative, and the text after its sign.
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn hex_digits(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"0x").or(text.strip_prefix(b"0X"))
}

/// An integer without a sign as C writes it: decimal, hexadecimal after `0x`, or octal after `0`.
pub(crate) fn magnitude(text: &[u8]) -> Option<u64> {
    match hex_digits(text) {
        Some(rest) => digits(rest, 16),
        None => digits(text, if text.starts_with(b"0") { 8 } else { 10 }),
    }
}

/// The value of one or more digits.
pub(crate) fn digits(text: &[u8], radix: u32) -> Option<u64> {
    let append = |value: u64, &digit: &u8| {
        let digit = char::from(digit).to_digit(radix)?;
        // Checked multiplication of 64 bits is a library call in wasm, and is seldom needed.
        let shifted =
            if value >> 32 == 0 { value * u64::from(radix) } else { value.checked_mul(radix.into())? };
        shifted.checked_add(digit.into())
    };
    text.iter().try_fold(0, append).filter(|_| !text.is_empty())
}

fn integer(text: &[u8], format: NumberFormat) -> Option<u64> {
    let (is_negative, text) = split_sign(text);
    Some(Number::from_magnitude(format, magnitude(text)?, is_negative, hex_digits(text).is_some())?.bits)
}

/// spirv-as stops at 64 bits. Past them we take all the words' digits, as our listing shows them.
fn push_wide_integer(words: &mut Vec<u32>, text: &[u8], word_count: usize) -> Option<()> {
    const DIGITS_PER_WORD: usize = 8;
    let text = hex_digits(text).filter(|text| text.len() == word_count * DIGITS_PER_WORD)?;
    for word in text.rchunks(DIGITS_PER_WORD) {
        words.push(digits(word, 16)? as u32);
    }
    Some(())
}

fn float(text: &[u8], format: FloatFormat) -> Option<u64> {
    let (is_negative, text) = split_sign(text);
    let magnitude = match hex_digits(text) {
        Some(rest) => hex_float(rest)?.truncate(format),
        None => decimal_float(text, format),
    };
    Some(magnitude? | if is_negative { format.sign_bit() } else { 0 })
}

/// A narrow float is read as a 32-bit one, which is then rounded toward zero.
fn decimal_float(text: &[u8], format: FloatFormat) -> Option<u64> {
    let text = str::from_utf8(text).ok().filter(|_| matches!(text, [b'0'..=b'9' | b'.', ..]))?;
    let value: f64 = match format {
        FloatFormat::Double => text.parse().ok()?,
        _ => text.parse::<f32>().ok()?.into(),
    };
    let nearest = format.encode(value);
    let rounded = format.decode(nearest);
    // What is too large lies at or beyond the next power of two, or has been rounded to E4M3's NaN.
    let is_too_large = match format {
        FloatFormat::E4M3 => value > format.decode(format.sign_bit() - 2),
        _ => {
            (value.to_bits() >> FloatFormat::Double.fraction_bits()) as i32 - FloatFormat::Double.bias()
                > format.bias()
        }
    };
    (!is_too_large).then(|| nearest - u64::from(rounded > value))
}

/// A magnitude of `significand × 2^exponent`.
struct HexFloat {
    significand: u64,
    exponent: i64,
}

/// Reads `1.8p+3`. Digits past the significand's 64 bits are dropped.
fn hex_float(text: &[u8]) -> Option<HexFloat> {
    let (mantissa, exponent) = text.split_at(text.iter().position(|byte| b"pP".contains(byte))?);
    let (is_negative, exponent) = split_sign(&exponent[1..]);
    let exponent = digits(exponent, 10)?.min(u32::MAX.into()) as i64;
    let mut float = HexFloat { significand: 0, exponent: if is_negative { -exponent } else { exponent } };
    let mut is_in_fraction = false;
    for &digit in mantissa {
        if digit == b'.' && !is_in_fraction {
            is_in_fraction = true;
            continue;
        }
        let digit = digits(&[digit], 16)?;
        if float.significand.leading_zeros() >= 4 {
            float.significand = float.significand << 4 | digit;
        } else {
            float.exponent += 4;
        }
        if is_in_fraction {
            float.exponent -= 4;
        }
    }
    Some(float)
}

impl HexFloat {
    /// The bits, rounded toward zero. The exponent after the largest spells infinity and the NaNs,
    /// and any beyond it is infinity, if the format has one.
    fn truncate(self, format: FloatFormat) -> Option<u64> {
        let Some(leading_bit) = self.significand.checked_ilog2() else { return Some(0) };
        let biased = self.exponent + i64::from(leading_bit) + i64::from(format.bias());
        let largest = (1 << format.exponent_bits()) - 1;
        if biased > largest {
            return (format != FloatFormat::E4M3).then_some((largest as u64) << format.fraction_bits());
        }
        let with_leading_bit = self.significand << (63 - leading_bit) >> (63 - format.fraction_bits());
        Some(match biased {
            // The leading bit adds the last 1 to the exponent.
            1.. => ((biased as u64 - 1) << format.fraction_bits()) + with_leading_bit,
            _ => with_leading_bit >> (1 - biased).min(63),
        })
    }
}
