//! Finds what a message from a validator quotes or mentions.
//!
//! spirv-val quotes an instruction with friendly names, and mentions ids as `'12[%name]'`. The Vulkan
//! validation layers quote numbers for ids, with or without `%`, and for most enumerants.

use super::opcode_named;
use super::position::{Position, Unit, parse_number};
use crate::binary::{Id, Instruction, OperandValue};
use crate::grammar::Op;
use crate::text::FriendlyNames;
use crate::view::listing::Speller;
use crate::view::listing::targets::find_id;

/// Each opcode in a message that may start a quotation costs a pass over the module.
const MAX_QUOTATIONS: usize = 8;
/// With fewer words, a query is text to look for and not a message.
const MIN_MESSAGE_WORDS: usize = 5;

struct Word<'q> {
    text: &'q str,
    /// The value of `12`, `%12` or `0xc`.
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
    let word = |text| Word { text, number: parse_number(text.trim_start_matches('%')) };
    texts.filter(|text| !text.is_empty()).map(word).collect()
}

/// The indexes of the instructions that the message quotes. A validator gives its quotation last.
pub(super) fn find_instructions(speller: &Speller, message: &str) -> Option<Vec<u32>> {
    let words = words(message);
    // A tool names ids as spirv-dis does, whatever they were called in assembly or have been renamed to.
    let as_tools_name = || {
        let names = FriendlyNames::new(speller.module);
        find_quoted(&Speller { names: &names, ..*speller }, &words)
    };
    let is_message =
        words.len() >= MIN_MESSAGE_WORDS && words.iter().any(|word| opcode_named(word.text).is_some());
    match numbered_instruction(speller, &words) {
        Some(numbered) => {
            let quoted = is_message.then(as_tools_name).flatten();
            // Only a definition, or text that is nowhere else, can overrule the number.
            quoted.filter(|found| found.len() == 1).or(Some(vec![numbered.index()]))
        }
        None => find_quoted(speller, &words).or_else(|| is_message.then(as_tools_name)?),
    }
}

fn find_quoted(speller: &Speller, words: &[Word]) -> Option<Vec<u32>> {
    let numbered = numbered_instruction(speller, words);
    let opcodes = words
        .iter()
        .enumerate()
        .rev()
        .filter_map(|(position, word)| Some((position, opcode_named(word.text)?)));
    opcodes.take(MAX_QUOTATIONS).find_map(|(position, opcode)| {
        let (before, operands) = (&words[..position], &words[position + 1..]);
        let mut text = Vec::new();
        let mut is_quoted = |instruction: &Instruction| {
            instruction.opcode() == opcode && has_operands(speller, *instruction, operands, &mut text)
        };
        if let Some(only) = quoted_definition(speller, before, opcode).or(numbered.filter(&mut is_quoted)) {
            return Some(vec![only.index()]);
        }
        let has_any_operand = |instruction: &Instruction| !instruction.operand_words().is_empty();
        let quoted = speller.module.instructions().filter(has_any_operand).filter(is_quoted);
        let found: Vec<_> = quoted.map(Instruction::index).collect();
        (!found.is_empty() && !operands.is_empty()).then_some(found)
    })
}

/// spirv-val's `error: line 66` counts instructions from 1. It tells apart those that read the same.
fn numbered_instruction<'m>(speller: &Speller<'m>, words: &[Word]) -> Option<Instruction<'m>> {
    speller.module.instruction(number_after(words, &["error", "line"])?.checked_sub(1)?)
}

/// The number that follows a phrase, or the `=` after it.
fn number_after(words: &[Word], phrase: &[&str]) -> Option<u32> {
    let is_phrase =
        |run: &[Word]| run.iter().zip(phrase).all(|(word, wanted)| word.text.eq_ignore_ascii_case(wanted));
    let rest = &words[words.windows(phrase.len()).position(is_phrase)? + phrase.len()..];
    rest.iter().find(|word| word.text != "=")?.number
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
    for (operand, word) in speller.arguments(instruction).zip(words) {
        // The validation layers write this in place of an entry point's name, and nothing after it.
        if word.text == "Unknown" && matches!(operand.value, OperandValue::String(_)) {
            break;
        }
        text.clear();
        speller.write_operand(text, &operand);
        if text != word.text.as_bytes() && word.number.is_none_or(|number| operand.words != [number]) {
            return false;
        }
    }
    true
}

/// Mesa's `372 bytes into the SPIR-V binary` or `SPIR-V offset 372`, which says more than the rest of its message.
pub(super) fn mesa_position(message: &str) -> Option<Position> {
    let words = words(message);
    let before_phrase = words.windows(3).find(|run| run[1].text == "bytes" && run[2].text == "into");
    let number = before_phrase
        .and_then(|run| run[0].number)
        .or_else(|| number_after(&words, &["SPIR-V", "offset"]))?;
    Some(Position { unit: Unit::Byte, number, is_guess: false })
}

/// `Instruction Index = 310`, from GPU-assisted validation, or `starting at word 438`, from a parser.
pub(super) fn mentioned_position(message: &str) -> Option<Position> {
    const PHRASES: [(&[&str], Unit); 4] = [
        (&["instruction", "index"], Unit::Instruction),
        (&["starting", "at", "word"], Unit::Word),
        (&["byte", "offset"], Unit::Byte),
        (&["at", "byte"], Unit::Byte),
    ];
    let words = words(message);
    PHRASES.iter().find_map(|&(phrase, unit)| {
        Some(Position { unit, number: number_after(&words, phrase)?, is_guess: false })
    })
}

/// The first id that a message names, as `12[%name]` or as `%12`.
pub(super) fn mentioned_id(speller: &Speller, message: &str) -> Option<Id> {
    let words = words(message);
    let bracketed = words.iter().find_map(|word| word.text.split_once("[%")?.0.parse().ok().map(Id));
    let plain = || find_id(speller, words.iter().find_map(|word| word.text.strip_prefix('%'))?);
    bracketed.or_else(|| (words.len() >= MIN_MESSAGE_WORDS).then(plain)?)
}
