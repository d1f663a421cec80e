//! One change to a valid module: of an operand, an enumerant, an opcode or a line.

use spirv_inspector::grammar::{Entry, Kind, Op, OperandSpec, Quantifier};
use spirv_inspector::{Id, Instruction, Module, OperandValue};

use crate::random::Random;
use crate::support::string_words;

const NUMBERS: [u32; 18] = [0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 32, 64, 256, 1 << 16, u32::MAX];
const VERSION_WORD: usize = 1;
const BOUND_WORD: usize = 3;

/// The changed module and a word on the change, unless the one chosen does not suit the instruction.
pub fn mutate(module: &Module, target: Instruction, random: &mut Random) -> Option<(Vec<u32>, &'static str)> {
    let lines =
        module.instructions().map(|line| [&[line.opcode().0], line.operand_words()].concat()).collect();
    let mut mutant = Mutant { module, target, random, header: module.words()[..5].to_vec(), lines };
    let change = match mutant.random.below(40) {
        0..22 => mutant.change_operand().map(|()| "operand"),
        22..28 => mutant.change_opcode().map(|()| "opcode"),
        28..30 => mutant.change_length().map(|()| "length"),
        30..36 => mutant.change_line(),
        36..39 => mutant.annotate().map(|()| "annotation"),
        _ => mutant
            .random
            .pick(0..7)
            .map(|minor| mutant.header[VERSION_WORD] = 1 << 16 | minor << 8)
            .map(|()| "version"),
    }?;
    let mut words = mutant.header;
    for line in mutant.lines {
        words.push((line.len() as u32) << 16 | line[0]);
        words.extend(&line[1..]);
    }
    (words != module.words()).then_some((words, change))
}

struct Mutant<'a> {
    module: &'a Module,
    target: Instruction<'a>,
    random: &'a mut Random,
    header: Vec<u32>,
    /// The opcode and the operand words of each instruction.
    lines: Vec<Vec<u32>>,
}

impl Mutant<'_> {
    fn index(&self) -> usize {
        self.target.index() as usize
    }

    fn change_operand(&mut self) -> Option<()> {
        let operands: Vec<_> = self.module.operands(self.target).collect();
        let chosen = self.random.below(operands.len());
        let operand = operands.get(chosen)?;
        let start = 1 + operands[..chosen].iter().map(|earlier| earlier.words.len()).sum::<usize>();
        let index = self.index();
        self.lines[index][start] = match operand.value {
            OperandValue::Enumerant(kind, value) => return self.change_enumerant(start, kind, value),
            OperandValue::Result(_) if !self.random.one_in(5) => return None,
            OperandValue::Id(id) if self.random.one_in(2) && self.is_constant(id) => {
                return self.change_constant(start, id);
            }
            OperandValue::Result(id) | OperandValue::Id(id) => self.other_id(id)?,
            OperandValue::String(_) => operand.words[0] ^ 1,
            _ => self.other_number(operand.words[0]),
        };
        Some(())
    }

    fn is_constant(&self, id: Id) -> bool {
        self.module.definition(id).is_some_and(|definition| definition.opcode() == Op::Constant)
    }

    /// Gives the operand a constant of its own with another value, which is how scopes and indexes change.
    fn change_constant(&mut self, word: usize, id: Id) -> Option<()> {
        let (index, original) = (self.index(), self.module.definition(id)?.index() as usize);
        let mut constant = self.lines[original].clone();
        (constant[2], constant[3]) = (self.header[BOUND_WORD], self.other_number(constant[3]));
        self.header[BOUND_WORD] += 1;
        self.lines[index][word] = constant[2];
        self.lines.insert(original + 1, constant);
        Some(())
    }

    fn other_number(&mut self, old: u32) -> u32 {
        match self.random.below(5) {
            0 => old.wrapping_add(1),
            1 => old ^ 1 << self.random.below(16),
            _ => self.random.pick(NUMBERS).unwrap(),
        }
    }

    /// Mostly an id that could stand there, since any other is found by the first rule.
    fn other_id(&mut self, old: Id) -> Option<u32> {
        let (old, target) = (self.module.definition(old)?, self.target.index());
        let functions = self.module.functions();
        let function_of = |index| functions.iter().position(|found| found.instructions.contains(&index));
        let is_in_reach = |new: Instruction| {
            let is_own = function_of(new.index()).is_none_or(|home| Some(home) == function_of(target));
            is_own && (new.index() < target || old.index() >= target)
        };
        let is_type = |found: Instruction| found.opcode().entry().unwrap().name().starts_with("OpType");
        let closeness = self.random.below(10);
        let candidates = self.module.instructions().filter(|&new| {
            new.result_id().is_some()
                && match closeness {
                    0 => true,
                    1 => is_in_reach(new),
                    2 => new.result_type() == old.result_type(),
                    3..6 => new.opcode() == old.opcode() && is_in_reach(new),
                    _ => {
                        let role = |found| (is_type(found), Instruction::result_type(found).is_some());
                        role(new) == role(old) && is_in_reach(new)
                    }
                }
        });
        Some(self.random.pick(candidates)?.result_id()?.0)
    }

    fn change_enumerant(&mut self, word: usize, kind: Kind, old: u32) -> Option<()> {
        let index = self.index();
        let is_mask =
            kind.entries().all(|entry| entry.value().count_ones() <= 1) && kind.entries().count() > 3;
        let new = self.pick_entry(kind.entries())?;
        let line = self.lines[index].clone();
        let parameters = |entry: Entry| entry.operands().len();
        let (mut start, mut removed, mut added) = (word + 1, 0, Vec::new());
        if is_mask {
            let lower = kind.entries().filter(|bit| bit.value() & old != 0 && bit.value() < new.value());
            start += lower.map(parameters).sum::<usize>();
            match old & new.value() {
                0 => added = self.invent(new.operands())?,
                _ => removed = parameters(new),
            }
        } else if kind.by_value(old)?.operands() != new.operands() {
            let is_extended = matches!(self.target.opcode(), Op::ExtInst | Op::SpecConstantOp) && word <= 4;
            if !is_extended {
                (removed, added) = (line.len() - start, self.invent(new.operands())?);
            } else if parameters(new) != parameters(kind.by_value(old)?) {
                return None;
            }
        }
        self.lines[index] = [line.get(..start)?, &added, line.get(start + removed..)?].concat();
        self.lines[index][word] = if is_mask { old ^ new.value() } else { new.value() };
        self.enable(new);
        Some(())
    }

    fn change_opcode(&mut self) -> Option<()> {
        let old = self.target.opcode().entry()?;
        let shape = |entry: Entry| {
            let required = entry.operands().iter().filter(|operand| operand.quantifier == Quantifier::One);
            let is_id = |kind| matches!(kind, Kind::IdScope | Kind::IdMemorySemantics);
            required.map(move |operand| if is_id(operand.kind) { Kind::IdRef } else { operand.kind })
        };
        let reach = self.random.pick([4, 30, u32::MAX])?;
        let alike = Kind::Op
            .entries()
            .filter(|new| new.value().abs_diff(old.value()) <= reach && shape(*new).eq(shape(old)));
        let (index, new) = (self.index(), self.pick_entry(alike)?);
        self.lines[index][0] = new.value();
        self.enable(new);
        Some(())
    }

    /// Half of the time one of the core's, which vendors' entries outnumber.
    fn pick_entry(&mut self, entries: impl Iterator<Item = Entry>) -> Option<Entry> {
        let wants_core = self.random.one_in(2);
        self.random.pick(entries.filter(|entry| !wants_core || entry.first_version().is_some()))
    }

    fn change_length(&mut self) -> Option<()> {
        let index = self.index();
        let last = *self.lines[index][1..].last()?;
        match self.random.one_in(2) {
            true => self.lines[index].push(last),
            false => _ = self.lines[index].pop(),
        }
        Some(())
    }

    fn change_line(&mut self) -> Option<&'static str> {
        let index = self.index();
        let mut line = self.lines.remove(index);
        match self.random.below(6) {
            0..2 => Some("deletion"),
            2 => {
                self.lines.insert(index, line.clone());
                if self.target.result_id().is_some() {
                    line[1 + usize::from(self.target.result_type().is_some())] = self.header[BOUND_WORD];
                    self.header[BOUND_WORD] += 1;
                }
                self.lines.insert(index + 1, line);
                Some("repetition")
            }
            distance => {
                let reach = [1, 8, self.lines.len()][distance - 3];
                let to =
                    self.random.pick(index.saturating_sub(reach)..=self.lines.len().min(index + reach))?;
                self.lines.insert(to, line);
                Some("move")
            }
        }
    }

    /// Adds a decoration to what the instruction defines or names, or a mode to an entry point.
    fn annotate(&mut self) -> Option<()> {
        let words = self.target.operand_words();
        let (opcode, kind, subject) = match self.target.opcode() {
            Op::EntryPoint => (Op::ExecutionMode, Kind::ExecutionMode, &words[1..2]),
            Op::ExecutionMode => (Op::ExecutionMode, Kind::ExecutionMode, &words[..1]),
            Op::MemberDecorate => (Op::MemberDecorate, Kind::Decoration, &words[..2]),
            Op::Decorate => (Op::Decorate, Kind::Decoration, &words[..1]),
            _ => (Op::Decorate, Kind::Decoration, &[self.target.result_id()?.0][..]),
        };
        let new = self.pick_entry(kind.entries())?;
        let line = [&[opcode.0][..], subject, &[new.value()], &self.invent(new.operands())?].concat();
        let starts_later_section = |found: Instruction| match opcode {
            Op::ExecutionMode => found.index() > self.target.index() && found.opcode() != Op::EntryPoint,
            _ => found.opcode().entry().unwrap().name().starts_with("OpType"),
        };
        let index = self.module.instructions().position(starts_later_section)?;
        self.lines.insert(index, line);
        self.enable(new);
        Some(())
    }

    fn invent(&mut self, parameters: &[OperandSpec]) -> Option<Vec<u32>> {
        let constants = self.module.constants().iter().map(|constant| constant.id.0.0);
        let invent_one = |parameter: &OperandSpec| match parameter.kind {
            Kind::IdRef | Kind::IdScope => self.random.pick(constants.clone()),
            Kind::LiteralString => Some(u32::from(b'a')),
            kind => self.pick_entry(kind.entries()).map(Entry::value).or_else(|| self.random.pick(NUMBERS)),
        };
        parameters.iter().map(invent_one).collect()
    }

    /// Mostly declares what a new entry needs, or that would be all that is ever found.
    fn enable(&mut self, entry: Entry) {
        if self.random.one_in(5) {
            return;
        }
        let capability = entry.capabilities().next().filter(|_| entry.kind() != Kind::Capability);
        let enablers = [Some(entry), capability.and_then(|capability| capability.entry())];
        let is_old =
            |entry: &Entry| entry.first_version().is_some_and(|first| first <= self.module.header().version);
        let extensions = enablers.into_iter().flatten().filter(|entry| !is_old(entry));
        for name in extensions.filter_map(|entry| entry.extensions().next()).collect::<Vec<_>>() {
            let index = self.lines.iter().take_while(|line| line[0] == Op::Capability.0).count();
            self.lines.insert(index, [vec![Op::Extension.0], string_words(name)].concat());
        }
        self.lines.splice(..0, capability.map(|capability| vec![Op::Capability.0, capability.0]));
    }
}
