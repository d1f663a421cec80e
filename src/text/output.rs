//! Appends short texts to a buffer without `memcpy`, which in wasm is a call out of the module.
//! Each writes a fixed number of bytes and takes back the surplus, which halves disassembly time.

/// Appends the first `length` of `bytes`.
#[inline(always)]
pub(super) fn write_prefix<const N: usize>(out: &mut Vec<u8>, bytes: &[u8; N], length: usize) {
    let end = out.len() + length;
    out.extend_from_slice(bytes);
    out.truncate(end);
}

const EIGHT_DIGITS: u32 = 99_999_999;

/// Appends a decimal number with no branch on its length, which no processor could predict.
#[inline(always)]
pub(super) fn write_number(out: &mut Vec<u8>, number: u32) {
    if number > EIGHT_DIGITS {
        return write_long_number(out, number);
    }
    // Halves the digits three times, in all lanes of one integer at once. Each multiplication
    // and shift is a division that is exact for what a lane can hold.
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (twos - tens * 10) << 8;
    let leading_zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (leading_zeros * 8);
    write_prefix(out, &text.to_le_bytes(), 8 - leading_zeros as usize);
}

#[cold]
fn write_long_number(out: &mut Vec<u8>, number: u32) {
    out.extend_from_slice(number.to_string().as_bytes());
}

/// Texts stored end to end, so that a fixed number of bytes can be read at nearly any of them.
#[derive(Debug, Default)]
pub(super) struct TextPool {
    texts: String,
    spans: Vec<(u32, u32)>,
}

impl TextPool {
    pub fn with_capacity(count: usize) -> Self {
        Self { texts: String::new(), spans: Vec::with_capacity(count) }
    }

    /// Returns the text's index.
    pub fn push(&mut self, text: &str) -> u32 {
        self.spans.push((self.texts.len() as u32, text.len() as u32));
        self.texts.push_str(text);
        self.spans.len() as u32 - 1
    }

    pub fn text(&self, index: u32) -> &str {
        self.get(index).map_or("", PooledText::as_str)
    }

    pub fn longest(&self) -> usize {
        self.spans.iter().map(|&(_, length)| length as usize).max().unwrap_or(0)
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<PooledText<'_>> {
        let &(start, length) = self.spans.get(index as usize)?;
        Some(PooledText { pool: &self.texts, start: start as usize, length: length as usize })
    }
}

#[derive(Clone, Copy)]
pub(super) struct PooledText<'p> {
    pool: &'p str,
    start: usize,
    pub length: usize,
}

impl<'p> PooledText<'p> {
    pub fn as_str(self) -> &'p str {
        self.pool.get(self.start..self.start + self.length).unwrap_or_default()
    }

    #[inline(always)]
    pub fn write(self, out: &mut Vec<u8>) {
        match self.pool.as_bytes()[self.start..].first_chunk::<24>() {
            Some(bytes) if self.length <= bytes.len() => write_prefix(out, bytes, self.length),
            _ => out.extend_from_slice(self.as_str().as_bytes()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_are_written_right() {
        let each_half = (0..10_000).flat_map(|half| [half, half * 10_000, half * 10_000 + 9_999]);
        for number in each_half.chain([EIGHT_DIGITS + 1, u32::MAX]) {
            let mut out = b"%".to_vec();
            write_number(&mut out, number);
            assert_eq!(out, format!("%{number}").as_bytes());
        }
    }
}
