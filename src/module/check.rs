//! Finds what is wrong with a module's header, operands and ids.

use super::Globals;
use super::index::Index;
use super::{Grade, IdMap, Module};
use crate::binary::views;
use crate::binary::{Error, Header, Id, Instruction, OperandValue, Position, Problem, split_string};
use crate::collections::sort_by_key;
use crate::grammar::{Decoration, Kind, Op, StorageClass, Version};
use crate::limits;

pub(super) fn faults(module: &Module) -> Vec<Error> {
    let mut checker = Checker {
        module,
        faults: Vec::new(),
        excused: IdMap::default(),
        has_excused_unknown: false,
        operand: None,
    };
    checker.check_header();
    checker.faults.extend(module.broken_types.faults.iter().chain(&module.annotations.fault).cloned());
    checker.faults.extend(module.constants_table().fault.clone());
    module.instructions().scan_unless(Grade::SOUND, |instruction| checker.check(instruction));
    checker.check_completeness();

    let mut faults = checker.faults;
    sort_by_key(&mut faults, |fault| fault.position.byte_offset.into());
    if let Some(first_unlisted) = faults.get(limits::LISTED_FAULTS).map(|fault| fault.position) {
        faults.truncate(limits::LISTED_FAULTS);
        faults.push(Problem::TooManyFaults.at(first_unlisted));
    }
    faults.extend(module.index.framing_fault.clone());
    faults
}

struct Checker<'m> {
    module: &'m Module,
    faults: Vec<Error>,
    /// Ids that get no further report: each has had one, or an unknown instruction may define it.
    excused: IdMap,
    has_excused_unknown: bool,
    /// The index of the operand that is being checked.
    operand: Option<u32>,
}

impl Checker<'_> {
    #[cold]
    fn report(&mut self, problem: Problem, instruction: Instruction) {
        let position = instruction.position();
        let is_repeat =
            self.faults.last().is_some_and(|last| (last.problem, last.position) == (problem, position));
        if !is_repeat && self.faults.len() <= limits::LISTED_FAULTS {
            let mut fault = problem.at(position);
            fault.operand = self.operand;
            self.faults.push(fault);
        }
    }

    fn check_header(&mut self) {
        let Header { version, bound, .. } = self.module.header;
        let word = self.module.words[Header::VERSION_WORD];
        if word != version.to_word() || !(Version::FIRST..=Version::LATEST).contains(&version) {
            self.faults.push(Problem::UnknownVersion { word }.at(Position::word(Header::VERSION_WORD)));
        }
        if bound > limits::PORTABLE_ID_BOUND {
            self.faults.push(Problem::LargeBound { bound }.at(Position::word(Header::BOUND_WORD)));
        }
    }

    #[inline(always)]
    fn check(&mut self, instruction: Instruction) {
        let Index { definitions, has_bad_definition, .. } = &self.module.index;
        let is_plainly_right = match instruction.plain_ids() {
            Some(ids) => definitions.has_dense(ids),
            None => self.is_common_form_right(instruction),
        };
        if (!is_plainly_right || *has_bad_definition) && self.faults.len() <= limits::LISTED_FAULTS {
            self.check_operands(instruction);
        }
    }

    /// Spares the decoder for the commonest instructions that have more than ids and integers.
    #[inline(never)]
    fn is_common_form_right(&self, instruction: Instruction) -> bool {
        let (module, words) = (self.module, instruction.operand_words());
        let are_defined = |ids| module.index.definitions.has_dense(bytemuck::cast_slice(ids));
        match (instruction.opcode(), words) {
            (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, _) => {
                module.plain_extended(instruction).is_some_and(|(_, _, ids)| {
                    are_defined(&words[..2]) && are_defined(bytemuck::cast_slice(ids))
                })
            }
            // The rest are not worth their share of the first download.
            _ if !crate::IS_WHOLE => false,
            (Op::Name, [_, name @ ..]) | (Op::MemberName, [_, _, name @ ..]) => {
                split_string(name).0.len() / 4 + 1 == name.len() && are_defined(&words[..1])
            }
            (Op::Decorate, &[_, decoration, ref parameters @ ..])
            | (Op::MemberDecorate, &[_, _, decoration, ref parameters @ ..]) => {
                Decoration(decoration).integer_count() == Some(parameters.len()) && are_defined(&words[..1])
            }
            (Op::Variable, &[_, _, class]) => {
                StorageClass(class).entry().is_some() && are_defined(&words[..2])
            }
            (Op::Constant, [_, _, _]) => module.literal(instruction).is_some() && are_defined(&words[..2]),
            _ => false,
        }
    }

    #[inline(never)]
    fn check_operands(&mut self, instruction: Instruction) {
        let mut operands = self.module.operands(instruction);
        let mut has_problem = false;
        self.operand = Some(0);
        while let Some(operand) = operands.next() {
            match operand.value {
                OperandValue::Result(id) => self.check_id(id, true, instruction),
                OperandValue::Id(id) => self.check_id(id, false, instruction),
                _ => {}
            }
            if let (false, Some(problem)) = (has_problem, operands.problem()) {
                self.report(problem, instruction);
                has_problem = true;
            }
            self.operand = self.operand.map(|index| index + 1);
        }
        self.operand = None;
        if let (false, Some(problem)) = (has_problem, operands.problem()) {
            self.report(problem, instruction);
        }
        if let (Some(views::ExtInstImport { name }), Some(id)) = (instruction.view(), instruction.result_id())
        {
            let name = name.decode();
            if Kind::imported_as(&name).is_none() && !name.starts_with("NonSemantic.") {
                self.report(Problem::UnknownInstructionSet { id }, instruction);
            }
        }
    }

    #[inline(always)]
    fn check_id(&mut self, id: Id, is_result: bool, instruction: Instruction) {
        let definition = self.module.index.definitions.get(id);
        let is_defined =
            if is_result { definition == Some(instruction.index()) } else { definition.is_some() };
        if !is_defined || id.0 == 0 || id.0 >= self.module.header.bound {
            self.report_id(id, is_result, instruction);
        }
    }

    #[cold]
    fn report_id(&mut self, id: Id, is_result: bool, instruction: Instruction) {
        let bound = self.module.header.bound;
        let problem = match self.module.index.definitions.get(id) {
            _ if id.0 == 0 => Problem::ZeroId { opcode: instruction.opcode() },
            Some(first) if is_result && first != instruction.index() => Problem::DuplicateId { id, first },
            // An id that is out of range is reported where it is defined, if it is.
            Some(_) if !is_result => return,
            Some(_) => Problem::IdOutOfRange { id, bound },
            None if self.is_excused(id) => return,
            None if id.0 >= bound => Problem::IdOutOfRange { id, bound },
            None => Problem::UndefinedId { id },
        };
        self.report(problem, instruction);
    }

    /// Whether an undefined id goes without a report. Asking excuses it from later ones.
    fn is_excused(&mut self, id: Id) -> bool {
        if !std::mem::replace(&mut self.has_excused_unknown, true) {
            let unknown = self.module.instructions().filter(|other| other.opcode().shape().is_none());
            // A result is an instruction's first operand, or its second after a type.
            for &word in unknown.flat_map(|unknown| unknown.operand_words().iter().take(2)) {
                self.excused.insert(Id(word), 0);
            }
        }
        // What is defined past a break in the framing is lost, and the break is the fault.
        let is_cut = self.module.index.framing_fault.is_some() && id.0 < self.module.header.bound;
        self.excused.insert(id, 0).is_some() || is_cut
    }

    /// A file that is cut between two instructions shows it only by what is missing.
    fn check_completeness(&mut self) {
        let module = self.module;
        if module.index.framing_fault.is_some() {
            return;
        }
        if module.globals(Globals::Settings).all(|instruction| instruction.opcode() != Op::MemoryModel) {
            self.faults.push(Problem::MissingMemoryModel.at(Position::word(Header::WORD_COUNT)));
        }
        for function in module.functions() {
            let last = module.instructions_in(function.instructions.clone()).next_back();
            if let Some(last) = last.filter(|last| last.opcode() != Op::FunctionEnd) {
                self.report(Problem::UnterminatedFunction { id: function.id.into() }, last);
            }
        }
    }
}
