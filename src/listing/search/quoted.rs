//! Finds what a message from a validator quotes or mentions.
//!
//! spirv-val quotes an instruction with friendly names, and mentions ids as `'12[%name]'`. The Vulkan
//! validation layers quote numbers for ids, with or without `%`, and for most enumerants.

use super::matches::Matches;
use super::opcode_named;
use crate::binary::{Id, Instruction};
use crate::grammar::Op;
use crate::listing::Speller;
use crate::listing::places::find_id;

/// Each opcode in a message that may start a quotation costs a pass over the module.
const MAX_QUOTATIONS: usize = 8;
/// With fewer words, a query is text to look for and not a message.
const MIN_MESSAGE_WORDS: usize = 5;

struct Word<'q> {
    text: &'q str,
    /// The value of `12` or `%12`.
    number: Option<u32>,
}

/// Splits at white space outside strings, and drops the punctuation of the sentence around a word.
fn words(message: &str) -> Vec<Word<'_>> {
    let mut is_in_string = false;
    let mut is_escaped = false;
    let is_gap = |character: char| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        !is_in_string && character.is_ascii_whitespace()
    };
    let texts =
        message.split(is_gap).map(|text| text.trim_matches(|character| "()[]'`.,:;".contains(character)));
    let word = |text| Word { text, number: text.trim_start_matches('%').parse().ok() };
    texts.filter(|text| !text.is_empty()).map(word).collect()
}

/// The instructions that the message quotes. A validator gives its quotation last.
pub(super) fn find_instruction(speller: &Speller, message: &str) -> Option<Matches> {
    let words = words(message);
    let opcodes =
        words.iter().enumerate().rev().filter_map(|(place, word)| Some((place, opcode_named(word.text)?)));
    opcodes.take(MAX_QUOTATIONS).find_map(|(place, opcode)| {
        let mut matches = Matches::default();
        if let Some(definition) = quoted_definition(speller, &words[..place], opcode) {
            matches.insert(definition.index());
            return Some(matches);
        }
        let mut text = Vec::new();
        for instruction in speller.module.instructions() {
            if instruction.opcode() == opcode
                && has_operands(speller, instruction, &words[place + 1..], &mut text)
            {
                matches.insert(instruction.index());
            }
        }
        (matches.count() > 0).then_some(matches)
    })
}

/// The instruction that `%result =` names, if it has the quoted opcode.
fn quoted_definition<'m>(
    speller: &Speller<'m>,
    before_opcode: &[Word],
    opcode: Op,
) -> Option<Instruction<'m>> {
    let [.., result, Word { text: "=", .. }] = before_opcode else { return None };
    let id = find_id(speller, result.text.trim_start_matches('%'))?;
    speller.module.definition(id).filter(|definition| definition.opcode() == opcode)
}

/// Either side may go on: the person may still be typing, or the message may.
fn has_operands<'m>(
    speller: &Speller<'m>,
    instruction: Instruction<'m>,
    words: &[Word],
    text: &mut Vec<u8>,
) -> bool {
    let mut pairs = speller.arguments(instruction).zip(words).peekable();
    pairs.peek().is_some()
        && pairs.all(|(operand, word)| {
            text.clear();
            speller.write_operand(text, &operand);
            text == word.text.as_bytes() || word.number.is_some_and(|number| operand.words == [number])
        })
}

/// The number in `Instruction Index = 310`, as GPU-assisted validation writes it.
pub(super) fn mentioned_index(message: &str) -> Option<u32> {
    let message = message.to_ascii_lowercase();
    let (_, rest) = message.split_once("instruction index")?;
    words(rest).iter().find(|word| word.text != "=")?.number
}

/// The first id that a message names, as `12[%name]` or as `%12`.
pub(super) fn mentioned_id(speller: &Speller, message: &str) -> Option<Id> {
    let words = words(message);
    let bracketed = words.iter().find_map(|word| word.text.split_once("[%")?.0.parse().ok().map(Id));
    let plain = || find_id(speller, words.iter().find_map(|word| word.text.strip_prefix('%'))?);
    bracketed.or_else(|| (words.len() >= MIN_MESSAGE_WORDS).then(plain)?)
}
