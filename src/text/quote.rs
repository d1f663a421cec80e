//! One instruction as a message quotes it.

use std::ops::Range;

use super::Printer;
use crate::binary::{Instruction, OperandValue};
use crate::limits;
use crate::module::Module;

/// An instruction as assembly, with the names that findings use. A long one has parts left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quote {
    /// Such as `%sum = OpIAdd %int %a %b`. Strings in it are the module's, control characters and all.
    pub text: String,
    /// The bytes of the text that are the operand which was asked for, or else the opcode.
    pub marked: Range<usize>,
    /// The type of that operand, if it is a value.
    pub type_name: Option<String>,
}

impl Module {
    /// Quotes an instruction, and marks an [operand](crate::Diagnostic::operand) of it.
    pub fn quote(&self, instruction: Instruction, operand: Option<u32>) -> Quote {
        let (printer, mut quote) = (Printer::new(self, self.friendly_names()), Quote::default());
        let append = |text: &mut String, print: &dyn Fn(&mut Vec<u8>)| {
            let (start, mut bytes) = (text.len(), Vec::new());
            print(&mut bytes);
            *text += &String::from_utf8_lossy(&bytes[..bytes.len().min(limits::DESCRIPTION_BYTES)]);
            *text += if bytes.len() > limits::DESCRIPTION_BYTES { "…" } else { "" };
            start..text.len()
        };
        let result = instruction.result_id().map(|id| append(&mut quote.text, &|out| printer.id(out, id)));
        quote.text += if result.is_some() { " = " } else { "" };
        quote.marked = append(&mut quote.text, &|out| printer.opcode(out, instruction));
        for (found, index) in self.operands(instruction).zip(0..) {
            let is_marked = operand == Some(index);
            let span = match (found.value, &result) {
                (OperandValue::Result(_), Some(result)) => result.clone(),
                _ if quote.text.len() > limits::DESCRIPTION_BYTES && !is_marked => {
                    quote.text += if quote.text.ends_with('…') { "" } else { " …" };
                    continue;
                }
                _ => {
                    quote.text.push(' ');
                    append(&mut quote.text, &|out| printer.operand(out, &found))
                }
            };
            if is_marked {
                quote.marked = span;
                if let OperandValue::Id(id) = found.value {
                    quote.type_name = self.type_of(id).map(|type_id| self.type_name(type_id));
                }
            }
        }
        quote
    }
}
