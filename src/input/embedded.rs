//! Binary modules inside another file, such as an executable, an archive or a cache.

use super::OpenError;
use super::parts::Parts;
use crate::binary::{ByteOrder, Header, Instruction};
use crate::grammar::{Class, Op};

const HEADER_BYTES: usize = Header::WORD_COUNT * 4;
const FUNCTION_END: u32 = 1 << 16 | Op::FunctionEnd.0;

pub(super) fn read(bytes: &[u8], parts: &mut Parts) -> Result<(), OpenError> {
    let mut starts = starts(bytes).peekable();
    while let Some(start) = starts.next() {
        let room = &bytes[start..starts.peek().copied().unwrap_or(bytes.len())];
        parts.add_bytes(name(start), &room[..length(room)])?;
    }
    Ok(())
}

pub(super) fn name(byte_offset: usize) -> String {
    format!("byte {byte_offset:#x}")
}

/// The offsets of the magic number, at any alignment.
pub(super) fn magic_numbers(bytes: &[u8]) -> impl Iterator<Item = usize> {
    // It has one 7, as its first or its last byte.
    let candidates = memchr::memchr_iter(7, bytes).flat_map(|seven| [seven.checked_sub(3), Some(seven)]);
    candidates.flatten().filter(|&start| ByteOrder::of(&bytes[start..]).is_some())
}

/// Those that a header and a first instruction follow. Programs that handle SPIR-V hold the number alone too.
pub(super) fn starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    magic_numbers(bytes).filter(|&start| {
        let is_first = |word| {
            matches!(Instruction::unpack(word), (Op::Capability | Op::Extension | Op::ExtInstImport, 2..))
        };
        has_version(&bytes[start..]) && word(&bytes[start..], HEADER_BYTES).is_some_and(is_first)
    })
}

/// Whether the bytes start with the magic number and a version 1.x.
pub(super) fn has_version(bytes: &[u8]) -> bool {
    word(bytes, 4).is_some_and(|version| version & !0xff00 == 0x1_0000)
}

/// Whether a module could end here.
pub(super) fn ends_function(bytes: &[u8]) -> bool {
    bytes.ends_with(&FUNCTION_END.to_le_bytes()) || bytes.ends_with(&FUNCTION_END.to_be_bytes())
}

fn word(module: &[u8], byte_offset: usize) -> Option<u32> {
    let order = ByteOrder::of(module)?;
    let bytes = *module.get(byte_offset..)?.first_chunk()?;
    Some(if order == ByteOrder::Big { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) })
}

/// How many of the bytes belong to the module that starts them. A module does not say how long it is,
/// so it ends with the last instruction that can stand where it does.
fn length(bytes: &[u8]) -> usize {
    let (mut offset, mut end) = (HEADER_BYTES, HEADER_BYTES.min(bytes.len()));
    let (mut has_function, mut is_in_body) = (false, false);
    while let Some((opcode, word_count @ 1..)) = word(bytes, offset).map(Instruction::unpack) {
        let is_between_functions = has_function && !is_in_body;
        if is_between_functions && !can_follow_function(opcode, word_count) {
            break;
        }
        let follows_module = end == offset;
        offset += word_count * 4;
        if offset > bytes.len() {
            break;
        }
        match opcode {
            Op::Function | Op::GraphARM => (has_function, is_in_body) = (true, true),
            Op::FunctionEnd | Op::GraphEndARM => is_in_body = false,
            _ => {}
        }
        // An opcode that the grammar lacks counts only once a function shows that the module goes on.
        if has_function || follows_module && opcode != Op::Nop && opcode.shape().is_some() {
            end = offset;
        }
    }
    end
}

fn can_follow_function(opcode: Op, word_count: usize) -> bool {
    match opcode {
        Op::Function => word_count == 5,
        Op::Line => word_count == 4,
        Op::NoLine => word_count == 1,
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => word_count >= 5,
        _ => opcode.class() == Class::Graph,
    }
}
