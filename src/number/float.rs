//! The binary floating-point encodings.

use crate::grammar::FPEncoding;

/// A binary floating-point encoding: a sign bit, a biased exponent and a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FloatFormat {
    /// IEEE 754 binary16.
    Half,
    /// IEEE 754 binary32.
    Single,
    /// IEEE 754 binary64.
    Double,
    /// The high half of a binary32.
    BFloat16,
    /// Eight bits, with no infinity and one NaN of each sign.
    E4M3,
    /// The high half of a binary16.
    E5M2,
}

/// A magnitude as `1.fraction × 2^exponent`. Infinities and NaNs have the exponent after the largest.
pub(super) struct Normalized {
    pub exponent: i32,
    /// The bits after the point, starting at the highest.
    pub fraction: u64,
}

impl FloatFormat {
    /// The format that the operands of `OpTypeFloat` mean.
    pub(crate) fn of_type(width: u32, encoding: Option<FPEncoding>) -> Option<Self> {
        match (width, encoding) {
            (16, None) => Some(Self::Half),
            (32, None) => Some(Self::Single),
            (64, None) => Some(Self::Double),
            (16, Some(FPEncoding::BFloat16KHR)) => Some(Self::BFloat16),
            (8, Some(FPEncoding::Float8E4M3EXT)) => Some(Self::E4M3),
            (8, Some(FPEncoding::Float8E5M2EXT)) => Some(Self::E5M2),
            _ => None,
        }
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        1 + self.exponent_bits() + self.fraction_bits()
    }

    pub(crate) fn exponent_bits(self) -> u32 {
        match self {
            Self::E4M3 => 4,
            Self::Half | Self::E5M2 => 5,
            Self::Single | Self::BFloat16 => 8,
            Self::Double => 11,
        }
    }

    pub(crate) fn fraction_bits(self) -> u32 {
        match self {
            Self::E5M2 => 2,
            Self::E4M3 => 3,
            Self::BFloat16 => 7,
            Self::Half => 10,
            Self::Single => 23,
            Self::Double => 52,
        }
    }

    pub(crate) fn bias(self) -> i32 {
        (1 << (self.exponent_bits() - 1)) - 1
    }

    pub(crate) fn sign_bit(self) -> u64 {
        1 << (self.width() - 1)
    }

    /// The lowest magnitude that is not a finite number.
    fn overflow_bits(self) -> u64 {
        match self {
            Self::E4M3 => self.sign_bit() - 1,
            _ => self.sign_bit() - (1 << self.fraction_bits()),
        }
    }

    /// `None` for a zero.
    pub(super) fn normalize(self, bits: u64) -> Option<Normalized> {
        let biased = ((bits & (self.sign_bit() - 1)) >> self.fraction_bits()) as i32;
        let fraction = bits << (u64::BITS - self.fraction_bits());
        let shift = match (biased, fraction) {
            (0, 0) => return None,
            (0, subnormal) => subnormal.leading_zeros() + 1,
            _ => return Some(Normalized { exponent: biased - self.bias(), fraction }),
        };
        Some(Normalized { exponent: 1 - self.bias() - shift as i32, fraction: fraction << shift })
    }

    pub(crate) fn decode(self, bits: u64) -> f64 {
        if self == Self::Double {
            return f64::from_bits(bits);
        }
        let magnitude = bits & (self.sign_bit() - 1);
        let value = match self.normalize(bits) {
            None => 0.0,
            Some(_) if magnitude == self.overflow_bits() && self != Self::E4M3 => f64::INFINITY,
            Some(_) if magnitude >= self.overflow_bits() => f64::NAN,
            Some(Normalized { exponent, fraction }) => {
                (1.0 + fraction as f64 * power_of_two(-64)) * power_of_two(exponent)
            }
        };
        if bits & self.sign_bit() == 0 { value } else { -value }
    }

    /// The bits of the nearest value, ties to even.
    pub(crate) fn encode(self, value: f64) -> u64 {
        if self == Self::Double {
            return value.to_bits();
        }
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        if value.is_nan() {
            return sign | self.overflow_bits() | 1 << (self.fraction_bits() - 1);
        }
        let lowest = 1 - self.bias();
        let exponent = Self::Double.normalize(value.to_bits()).map_or(lowest, |normal| normal.exponent);
        let exponent = exponent.clamp(lowest, self.bias() + 1);
        // Counted in units of the last place, a carry out of the fraction raises the exponent by itself.
        let units = (value.abs() * power_of_two(self.fraction_bits() as i32 - exponent)).round_ties_even();
        let magnitude = (((exponent - lowest) as u64) << self.fraction_bits()).saturating_add(units as u64);
        sign | magnitude.min(self.overflow_bits())
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + FloatFormat::Double.bias()) as u64) << FloatFormat::Double.fraction_bits())
}

#[cfg(test)]
mod tests {
    use super::FloatFormat::*;

    #[test]
    fn every_narrow_value_survives_decoding_and_encoding() {
        for format in [Half, BFloat16, E4M3, E5M2] {
            for bits in (0..1 << format.width()).filter(|&bits| !format.decode(bits).is_nan()) {
                assert_eq!(format.encode(format.decode(bits)), bits, "{format:?}");
            }
        }
    }

    #[test]
    fn the_encoding_decides_the_value() {
        assert_eq!([BFloat16.decode(0x4040), Half.decode(0x4040)], [3.0, 2.125]);
        assert_eq!([E4M3.decode(0x44), E5M2.decode(0x44), E4M3.decode(0x7e)], [3.0, 4.0, 448.0]);
        assert!(E4M3.decode(0x7f).is_nan());
    }

    #[test]
    fn rounding_is_that_of_the_hardware() {
        for value in [0.1, -1e-40, 1e-46, 3.402_823_6e38, 1e300, 16_777_217.0, 16_777_219.0, f64::INFINITY] {
            assert_eq!(Single.encode(value), u64::from((value as f32).to_bits()), "{value}");
        }
    }
}
