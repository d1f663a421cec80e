//! What a log, a mail or an editor puts before each line: a time stamp, a tag, a number, a quote mark.

/// The prefix of one line, as a pattern for those of others. Its words may differ, and its marks may not.
#[derive(Clone, Copy, Default)]
pub(super) struct Prefix<'t>(&'t [u8]);

/// The longest prefix, which keeps the work on each line small.
pub(super) const PREFIX_BYTES: usize = 512;

impl<'t> Prefix<'t> {
    pub fn new(text: &'t [u8]) -> Self {
        Self(text.trim_ascii())
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// What follows this kind of prefix in `line`, if it has one.
    pub fn strip(self, mut line: &[u8]) -> Option<&[u8]> {
        let mut pattern = self.0;
        while let Some((expected, rest)) = first_piece(pattern) {
            let (found, tail) = first_piece(line)?;
            let is_word = |piece: &[u8]| piece[0].is_ascii_alphanumeric();
            if expected != found
                && !(is_word(expected) && is_word(found) && is_name(expected) == is_name(found))
            {
                return None;
            }
            (pattern, line) = (rest, tail);
        }
        Some(line)
    }

    pub fn is_like(self, other: Self) -> bool {
        self.strip(other.0).is_some_and(<[u8]>::is_empty)
    }

    /// 0 for none, and then more for each name in it. Text that strays into a prefix makes it heavier.
    pub fn weight(self) -> usize {
        let words = self.0.split(|byte| !byte.is_ascii_alphanumeric());
        usize::from(!self.is_empty()) + words.filter(|word| is_name(word)).count()
    }
}

/// Not a number, a date or an address.
fn is_name(word: &[u8]) -> bool {
    let is_address = word.len() >= 4 && word.iter().all(u8::is_ascii_hexdigit);
    !word.is_empty() && !word.iter().any(u8::is_ascii_digit) && !is_address
}

/// The first word or mark, and what follows it.
fn first_piece(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.trim_ascii_start();
    text.split_at_checked(text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count().max(1))
}

/// The offsets at which a prefix of `line` could end: all but those inside a word.
pub(super) fn possible_ends(line: &[u8]) -> impl Iterator<Item = usize> {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let indent = line.len() - line.trim_ascii_start().len();
    (indent..line.len().min(indent + PREFIX_BYTES))
        .filter(move |&end| end == 0 || !(is_in_word(line[end - 1]) && is_in_word(line[end])))
}
