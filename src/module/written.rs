//! What a module's assembly said beyond its words.

use crate::binary::Id;

/// Empty for a module that was opened from a binary.
#[derive(Debug, Default)]
pub(crate) struct Written {
    /// By rising id.
    pub names: Vec<(Id, String)>,
    /// In file order.
    pub comments: Vec<Comment>,
    /// For a snippet, the number of instructions that were put before it so that its literals can be read.
    pub snippet_start: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct Comment {
    /// The instruction that it stands above, or else behind.
    pub instruction: u32,
    pub is_above: bool,
    /// From its semicolon on.
    pub text: Box<[u8]>,
}

impl Written {
    /// The comment behind an instruction.
    pub fn comments_behind(&self, instruction: u32) -> impl Iterator<Item = &Comment> {
        let rest = &self.comments[self.comments.partition_point(|found| found.instruction < instruction)..];
        rest.iter().take_while(move |found| found.instruction == instruction).filter(|found| !found.is_above)
    }
}
