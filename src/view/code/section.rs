//! The declarations or one function as code, with the line of each of its instructions.

use std::ops::Range;

use crate::binary::{FunctionIndex, Instruction, views};
use crate::code::{Plan, Role, Text};
use crate::module::Module;

pub(super) struct Section {
    pub text: Text,
    /// An instruction and its line, sorted.
    lines: Vec<(u32, u32)>,
    /// A line and one of its instructions, sorted.
    instructions: Vec<(u32, u32)>,
}

/// What a function shows while it is folded. Its body need not be made for that.
struct Folded(Section);

impl Module {
    pub(super) fn code_plan(&self) -> &Plan {
        self.cached(|module| Plan::new(module, None))
    }

    /// `None` stands for the declarations.
    pub(super) fn code_section(&self, function: Option<FunctionIndex>) -> &Section {
        let plan = self.code_plan();
        match function {
            None => self.cached(|module| Section::of_declarations(module, plan.declarations(module))),
            Some(function) => self.cached_for(function, |module, function| {
                Section::of_function(
                    plan.function(module, function),
                    module.function_table()[function].instructions.clone(),
                )
            }),
        }
    }

    pub(super) fn folded_function(&self, function: FunctionIndex) -> &Section {
        let make = |module: &Self, function| {
            let text = module.code_plan().signature_line(module, function);
            Folded(Section::new(first_lines(&text), text))
        };
        &self.cached_for(function, make).0
    }
}

/// The line of each instruction that has a token. Where a value is repeated, its first.
fn first_lines(text: &Text) -> Vec<(u32, u32)> {
    let of_line =
        |line| text.tokens(line).filter_map(move |(_, token)| Some((token.instruction?.0, line as u32)));
    let mut lines: Vec<_> = (0..text.line_count()).flat_map(of_line).collect();
    lines.sort_unstable();
    lines.dedup_by_key(|(instruction, _)| *instruction);
    lines
}

/// What a name or a decoration is about.
fn subject<'m>(module: &'m Module, annotation: Instruction) -> Option<Instruction<'m>> {
    let of_id = annotation
        .view::<views::Name>()
        .map(|name| name.target)
        .or(annotation.view::<views::Decorate>().map(|found| found.target));
    let of_member = annotation
        .view::<views::MemberName>()
        .map(|name| name.target)
        .or(annotation.view::<views::MemberDecorate>().map(|found| found.target));
    module.definition(of_id.or(of_member.map(Into::into))?)
}

impl Section {
    fn new(lines: Vec<(u32, u32)>, text: Text) -> Self {
        let mut instructions: Vec<_> = lines.iter().map(|&(instruction, line)| (line, instruction)).collect();
        instructions.sort_unstable();
        Self { text, lines, instructions }
    }

    fn of_declarations(module: &Module, text: Text) -> Self {
        let own = first_lines(&text);
        let line_of = |found: Instruction| {
            own.binary_search_by_key(&found.index(), |pair| pair.0).ok().map(|at| own[at].1)
        };
        let lines = module.global_instructions().filter_map(|found| {
            Some((found.index(), line_of(found).or_else(|| line_of(subject(module, found)?))?))
        });
        Self::new(lines.collect(), text)
    }

    /// An instruction without a token, such as a label or the store to a temporary, goes with the next that has one.
    fn of_function(text: Text, span: Range<u32>) -> Self {
        let mut own = first_lines(&text).into_iter().peekable();
        let last_line = text.line_count().saturating_sub(1) as u32;
        let lines = span.clone().map(|instruction| {
            while own.next_if(|&(next, _)| next < instruction).is_some() {}
            (
                instruction,
                own.peek().filter(|(next, _)| span.contains(next)).map_or(last_line, |&(_, line)| line),
            )
        });
        Self::new(lines.collect(), text)
    }

    pub fn line_of(&self, instruction: u32) -> Option<u32> {
        self.lines.binary_search_by_key(&instruction, |pair| pair.0).ok().map(|at| self.lines[at].1)
    }

    pub fn instructions_of(&self, line: u32) -> impl Iterator<Item = u32> {
        let from_line = &self.instructions[self.instructions.partition_point(|pair| pair.0 < line)..];
        from_line.iter().take_while(move |pair| pair.0 == line).map(|pair| pair.1)
    }

    /// The instruction that a line is there for.
    pub fn main_instruction(&self, line: u32) -> Option<u32> {
        let mut tokens = self
            .text
            .tokens(line as usize)
            .map(|(_, token)| token)
            .filter(|token| token.instruction.is_some());
        let first = tokens.next()?;
        let is_statement = matches!(first.role, Role::Keyword | Role::Function);
        Some(
            tokens
                .find(|token| token.role == Role::Assignment && !is_statement)
                .unwrap_or(first)
                .instruction?
                .0,
        )
    }

    /// The lines that folding this one hides.
    pub fn inside(&self, line: u32) -> Range<u32> {
        let count = self.text.line_count() as u32;
        let is_deeper = |&later: &u32| self.text.depth(later as usize) > self.text.depth(line as usize);
        line + 1..line + 1 + (line + 1..count).take_while(is_deeper).count() as u32
    }

    pub fn is_foldable(&self, line: u32) -> bool {
        let next = line as usize + 1;
        next < self.text.line_count() && self.text.depth(next) > self.text.depth(line as usize)
    }
}
