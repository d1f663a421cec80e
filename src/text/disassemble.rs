//! A whole module as the text that spirv-dis writes.

use super::{FriendlyNames, Printer};
use crate::binary::Header;
use crate::limits;
use crate::module::Module;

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

/// The text is handed on in pieces of about this size, which stay in the processor's cache.
const PIECE_BYTES: usize = 256 << 10;

impl Module {
    /// The text that spirv-dis writes for this module. It is bytes, because strings need not be UTF-8.
    ///
    /// Where spirv-dis would refuse the module, words that cannot be decoded are written as `!number`.
    ///
    /// # Errors
    /// If the text would be over 500 MiB.
    pub fn disassemble(&self, ids: IdStyle) -> Result<Vec<u8>, DisassemblyTooLong> {
        let mut text = Vec::new();
        self.disassemble_in_pieces(ids, &mut |piece| text.extend_from_slice(piece))?;
        Ok(text)
    }

    /// Each piece is whole lines.
    pub(crate) fn disassemble_in_pieces(
        &self,
        ids: IdStyle,
        take: &mut dyn FnMut(&[u8]),
    ) -> Result<(), DisassemblyTooLong> {
        let names = if ids == IdStyle::Raw { FriendlyNames::default() } else { FriendlyNames::new(self) };
        let printer = Printer::new(self, &names).like_spirv_dis();
        let mut piece = header_comment(self.header()).into_bytes();
        let mut written = 0;
        for instruction in self.instructions() {
            printer.instruction(&mut piece, instruction);
            piece.push(b'\n');
            if piece.len() >= PIECE_BYTES {
                written += piece.len();
                if written > limits::DISASSEMBLY_BYTES {
                    return Err(DisassemblyTooLong);
                }
                take(&piece);
                piece.clear();
            }
        }
        take(&piece);
        Ok(())
    }
}

fn header_comment(header: &Header) -> String {
    let Header { version, generator, generator_version, bound, schema, .. } = header;
    format!(
        "; SPIR-V\n; Version: {version}\n; Generator: {generator}; {generator_version}\n\
         ; Bound: {bound}\n; Schema: {schema}\n"
    )
}
