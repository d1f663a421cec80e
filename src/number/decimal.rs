//! The decimal digits of a float. The standard library's take 10 KB of the viewer's first download.

use super::FloatFormat;

const LIMB: u64 = 1_000_000_000;
const LIMB_DIGITS: usize = 9;

/// A magnitude as `d.ddd × 10^exponent`, in ASCII digits. There may be zeros at the end.
pub(super) struct Decimal {
    pub digits: Vec<u8>,
    pub exponent: i32,
}

/// A finite magnitude: digits, then `× 10^power` if that is negative.
pub(super) struct Expansion {
    value: Vec<u8>,
    /// The same, as a count of quarters of the last place, each of which is `2^power`.
    quarters: u64,
    power: i32,
    /// The quarters down to the point halfway to the neighbour. Below a power of two, that is half as far.
    below: u64,
}

impl Expansion {
    pub fn new(bits: u64, format: FloatFormat) -> Self {
        let (fraction_bits, bias) = (format.fraction_bits(), (1 << (format.exponent_bits() - 1)) - 1);
        let biased = ((bits & (format.sign_bit() - 1)) >> fraction_bits) as i32;
        let fraction = bits & ((1 << fraction_bits) - 1);
        let quarters = (fraction | u64::from(biased != 0) << fraction_bits) << 2;
        let power = biased.max(1) - bias - fraction_bits as i32 - 2;
        let below = if fraction == 0 && biased > 1 { 1 } else { 2 };
        Self { value: digits(quarters, power), quarters, power, below }
    }

    /// To this many significant digits, with a half going to the even one.
    pub fn rounded(&self, count: usize) -> Decimal {
        let end = (first_significant(&self.value) + count).min(self.value.len());
        let is_up = match self.value[end..] {
            [b'5', ref rest @ ..] if rest.iter().all(|&digit| digit == b'0') => self.value[end - 1] & 1 == 1,
            [next, ..] => next >= b'5',
            [] => false,
        };
        self.decimal(self.cut(end, is_up))
    }

    /// The fewest digits that read back as the same float.
    pub fn shortest(&self) -> Decimal {
        let [low, high] =
            [self.quarters.saturating_sub(self.below), self.quarters + 2].map(|it| digits(it, self.power));
        // Reading rounds a halfway point to the even neighbour.
        let is_even = self.quarters & 4 == 0;
        let reads_back = |digits: &Vec<u8>| {
            (low < *digits && *digits < high) || is_even && (low == *digits || *digits == high)
        };
        let shared = low.iter().zip(&high).take_while(|(low, high)| low == high).count();
        let shortened = (shared.max(1)..self.value.len()).find_map(|end| {
            let is_nearer_up = self.value[end] >= b'5';
            [is_nearer_up, !is_nearer_up].into_iter().map(|is_up| self.cut(end, is_up)).find(reads_back)
        });
        self.decimal(shortened.unwrap_or_else(|| self.value.clone()))
    }

    /// The value with zeros from `end` on, and perhaps one more before them.
    fn cut(&self, end: usize, is_up: bool) -> Vec<u8> {
        let mut digits = self.value.clone();
        digits[end..].fill(b'0');
        if is_up && let Some(last) = digits[..end].iter().rposition(|&digit| digit != b'9') {
            digits[last] += 1;
            digits[last + 1..].fill(b'0');
        }
        digits
    }

    fn decimal(&self, digits: Vec<u8>) -> Decimal {
        match &digits[first_significant(&digits)..] {
            [] => Decimal { digits: vec![b'0'], exponent: 0 },
            rest => Decimal { digits: rest.to_vec(), exponent: rest.len() as i32 - 1 + self.power.min(0) },
        }
    }
}

fn first_significant(digits: &[u8]) -> usize {
    digits.iter().take_while(|&&digit| digit == b'0').count()
}

/// `number × 2^power`, times `10^-power` if that is negative. The length depends only on `power`, and has
/// room for a carry.
fn digits(number: u64, power: i32) -> Vec<u8> {
    /// The most factors of 5 that keep a carry within one limb.
    const STEP: u32 = 12;
    let (base, mut left) = (if power < 0 { 5_u64 } else { 2 }, power.unsigned_abs());
    let mut limbs = Vec::with_capacity(2 + left.div_ceil(STEP) as usize);
    limbs.extend([number % LIMB, number / LIMB]);
    while left > 0 {
        let (factor, mut carry) = (base.pow(left.min(STEP)), 0);
        for limb in &mut limbs {
            let product = *limb * factor + carry;
            (*limb, carry) = (product % LIMB, product / LIMB);
        }
        limbs.push(carry);
        left = left.saturating_sub(STEP);
    }
    let mut digits = vec![b'0'; limbs.len() * LIMB_DIGITS + 1];
    for (chunk, limb) in digits.rchunks_mut(LIMB_DIGITS).zip(limbs) {
        let mut limb = limb as u32;
        for digit in chunk.iter_mut().rev() {
            if limb == 0 {
                break;
            }
            (*digit, limb) = (b'0' + (limb % 10) as u8, limb / 10);
        }
    }
    digits
}

#[test]
fn the_digits_are_those_of_the_standard_library() {
    let parts = |text: String| {
        let (digits, exponent) = text.split_once('e').unwrap();
        (digits.replace('.', "").trim_end_matches('0').to_string(), exponent.parse().unwrap())
    };
    let ours =
        |it: Decimal| (String::from_utf8(it.digits).unwrap().trim_end_matches('0').to_string(), it.exponent);
    let scattered = (1..4000_u64).map(|step| step.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1);
    let powers_of_two =
        (0..0x7ff).map(|exponent| exponent << 52).chain((0..0xff).map(|exponent| exponent << 55));
    for bits in scattered.chain(powers_of_two).chain([1, 1 << 32]) {
        let (double, single) = (f64::from_bits(bits), f32::from_bits((bits >> 32) as u32));
        if double.is_finite() {
            let expansion = Expansion::new(bits, FloatFormat::Double);
            assert_eq!(ours(expansion.shortest()), parts(format!("{double:e}")));
            assert_eq!(ours(expansion.rounded(17)), parts(format!("{double:.16e}")));
        }
        if single.is_finite() {
            let expansion = Expansion::new(bits >> 32, FloatFormat::Single);
            assert_eq!(ours(expansion.shortest()), parts(format!("{single:e}")));
            assert_eq!(ours(expansion.rounded(9)), parts(format!("{single:.8e}")));
        }
    }
}
