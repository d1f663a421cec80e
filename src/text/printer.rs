//! Instructions and operands as assembly text.

use std::sync::LazyLock;

use super::FriendlyNames;
use super::output::{TextPool, write_number, write_prefix};
use crate::binary::{Id, Instruction, Operand, OperandValue};
use crate::grammar::Kind;
use crate::module::Module;

/// Appends assembly to a buffer of bytes: a string literal need not be UTF-8.
///
/// What cannot be decoded is written as `!number`, the assembler's syntax for a raw word.
#[derive(Clone, Copy)]
pub(crate) struct Printer<'m> {
    module: &'m Module,
    names: &'m FriendlyNames,
    /// Whether to leave out what spirv-dis leaves out.
    is_like_spirv_dis: bool,
}

/// The column of the opcode in a line of spirv-dis.
const OPCODE_COLUMN: usize = 15;

/// By the index of the opcode's entry.
static OPCODE_NAMES: LazyLock<TextPool> = LazyLock::new(|| {
    let mut pool = TextPool::default();
    Kind::Op.entries().for_each(|entry| _ = pool.push(entry.name()));
    pool
});

impl<'m> Printer<'m> {
    pub fn new(module: &'m Module, names: &'m FriendlyNames) -> Self {
        Self { module, names, is_like_spirv_dis: false }
    }

    pub fn like_spirv_dis(self) -> Self {
        Self { is_like_spirv_dis: true, ..self }
    }

    /// Writes one line, indented so that opcodes line up, without the line end.
    pub fn instruction(&self, out: &mut Vec<u8>, instruction: Instruction) {
        self.result(out, instruction.result_id());
        self.opcode(out, instruction);
        let Some(plain) = instruction.plain_operands() else {
            return self.other_operands(out, instruction);
        };
        if let Some(result_type) = plain.result_type {
            out.push(b' ');
            self.id(out, result_type);
        }
        self.ids(out, plain.ids);
        for &integer in plain.integers {
            out.push(b' ');
            write_number(out, integer);
        }
    }

    #[inline(never)]
    fn other_operands(&self, out: &mut Vec<u8>, instruction: Instruction) {
        match (self.module.plain_extended(instruction), instruction.operand_words()) {
            (Some((set, entry, ids)), &[result_type, _, import, ..]) if !self.has_numbers_for(set) => {
                self.ids(out, &[result_type, import]);
                out.push(b' ');
                out.extend_from_slice(entry.name().as_bytes());
                self.ids(out, bytemuck::cast_slice(ids));
            }
            _ => self.decoded_operands(out, instruction),
        }
    }

    #[inline(always)]
    fn ids(&self, out: &mut Vec<u8>, ids: &[u32]) {
        for &id in ids {
            out.push(b' ');
            self.id(out, Id(id));
        }
    }

    /// spirv-dis 2026.2 has no names for the instructions of these sets.
    fn has_numbers_for(&self, set: Kind) -> bool {
        self.is_like_spirv_dis && matches!(set, Kind::DebugPrintf | Kind::DebugBreak)
    }

    fn decoded_operands(&self, out: &mut Vec<u8>, instruction: Instruction) {
        let result = instruction.result_id();
        let mut operands = self.module.operands(instruction);
        while let Some(operand) = operands.next_inlined() {
            match operand.value {
                OperandValue::Result(id) if Some(id) == result => continue,
                _ => out.push(b' '),
            }
            match operand.value {
                OperandValue::Raw(word) if instruction.opcode().shape().is_none() => write_number(out, word),
                OperandValue::Id(id) => self.id(out, id),
                _ => self.operand(out, &operand),
            }
        }
    }

    #[inline(always)]
    fn result(&self, out: &mut Vec<u8>, result: Option<Id>) {
        const SPACES: [u8; OPCODE_COLUMN] = [b' '; OPCODE_COLUMN];
        let Some(id) = result else { return out.extend_from_slice(&SPACES) };
        let length = match self.names.pooled(id) {
            Some(name) => name.length,
            None => id.0.checked_ilog10().unwrap_or(0) as usize + 1,
        };
        write_prefix(out, &SPACES, OPCODE_COLUMN.saturating_sub(length + "% = ".len()));
        self.id(out, id);
        out.extend_from_slice(b" = ");
    }

    /// An unknown opcode is written as `spirv-dis --handle-unknown-opcodes` does.
    #[inline(always)]
    pub fn opcode(&self, out: &mut Vec<u8>, instruction: Instruction) {
        match instruction.opcode().shape().and_then(|shape| OPCODE_NAMES.get(shape.entry.index() as u32)) {
            Some(name) => name.write(out),
            None => {
                let text = format!("OpUnknown({}, {})", instruction.opcode().0, instruction.word_count());
                out.extend_from_slice(text.as_bytes());
            }
        }
    }

    #[inline(always)]
    pub fn id(&self, out: &mut Vec<u8>, id: Id) {
        out.push(b'%');
        match self.names.pooled(id) {
            Some(name) => name.write(out),
            None => write_number(out, id.0),
        }
    }

    pub fn operand(&self, out: &mut Vec<u8>, operand: &Operand) {
        let is_plain_float = || operand.spec.is_some_and(|spec| spec.kind == Kind::LiteralFloat);
        match operand.value {
            // spirv-dis 2026.2 drops these two kinds of literal.
            OperandValue::WideNumber if self.is_like_spirv_dis => {}
            OperandValue::Number(_) if self.is_like_spirv_dis && is_plain_float() => {}
            OperandValue::Enumerant(set, value) if self.has_numbers_for(set) => write_number(out, value),
            OperandValue::Result(id) | OperandValue::Id(id) => self.id(out, id),
            OperandValue::Integer(value) => write_number(out, value),
            OperandValue::Number(number) => out.extend_from_slice(number.to_assembly().as_bytes()),
            OperandValue::WideNumber => {
                out.extend_from_slice(b"0x");
                out.extend(operand.words.iter().rev().flat_map(|word| format!("{word:08x}").into_bytes()));
            }
            // In quotes, a string that lacks its terminator would be assembled with one.
            OperandValue::String(bytes)
                if self.is_like_spirv_dis && bytes.len() == operand.words.len() * 4 =>
            {
                for &word in operand.words {
                    write_raw(out, word);
                    out.push(b' ');
                }
                out.pop();
            }
            OperandValue::String(bytes) => write_string(out, bytes),
            OperandValue::Enumerant(kind, value) => write_enumerant(out, kind, value),
            OperandValue::Raw(word) => write_raw(out, word),
        }
    }
}

fn write_raw(out: &mut Vec<u8>, word: u32) {
    out.push(b'!');
    write_number(out, word);
}

fn write_string(out: &mut Vec<u8>, bytes: &[u8]) {
    out.push(b'"');
    for &byte in bytes {
        if matches!(byte, b'"' | b'\\') {
            out.push(b'\\');
        }
        out.push(byte);
    }
    out.push(b'"');
}

fn write_enumerant(out: &mut Vec<u8>, kind: Kind, value: u32) {
    if !kind.has_value(value) {
        return write_raw(out, value);
    }
    // The inner opcode of `OpSpecConstantOp` goes without its prefix.
    let prefix_length = if kind == Kind::Op { "Op".len() } else { 0 };
    out.extend_from_slice(&kind.value_name(value).as_bytes()[prefix_length..]);
}
