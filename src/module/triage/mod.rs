//! Gives instructions and ids their [`Grade`] while a module is indexed.

use std::array::from_fn;
use std::sync::LazyLock;

use super::{Grade, IdMap, part_words};
use crate::binary::{Id, Import, Instruction};
use crate::grammar::{Category, Class, Entry, Kind, Op, Quantifier, StorageClass};

/// The common opcodes are below this.
const OPCODE_LIMIT: usize = 256;
/// Longer instructions are rare, and go without a grade.
const WORD_LIMIT: usize = 16;

/// How the operand words of one opcode, at one word count, are graded.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Form {
    /// The operands that are ids, a result type and a result aside, end here.
    ids_end: u8,
    has_result: bool,
    /// Whether the last word is a mask, which has to be empty.
    has_mask: bool,
    /// What the opcode allows, if the ids do.
    best: Grade,
}

/// By opcode and number of operand words.
pub(super) struct Forms([[Option<Form>; WORD_LIMIT]; OPCODE_LIMIT]);

impl Forms {
    pub fn get() -> &'static Self {
        static FORMS: LazyLock<Forms> =
            LazyLock::new(|| Forms(from_fn(|opcode| Form::all_of(Op(opcode as u32)).unwrap_or_default())));
        &FORMS
    }
}

impl Form {
    fn all_of(opcode: Op) -> Option<[Option<Self>; WORD_LIMIT]> {
        let shape = opcode.shape().filter(|shape| shape.has_result == shape.has_result_type)?;
        let is_routine = match opcode.class() {
            // What these need depends on more than the width of their operands.
            class if class == Class::Image || opcode == Op::Select => false,
            Class::Memory
            | Class::Conversion
            | Class::Composite
            | Class::Arithmetic
            | Class::Bit
            | Class::RelationalAndLogical
            | Class::Derivative
            | Class::ControlFlow => shape.entry.is_free(),
            _ => return None,
        };
        let operands = shape.entry.operands();
        let ends_in_mask = matches!(operands.split_last(), Some((last, ids))
            if last.kind.category() == Category::BitEnum
                && ids.iter().all(|id| id.kind.category() == Category::Id));
        Some(from_fn(|word_count| {
            let has_mask = ends_in_mask && word_count == operands.len();
            Some(Self {
                ids_end: if has_mask { word_count - 1 } else { shape.plain_ids(word_count)? } as u8,
                has_result: shape.has_result,
                has_mask,
                best: if is_routine { Grade::BOTH } else { Grade::SOUND },
            })
        }))
    }
}

/// The grades of the ids that are defined so far.
pub(super) struct Triage {
    ids: Vec<Grade>,
    /// The import of GLSL.std.450 or OpenCL.std, and the operand count of each of its routine instructions.
    math_import: Option<Id>,
    math_operand_counts: Vec<Option<u8>>,
}

impl Triage {
    /// Only ids below `id_count` get a grade.
    pub fn new(id_count: usize) -> Self {
        Self { ids: vec![Grade::NONE; id_count], math_import: None, math_operand_counts: Vec::new() }
    }

    fn import(&mut self, id: Id, set: Option<Kind>) {
        let operand_count = |entry: Entry| {
            let operands = entry.operands();
            let is_plain =
                operands.iter().all(|it| (it.kind, it.quantifier) == (Kind::IdRef, Quantifier::One));
            (is_plain && entry.is_free()).then_some(operands.len() as u8)
        };
        if let (None, Some(set @ (Kind::GlslStd450 | Kind::OpenClStd))) = (self.math_import, set) {
            self.math_import = Some(id);
            for entry in set.entries() {
                self.math_operand_counts.resize(entry.value() as usize, None);
                self.math_operand_counts.push(operand_count(entry));
            }
        }
    }

    /// Grades an instruction that [`Self::grade`] has left, and `id`, its result.
    pub fn define(&mut self, id: Id, instruction: Instruction) -> Grade {
        const LOCAL: [u32; 2] = [StorageClass::Function.0, StorageClass::Private.0];
        if instruction.opcode() == Op::ExtInstImport
            && let Some(import) = Import::of(instruction)
        {
            self.import(id, import.set);
        }
        let grade = match (instruction.opcode(), instruction.operand_words()) {
            (Op::TypeBool, _) | (Op::TypeInt, [_, 32, _]) | (Op::TypeFloat, [_, 32]) => Grade::ROUTINE,
            (Op::TypePointer, &[_, storage_class, pointee]) if LOCAL.contains(&storage_class) => {
                self.of(pointee)
            }
            (Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeStruct, _) => {
                self.of_all(part_words(instruction))
            }
            _ => instruction.result_type().map_or(Grade::NONE, |it| self.of(it.0.0)),
        };
        let Some(slot) = self.ids.get_mut(id.0 as usize) else { return Grade::NONE };
        *slot = grade.with(Grade::SOUND);
        if (instruction.opcode(), instruction.word_count()) == (Op::Label, 2) {
            Grade::BOTH
        } else {
            Grade::NONE
        }
    }

    /// Grades a plain instruction of a function's body, and enters its result in `definitions`.
    /// It leaves any other alone. It makes no call.
    #[inline(always)]
    pub fn grade(
        &mut self,
        instruction: Instruction,
        forms: &Forms,
        definitions: &mut IdMap,
    ) -> Option<Grade> {
        let (opcode, words) = (instruction.opcode(), instruction.operand_words());
        let (ids, best) = match (forms.0.get(opcode.0 as usize)?.get(words.len())?, opcode, words) {
            (Some(form), _, [.., mask]) if form.has_mask && *mask != 0 => return None,
            (Some(form), ..) if form.has_result => (words.get(2..form.ids_end.into())?, form.best),
            (Some(form), ..) => {
                let of_operands = self.of_all(words.get(..form.ids_end.into())?);
                // A label is no routine value, and may not be defined yet.
                let granted = if opcode.only_branches() { Grade::ROUTINE } else { Grade::NONE };
                return Some(of_operands.with(granted).only(form.best));
            }
            (None, Op::ExtInst, &[_, _, set, number, ref ids @ ..])
                if self.math_import == Some(Id(set))
                    && self.math_operand_counts.get(number as usize) == Some(&Some(ids.len() as u8)) =>
            {
                (ids, Grade::BOTH)
            }
            _ => return None,
        };
        let &[result_type, id] = words.first_chunk()?;
        let (of_type, of_operands) = (self.of(result_type), self.of_all(ids));
        let slot = self.ids.get_mut(id as usize)?;
        definitions.insert_new_dense(Id(id), instruction.index())?;
        *slot = of_type.with(Grade::SOUND);
        Some(best.only(of_type).only(of_operands))
    }

    #[inline(always)]
    fn of(&self, id: u32) -> Grade {
        self.ids.get(id as usize).copied().unwrap_or(Grade::NONE)
    }

    /// Most instructions have one or two operands, which need no loop.
    #[inline(always)]
    fn of_all(&self, ids: &[u32]) -> Grade {
        match *ids {
            [one] => self.of(one),
            [one, other] => self.of(one).only(self.of(other)),
            _ => ids.iter().fold(Grade::BOTH, |grade, &id| grade.only(self.of(id))),
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
