//! The files that a module names, and the text that it embeds for them.

use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::text::numbered_lines;
use crate::binary::views;
use crate::binary::{Id, Instruction, split_string};
use crate::grammar::{Op, ShaderDebugInfo};
use crate::limits;
use crate::module::{IdMap, Module};

/// How many files `#line` directives may name.
const DIRECTIVE_FILES: usize = 100_000;
/// What the LLVM translator puts where the text would be.
const CHECKSUM_PREFIX: &[u8] = b"//__CSK_";

/// A line as the compiler counted it. Line 0 stands for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    /// An index into [`Files::list`].
    pub file: u32,
    pub number: NonZeroU32,
}

impl Line {
    pub fn new(file: u32, number: u32) -> Option<Self> {
        Some(Self { file, number: NonZeroU32::new(number)? })
    }

    /// Orders by file and then by number.
    pub fn key(self) -> u64 {
        u64::from(self.file) << 32 | u64::from(self.number.get())
    }
}

/// A line of a file's text, or one that is referred to but is in no text.
pub(super) struct Row {
    pub line: Option<Line>,
    /// Its span in the text, without the line end.
    pub bytes: Range<u32>,
    pub has_text: bool,
    pub starts_in_comment: bool,
}

#[derive(Default)]
pub(super) struct File {
    pub name: String,
    pub text: String,
    pub rows: Vec<Row>,
    pub is_cut_off: bool,
}

#[derive(Default)]
pub(super) struct Files {
    pub list: Vec<File>,
    by_name: FxHashMap<Arc<str>, u32>,
    /// The file of each `OpString` and `DebugSource` that has been looked up.
    by_id: IdMap,
}

/// Source text as it is stored: a character can be split between two pieces.
struct Embedded {
    /// The `OpString` with the file's name.
    name: Id,
    bytes: Vec<u8>,
    is_cut_off: bool,
}

impl Files {
    pub fn new(module: &Module) -> Self {
        let mut files = Self::default();
        for embedded in embedded_texts(module) {
            files.add_text(module, embedded);
        }
        let mut lines_left = limits::SOURCE_LINES;
        for file in 0..files.list.len() {
            files.add_rows(file, &mut lines_left);
        }
        files
    }

    /// The file that an `OpString` names or a `DebugSource` stands for.
    pub fn find_or_add(&mut self, module: &Module, id: Id) -> u32 {
        if let Some(file) = self.by_id.get(id) {
            return file;
        }
        let name = module.debug_definition(id).and_then(|source| source.id("File")).unwrap_or(id);
        let file =
            self.by_id.get(name).unwrap_or_else(|| self.named(&module.string(name).unwrap_or_default()));
        self.by_id.insert(id, file);
        self.by_id.insert(name, file);
        file
    }

    pub fn row(&self, file: u32, row: u32) -> Option<(&Row, Option<&str>)> {
        let file = self.list.get(file as usize)?;
        let row = file.rows.get(row as usize)?;
        let text = file.text.get(row.bytes.start as usize..row.bytes.end as usize);
        Some((row, text.filter(|_| row.has_text)))
    }

    fn named(&mut self, name: &str) -> u32 {
        // One path is spelled in several ways, and `#line` doubles its backslashes.
        let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        let path = parts.fold(String::new(), |path, part| path + "/" + part);
        if let Some(&file) = self.by_name.get(path.as_str()) {
            return file;
        }
        let file = self.add(name.into());
        self.by_name.insert(path.into(), file);
        file
    }

    fn add(&mut self, name: String) -> u32 {
        self.list.push(File { name, ..File::default() });
        self.list.len() as u32 - 1
    }

    fn add_text(&mut self, module: &Module, Embedded { name, bytes, is_cut_off }: Embedded) {
        let is_name_in_use = self.by_id.get(name).is_some();
        let mut file = self.find_or_add(module, name);
        let (known, text) = (&self.list[file as usize], String::from_utf8_lossy(&bytes));
        if !known.text.is_empty() {
            if is_name_in_use || known.text == text {
                return;
            }
            // Modules that were linked together may each have had a file of this name.
            file = self.add(known.name.clone());
            self.by_id.insert(name, file);
        }
        let file = &mut self.list[file as usize];
        (file.text, file.is_cut_off) = (text.into_owned(), is_cut_off);
    }

    fn add_rows(&mut self, index: usize, lines_left: &mut usize) {
        let text = std::mem::take(&mut self.list[index].text);
        let (mut lines, mut rows, mut file) = (numbered_lines(&text), Vec::new(), index as u32);
        for line in lines.by_ref().take(*lines_left) {
            if let Some(name) = line.next_file.filter(|_| self.list.len() < DIRECTIVE_FILES) {
                file = self.named(name);
            }
            rows.push(Row {
                line: Line::new(file, line.number),
                bytes: line.bytes,
                has_text: true,
                starts_in_comment: line.starts_in_comment,
            });
        }
        *lines_left -= rows.len();
        let has_more = lines.next().is_some();
        drop(lines);
        let file = &mut self.list[index];
        (file.text, file.rows, file.is_cut_off) = (text, rows, file.is_cut_off || has_more);
    }
}

fn embedded_texts(module: &Module) -> Vec<Embedded> {
    let mut texts: Vec<Embedded> = Vec::new();
    // Any number of instructions can refer to one string, so copies could outgrow the file.
    let mut bytes_left = module.words().len() * 4 * 2;
    for instruction in module.global_instructions() {
        let Some(Piece { starts, words }) = Piece::of(module, instruction) else { continue };
        if let Some(name) = starts {
            texts.push(Embedded { name, bytes: Vec::new(), is_cut_off: false });
        }
        let Some(text) = texts.last_mut() else { continue };
        match bytes_left.checked_sub(words.len() * 4) {
            Some(left) if !text.is_cut_off => {
                bytes_left = left;
                text.bytes.extend_from_slice(split_string(words).0);
            }
            _ => text.is_cut_off = true,
        }
    }
    texts.retain(|text| !text.bytes.is_empty() && !is_checksum(&text.bytes));
    texts
}

fn is_checksum(text: &[u8]) -> bool {
    text.starts_with(CHECKSUM_PREFIX) && !text.contains(&b'\n')
}

/// The part of a text that one instruction holds.
struct Piece<'m> {
    /// If it is the first: the `OpString` that names the file.
    starts: Option<Id>,
    words: &'m [u32],
}

impl<'m> Piece<'m> {
    fn of(module: &'m Module, instruction: Instruction<'m>) -> Option<Self> {
        match instruction.opcode() {
            Op::Source => {
                let views::Source { file, text, .. } = instruction.view()?;
                return Some(Self { starts: Some(file?), words: text });
            }
            Op::SourceContinued => return Some(Self { starts: None, words: instruction.operand_words() }),
            _ => {}
        }
        let debug = module.debug_instruction(instruction)?;
        let starts = match debug.kind {
            ShaderDebugInfo::DebugSource => Some(debug.id("File")?),
            ShaderDebugInfo::DebugSourceContinued => None,
            _ => return None,
        };
        let string = debug.id("Text").and_then(|id| module.definition(id));
        let string = string.filter(|string| string.opcode() == Op::String);
        Some(Self {
            starts,
            words: string.and_then(|string| string.operand_words().get(1..)).unwrap_or_default(),
        })
    }
}
