//! A module's instructions decoded once, into what matching asks of them again and again.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::analysis::sections::Classifier;
use crate::binary::{Id, Instruction, OperandValue};
use crate::diff::keys::Key;
use crate::diff::renumbering::id_in;
use crate::grammar::{Decoration, Op};
use crate::module::Module;

/// A group can hand one long decoration to a million ids.
const HASHED_PARAMETER_WORDS: usize = 32;

pub(super) struct Digest<'m> {
    pub module: &'m Module,
    pub classifier: Classifier<'m>,
    /// Of each instruction: all but the ids that have a definition.
    literals: Vec<Key>,
    is_debug: Vec<bool>,
    /// The definitions that the instructions use, end to end.
    uses: Vec<u32>,
    use_starts: Vec<u32>,
    decorations: FxHashMap<Id, Key>,
    /// Those read so far. A long name can be asked for once for each use of its id.
    names: RefCell<FxHashMap<Id, Option<Key>>>,
}

impl<'m> Digest<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut digest = Self {
            module,
            classifier: Classifier::new(module),
            literals: Vec::with_capacity(module.instruction_count() as usize),
            is_debug: Vec::new(),
            uses: Vec::new(),
            use_starts: vec![0],
            decorations: decoration_keys(module),
            names: RefCell::default(),
        };
        module.instructions().for_each(|instruction| digest.add(instruction));
        if module.imports_debug_set() {
            digest.count_unused_constants_as_debug();
        }
        digest
    }

    /// glslang leaves behind line numbers that its debug information ends up not using.
    fn count_unused_constants_as_debug(&mut self) {
        let mut is_used = vec![false; self.is_debug.len()];
        self.uses.iter().for_each(|&used| is_used[used as usize] = true);
        for constant in self.module.global_instructions().filter(|found| found.opcode() == Op::Constant) {
            self.is_debug[constant.index() as usize] |= !is_used[constant.index() as usize];
        }
    }

    fn add(&mut self, instruction: Instruction<'m>) {
        let mut key = Key::of(instruction.opcode().0);
        let module = self.module;
        let mut add_operand = |id: Option<Id>, words: &[u32]| match id.and_then(|id| module.definition(id)) {
            Some(definition) => self.uses.push(definition.index()),
            None => key = key.and_all(words.iter().copied()),
        };
        if let Some(plain) = instruction.plain_operands() {
            module.for_each_used_id(instruction, &mut |id| add_operand(Some(id), &[id.0]));
            add_operand(None, plain.integers);
        } else {
            for operand in
                module.operands(instruction).filter(|found| !matches!(found.value, OperandValue::Result(_)))
            {
                add_operand(id_in(module, instruction, &operand), operand.words);
            }
        }
        self.literals.push(key);
        self.use_starts.push(self.uses.len() as u32);
        let classifier = &self.classifier;
        self.is_debug
            .push(classifier.debug_part(instruction).is_some() || classifier.is_debug_constant(instruction));
    }

    pub fn literals(&self, index: u32) -> Key {
        self.literals[index as usize]
    }

    pub fn uses(&self, index: u32) -> &[u32] {
        &self.uses[self.use_starts[index as usize] as usize..self.use_starts[index as usize + 1] as usize]
    }

    pub fn is_debug(&self, index: u32) -> bool {
        self.is_debug[index as usize]
    }

    pub fn opcode(&self, index: u32) -> Op {
        self.module.instruction(index).map_or(Op::Nop, Instruction::opcode)
    }

    pub fn result(&self, index: u32) -> Option<Id> {
        self.module.instruction(index)?.result_id()
    }

    pub fn name(&self, index: u32) -> Option<Key> {
        let id = self.result(index)?;
        *self
            .names
            .borrow_mut()
            .entry(id)
            .or_insert_with(|| self.module.name(id).map(|name| Key::of_text(&name)))
    }

    /// Of the result and its members.
    pub fn decorations(&self, index: u32) -> Key {
        self.result(index).and_then(|id| self.decorations.get(&id).copied()).unwrap_or_default()
    }

    pub fn is_local(&self, index: u32) -> bool {
        self.opcode(index) != Op::Function && self.module.function_holding(index).is_some()
    }
}

fn decoration_keys(module: &Module) -> FxHashMap<Id, Key> {
    let mut keys = FxHashMap::<Id, Key>::default();
    for applied in module.all_decorations() {
        let has_ids = matches!(applied.instruction.opcode(), Op::DecorateId | Op::MemberDecorateIdEXT)
            || applied.decoration == Decoration::CounterBuffer;
        let parameters = applied.parameters.iter().take(if has_ids { 0 } else { HASHED_PARAMETER_WORDS });
        let key = Key::of(applied.decoration.0).and_all(applied.member).and_all(parameters.copied());
        keys.entry(applied.target).or_default().insert(key);
    }
    keys
}
