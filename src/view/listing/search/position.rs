//! Queries that count their way to an instruction: `#310`, `0x1a4`, `byte 420`, `word 105`.

use super::Reading;
use crate::binary::Instruction;
use crate::module::Module;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Instruction,
    Byte,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub unit: Unit,
    pub number: u32,
    /// The query named no unit. People give indexes in decimal and byte offsets in hexadecimal.
    pub is_guess: bool,
}

const PREFIXES: [(&str, Unit); 6] = [
    ("#", Unit::Instruction),
    ("instruction", Unit::Instruction),
    ("index", Unit::Instruction),
    ("byte", Unit::Byte),
    ("word", Unit::Word),
    ("@", Unit::Byte),
];

/// `420` or `0x1a4`.
pub(super) fn parse_number(text: &str) -> Option<u32> {
    text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16)).ok()
}

impl Position {
    pub fn parse(query: &str) -> Option<Self> {
        let query = query.to_ascii_lowercase();
        let prefixed = PREFIXES.iter().find_map(|&(prefix, unit)| Some((unit, query.strip_prefix(prefix)?)));
        // `word 1` is a position, but `word1` may well be a name.
        let prefixed = prefixed.filter(|(_, rest)| rest.starts_with(' ') || query.starts_with(['#', '@']));
        let digits = prefixed
            .map_or(query.as_str(), |(_, rest)| rest.trim_start().trim_start_matches("offset ").trim_start());
        let guess = if digits.starts_with("0x") { Unit::Byte } else { Unit::Instruction };
        let number = parse_number(digits)?;
        Some(Self { unit: prefixed.map_or(guess, |(unit, _)| unit), number, is_guess: prefixed.is_none() })
    }

    /// What lies after the last whole instruction counts as one more.
    pub fn instruction(self, module: &Module) -> Option<u32> {
        let count = module.instruction_count();
        let byte_offset = match self.unit {
            Unit::Instruction => {
                return (self.number < count + u32::from(module.rest().is_some())).then_some(self.number);
            }
            Unit::Byte => self.number,
            Unit::Word => self.number.checked_mul(4)?,
        };
        let is_in_rest = module
            .rest()
            .is_some_and(|(start, words)| (start..=start + 4 * words.len() as u32).contains(&byte_offset));
        module.instruction_at_byte(byte_offset).map(Instruction::index).or(is_in_rest.then_some(count))
    }

    /// The guess and then the other ways to read a bare number. None if it was no guess.
    pub fn readings(self, as_text: Reading) -> Vec<Reading> {
        let reading = |label: &str, prefix: &str| Reading {
            label: label.into(),
            query: format!("{prefix}{}", self.number),
        };
        let (byte, word) = (reading("a byte offset", "byte "), reading("a word offset", "word "));
        match (self.is_guess, self.unit) {
            (false, _) => Vec::new(),
            (true, Unit::Instruction) => {
                vec![reading("an index", "#"), reading("an id", "%"), byte, word, as_text]
            }
            (true, _) => vec![byte, word, as_text],
        }
    }
}
