//! A whole module as the text that spirv-dis writes.

use super::{FriendlyNames, Printer};
use crate::binary::Header;
use crate::limits;
use crate::module::{Instructions, Module};

/// How disassembly writes ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IdStyle {
    /// By name where one can be found, such as `%v4float`.
    #[default]
    Friendly,
    /// By number, as `spirv-dis --raw-id` does.
    Raw,
}

/// The disassembly would be too long to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The disassembly would be longer than the limit of {} MiB", limits::DISASSEMBLY_BYTES >> 20)]
#[non_exhaustive]
pub struct DisassemblyTooLong;

/// Real modules give less text than this for each word, so the buffer rarely has to grow.
const BYTES_PER_WORD: usize = 16;

impl Module {
    /// The text that spirv-dis writes for this module. It is bytes, because strings need not be UTF-8.
    ///
    /// Where spirv-dis would refuse the module, words that cannot be decoded are written as `!number`.
    ///
    /// # Errors
    /// If the text would be over 500 MiB.
    pub fn disassemble(&self, ids: IdStyle) -> Result<Vec<u8>, DisassemblyTooLong> {
        let mut text =
            Vec::with_capacity((self.words().len() * BYTES_PER_WORD).min(limits::DISASSEMBLY_BYTES));
        self.write_disassembly(ids, &mut text, &mut |_| {})?;
        Ok(text)
    }

    /// Appends to `out`, and lets `drain` take text from it after each run of lines.
    pub(crate) fn write_disassembly(
        &self,
        ids: IdStyle,
        out: &mut Vec<u8>,
        drain: &mut dyn FnMut(&mut Vec<u8>),
    ) -> Result<(), DisassemblyTooLong> {
        let names = if ids == IdStyle::Raw { FriendlyNames::default() } else { FriendlyNames::new(self) };
        // A long name can make a small module's text huge, which is refused before it takes memory.
        if names.uses_exceed(self, limits::DISASSEMBLY_BYTES) {
            return Err(DisassemblyTooLong);
        }
        let printer = Printer::new(self, &names).like_spirv_dis();
        out.extend_from_slice(header_comment(self.header()).as_bytes());
        let mut drained = 0;
        for run in self.instructions().runs() {
            write_lines(&printer, run, out, limits::DISASSEMBLY_BYTES - drained)?;
            let length = out.len();
            drain(out);
            drained += length - out.len();
        }
        drain(out);
        Ok(())
    }
}

#[inline(never)]
fn write_lines(
    printer: &Printer,
    instructions: Instructions,
    out: &mut Vec<u8>,
    most_bytes: usize,
) -> Result<(), DisassemblyTooLong> {
    for instruction in instructions {
        printer.instruction(out, instruction);
        out.push(b'\n');
        if out.len() > most_bytes {
            return Err(DisassemblyTooLong);
        }
    }
    Ok(())
}

fn header_comment(header: &Header) -> String {
    let Header { version, generator, generator_version, bound, schema, .. } = header;
    format!(
        "; SPIR-V\n; Version: {version}\n; Generator: {generator}; {generator_version}\n\
         ; Bound: {bound}\n; Schema: {schema}\n"
    )
}
