//! The index of a module: definitions, names, decorations, types, constants and functions.

mod annotations;
mod cache;
mod check;
mod constants;
mod debug_info;
mod debug_names;
mod declarations;
mod describe;
mod fold;
mod globals;
mod grade;
mod id_map;
mod index;
mod triage;
mod types;
mod used_ids;
mod written;

use std::io::Read;
use std::sync::OnceLock;

pub use annotations::AppliedDecoration;
pub use constants::{Composite, Constant, ConstantValue, SpecializationError};
pub(crate) use debug_info::{DebugInstruction, is_debug_set};
pub use declarations::{EntryPointDeclaration, Function, Variable};
pub(crate) use globals::Globals;
pub(crate) use grade::Grade;
pub(crate) use id_map::IdMap;
pub(crate) use types::part_words;
pub use types::{ImageType, Type, TypeIds};
pub(crate) use written::{Comment, Written};

use crate::binary::views;
use crate::binary::{
    Context, Error, Header, Id, Import, Instruction, InstructionIndex, Operands, Position, TypeId,
    WordBuffer, read_up_to,
};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Entry, Kind, Op, Quantifier};
use crate::limits;
use crate::number::NumberFormat;

/// The number of instructions that a pass visits in one call: see [`Instructions::scan_each`].
const RUN_LENGTH: u32 = 2048;

/// An open module. A damaged one opens too: it holds what could be read, and its [faults](Self::faults).
#[derive(Debug)]
pub struct Module {
    header: Header,
    /// The whole file, in the host's byte order.
    words: Vec<u32>,
    trailing_bytes: Vec<u8>,
    index: index::Index,
    global_lists: globals::GlobalLists,
    annotations: annotations::Annotations,
    broken_types: types::BrokenTypes,
    constants: OnceLock<constants::Constants>,
    /// Whether [`Self::specialize`] has set any constant.
    pub(crate) has_given_values: bool,
    debug_names: OnceLock<debug_names::DebugNames>,
    faults: OnceLock<Vec<Error>>,
    cache: cache::Cache,
    /// The names that a person has given to ids, by rising id.
    renames: Vec<(Id, String)>,
    pub(crate) written: Written,
}

impl Module {
    /// Opens a binary of either byte order.
    ///
    /// # Errors
    /// If it is over 256 MiB, or does not start with a whole SPIR-V header.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_buffer(WordBuffer::copy_of(bytes)?)
    }

    /// Reads a binary to its end and opens it.
    ///
    /// # Errors
    /// If reading fails, and as [`Self::from_bytes`].
    pub fn from_reader(source: impl Read) -> Result<Self, Error> {
        Self::from_bytes(&read_up_to(source, limits::INPUT_BYTES + 1, Position::default())?)
    }

    pub(crate) fn from_buffer(buffer: WordBuffer) -> Result<Self, Error> {
        let header = Header::parse(buffer.bytes())?;
        let trailing_bytes = buffer.bytes().as_chunks::<4>().1.to_vec();
        let mut words = buffer.into_words();
        header.byte_order.correct(&mut words);
        let mut module = Self {
            header,
            index: index::Index::new(&words, header.bound, trailing_bytes.len()),
            words,
            trailing_bytes,
            global_lists: Default::default(),
            annotations: Default::default(),
            broken_types: Default::default(),
            constants: OnceLock::new(),
            has_given_values: false,
            debug_names: OnceLock::new(),
            faults: OnceLock::new(),
            cache: Default::default(),
            renames: Vec::new(),
            written: Written::default(),
        };
        module.global_lists = globals::GlobalLists::new(&module);
        module.annotations = annotations::Annotations::new(&module);
        module.broken_types = types::BrokenTypes::new(&module);
        Ok(module)
    }

    /// The five words before the first instruction.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The whole file, header included, whatever its byte order was.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The bytes after the last whole word.
    pub(crate) fn trailing_bytes(&self) -> &[u8] {
        &self.trailing_bytes
    }

    /// Where the last whole instruction ends, and the words from there on. `None` if the file ends there.
    pub(crate) fn rest(&self) -> Option<(u32, &[u32])> {
        let byte_offset = self.index.framing_fault.as_ref()?.position.byte_offset;
        Some((byte_offset, &self.words[byte_offset as usize / 4..]))
    }

    /// What is wrong with the binary, in file order. This is no validation: it covers framing,
    /// operands, ids and the structure of types.
    pub fn faults(&self) -> &[Error] {
        self.faults.get_or_init(|| check::faults(self))
    }

    /// The faults as findings, with ids under the names that they were written with.
    pub(crate) fn fault_diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.faults().iter().map(|fault| {
            let diagnostic = Diagnostic::from(fault);
            if !crate::IS_WHOLE || self.written.names.is_empty() {
                return diagnostic;
            }
            let spell = |word: &str| {
                let id = Id(word.strip_prefix('%')?.trim_end_matches(',').parse().ok()?);
                Some(word.replacen(&id.0.to_string(), self.written_name(id)?, 1))
            };
            let words = diagnostic.message.split(' ').map(|word| spell(word).unwrap_or_else(|| word.into()));
            Diagnostic { message: words.collect::<Vec<_>>().join(" "), ..diagnostic }
        })
    }

    /// The name that an id had in the assembly that the module was opened from.
    pub(crate) fn written_name(&self, id: Id) -> Option<&str> {
        let index = self.written.names.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(&self.written.names[index].1)
    }

    /// The number of whole instructions.
    pub fn instruction_count(&self) -> u32 {
        self.index.word_offsets.len() as u32
    }

    /// The instruction with this index, counted from 0.
    #[cfg_attr(feature = "full", inline(always))]
    pub fn instruction(&self, index: u32) -> Option<Instruction<'_>> {
        Instruction::at(&self.words, *self.index.word_offsets.get(index as usize)? as usize, index)
    }

    /// The instruction that this module has given this index to.
    #[cfg_attr(feature = "full", inline(always))]
    pub(crate) fn at(&self, index: InstructionIndex) -> Instruction<'_> {
        self.instruction(index.0).expect("an InstructionIndex comes from an instruction of its module")
    }

    /// The instructions that may call a function or name one to be called.
    pub(crate) fn call_sites(&self) -> &[InstructionIndex] {
        &self.index.call_sites
    }

    /// Whether any instruction may have a source line.
    pub(crate) fn has_line_information(&self) -> bool {
        self.index.has_op_line || self.imports_debug_set()
    }

    /// Every instruction, unknown ones included.
    #[inline(always)]
    pub fn instructions(&self) -> Instructions<'_> {
        self.instructions_in(0..self.instruction_count())
    }

    /// The instructions with these indexes, such as those of a [`Function`].
    #[inline(always)]
    pub fn instructions_in(&self, indexes: std::ops::Range<u32>) -> Instructions<'_> {
        Instructions { module: self, indexes: indexes.start..indexes.end.min(self.instruction_count()) }
    }

    /// The instruction that holds the byte at this offset.
    pub(crate) fn instruction_at_byte(&self, byte_offset: u32) -> Option<Instruction<'_>> {
        let word_offset = byte_offset / 4;
        let following = self.index.word_offsets.partition_point(|&start| start <= word_offset);
        let found = self.instruction(following.checked_sub(1)? as u32)?;
        (byte_offset - found.byte_offset() < found.word_count() as u32 * 4).then_some(found)
    }

    /// Decodes an instruction's operands.
    #[inline]
    pub fn operands<'m>(&'m self, instruction: Instruction<'m>) -> Operands<'m> {
        Operands::new(instruction, self)
    }

    /// The first instruction that defines `id`.
    #[inline]
    pub fn definition(&self, id: impl Into<Id>) -> Option<Instruction<'_>> {
        self.instruction(self.index.definitions.get(id.into())?)
    }

    /// The index of [`Self::definition`], which is quicker to get.
    #[inline(always)]
    pub(crate) fn definition_index(&self, id: Id) -> Option<u32> {
        self.index.definitions.get(id)
    }

    /// The type of the value that `id` names.
    #[inline]
    pub fn type_of(&self, id: impl Into<Id>) -> Option<TypeId> {
        self.definition(id)?.result_type()
    }

    /// The set and number of an extended instruction, if the grammar has the set.
    #[inline]
    pub(crate) fn extended_instruction(&self, instruction: Instruction) -> Option<(Kind, u32)> {
        match (instruction.opcode(), instruction.operand_words()) {
            (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, &[_, _, set, number, ..]) => {
                Some((self.import(Id(set))?.set?, number))
            }
            _ => None,
        }
    }

    /// The set, entry and own operands of an extended instruction, if they are all ids and as many as its
    /// grammar asks for. Like [`Instruction::plain_ids`], it spares the decoder.
    #[inline]
    pub(crate) fn plain_extended<'m>(&self, instruction: Instruction<'m>) -> Option<(Kind, Entry, &'m [Id])> {
        let (set, number) = self.extended_instruction(instruction)?;
        let (entry, ids) = (set.by_value(number)?, instruction.view::<views::ExtInst>()?.operands);
        let (given, omitted) = entry.operands().split_at_checked(ids.len())?;
        let is_complete = omitted.first().is_none_or(|next| next.quantifier != Quantifier::One);
        (is_complete && given.iter().all(|operand| operand.kind == Kind::IdRef)).then_some((set, entry, ids))
    }

    /// The text of an `OpString`.
    pub(crate) fn string(&self, id: Id) -> Option<std::borrow::Cow<'_, str>> {
        Some(self.definition(id)?.view::<views::String>()?.text.decode())
    }

    /// What `OpMemoryModel` declares.
    pub(crate) fn memory_model(&self) -> Option<views::MemoryModel> {
        self.globals(Globals::Settings).find_map(Instruction::view)
    }

    /// An empty side table that suits this module's ids.
    pub(crate) fn id_map(&self) -> IdMap {
        self.index.definitions.empty_like()
    }

    /// One for about `count` of them, which may lie anywhere.
    pub(crate) fn id_map_for(&self, count: usize) -> IdMap {
        /// With more, an array over all ids would be mostly waste.
        const IDS_PER_VALUE: usize = 64;
        if count < self.header.bound as usize / IDS_PER_VALUE { IdMap::default() } else { self.id_map() }
    }
}

impl Context for Module {
    fn number_format(&self, type_id: TypeId) -> Option<NumberFormat> {
        self.get_type(type_id)?.number_format()
    }

    fn value_type(&self, value: Id) -> Option<TypeId> {
        self.type_of(value)
    }

    #[inline]
    fn import(&self, id: Id) -> Option<Import> {
        let imports = &self.index.imports;
        imports.binary_search_by_key(&id, |(id, _)| *id).ok().map(|found| imports[found].1)
    }
}

/// Consecutive instructions of a module.
#[derive(Clone, Debug)]
pub struct Instructions<'m> {
    module: &'m Module,
    indexes: std::ops::Range<u32>,
}

impl<'m> Instructions<'m> {
    /// What they take in the file.
    pub(crate) fn byte_count(&self) -> u32 {
        let (Some(first), Some(last)) = (self.clone().next(), self.clone().next_back()) else { return 0 };
        last.byte_offset() - first.byte_offset() + last.word_count() as u32 * 4
    }

    /// The same instructions in runs, for a pass that has something to do between them.
    pub(crate) fn runs(self) -> impl Iterator<Item = Self> {
        let Self { module, indexes } = self;
        let end = indexes.end;
        let starts = indexes.step_by(RUN_LENGTH as usize);
        starts.map(move |start| Self { module, indexes: start..end.min(start + RUN_LENGTH) })
    }

    /// Visits each instruction: the driver of every pass over a whole module or function.
    ///
    /// A browser optimizes a wasm function between calls and never during one. So the instructions go in
    /// runs to a function of their own, and the pass is quick the first time too.
    #[inline(always)]
    pub(crate) fn scan_each(self, mut visit: impl FnMut(Instruction<'m>)) {
        #[inline(never)]
        fn scan_run<'m>(
            words: &'m [u32],
            offsets: &[u32],
            first: u32,
            visit: &mut impl FnMut(Instruction<'m>),
        ) {
            for (&offset, index) in offsets.iter().zip(first..) {
                let Some(instruction) = Instruction::at(words, offset as usize, index) else { return };
                visit(instruction);
            }
        }
        for Self { module, indexes } in self.runs() {
            let offsets = &module.index.word_offsets[indexes.start as usize..indexes.end as usize];
            scan_run(&module.words, offsets, indexes.start, &mut visit);
        }
    }
}

impl<'m> Iterator for Instructions<'m> {
    type Item = Instruction<'m>;

    #[cfg_attr(feature = "full", inline(always))]
    fn next(&mut self) -> Option<Instruction<'m>> {
        self.module.instruction(self.indexes.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl DoubleEndedIterator for Instructions<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.module.instruction(self.indexes.next_back()?)
    }
}
