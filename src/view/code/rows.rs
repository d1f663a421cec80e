//! What the Code view is sent: rows, matches and the list of functions.

use std::ops::Range;

use serde::Serialize;

use super::{CodeView, size};
use crate::binary::{Id, Instruction, InstructionIndex, views};
use crate::code::Role;
use crate::grammar::Op;
use crate::limits;
use crate::module::Module;

/// One line of code.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct CodeRow<'m> {
    depth: u32,
    tokens: Vec<CodeToken<'m>>,
    /// The instruction that the line is there for.
    instruction: Option<u32>,
    /// The instruction whose result the line stores, returns or branches on.
    value: Option<u32>,
    /// All that the line stands for, with or without a token.
    instructions: Vec<u32>,
    /// `null` if nothing is nested in it.
    folded: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
struct CodeToken<'m> {
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    text: &'m str,
    #[cfg_attr(target_family = "wasm", tsify(type = "CodeRole"))]
    role: Role,
    #[cfg_attr(target_family = "wasm", tsify(type = "number | null"))]
    instruction: Option<InstructionIndex>,
    id: Option<Id>,
}

/// The matches in some of the code, as their parts and lines.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct CodeMatches {
    lines: Vec<(usize, u32)>,
    /// The part to go on with, unless all are searched.
    next: Option<usize>,
}

/// A function by the name that it has in the code.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct CodeFunction {
    name: String,
    /// Its first instruction, and the one after its last.
    start: u32,
    end: u32,
}

impl CodeView {
    pub fn rows<'m>(&self, module: &'m Module, rows: Range<u32>) -> Vec<CodeRow<'m>> {
        let row = |(number, line): (usize, u32)| {
            let (part, position) = (&self.parts[number], line as usize);
            let section = part.section(module);
            let tokens = section.text.tokens(position).take(limits::CODE_ROW_TOKENS);
            let tokens = tokens.map(|(text, token)| CodeToken {
                text,
                role: token.role,
                instruction: token.instruction,
                id: token.id,
            });
            let is_closed_function = !part.is_open && section.text.line(position).ends_with('{');
            let instruction = section.main_instruction(line);
            CodeRow {
                depth: section.text.depth(position),
                tokens: tokens.collect(),
                instruction,
                value: instruction
                    .and_then(|index| value_of(module, module.instruction(index)?))
                    .map(Instruction::index),
                instructions: section.instructions_of(line).take(limits::CODE_ROW_TOKENS).collect(),
                folded: (is_closed_function || section.is_foldable(line))
                    .then(|| is_closed_function || part.folded_lines.contains(&line)),
            }
        };
        self.lines(module, rows).map(row).collect()
    }

    /// The text of these rows, with the lines that are folded into them.
    pub fn text(&self, module: &Module, rows: Range<u32>) -> String {
        let mut text = String::new();
        for (number, line) in self.lines(module, rows) {
            let part = &self.parts[number];
            let section = module.code_section(part.function);
            let is_last_shown = line as usize + 1 == part.section(module).text.line_count();
            let end = match part.is_open {
                true if part.folded_lines.contains(&line) => section.inside(line).end,
                false if is_last_shown => section.text.line_count() as u32,
                _ => line + 1,
            };
            for line in (line..end).map(|line| line as usize).filter(|&line| line < section.text.line_count())
            {
                if text.len() <= limits::COPIED_BYTES {
                    section.text.write_line(line, &mut text);
                }
            }
        }
        text
    }
}

fn value_of<'m>(module: &'m Module, statement: Instruction<'m>) -> Option<Instruction<'m>> {
    match statement.opcode() {
        Op::Store => module.definition(statement.view::<views::Store>()?.object),
        Op::BranchConditional | Op::Switch | Op::ReturnValue => {
            module.definition(statement.view::<views::Unary>()?.operand)
        }
        _ => Some(statement),
    }
}

/// Searches from the part `first` for a moment, whatever the case of the letters.
pub(crate) fn find(module: &Module, query: &str, first: usize) -> CodeMatches {
    let (query, mut lines, mut searched) = (query.to_ascii_lowercase(), Vec::new(), 0);
    let parts = std::iter::once(None).chain(module.code_plan().functions.iter().copied().map(Some));
    for (number, function) in parts.enumerate().skip(first) {
        if searched > limits::UNFOLDED_INSTRUCTIONS {
            return CodeMatches { lines, next: Some(number) };
        }
        searched += function.map_or(0, |function| size(module, function));
        let text = &module.code_section(function).text;
        let matching =
            (0..text.line_count()).filter(|&line| text.line(line).to_ascii_lowercase().contains(&query));
        lines.extend(matching.map(|line| (number, line as u32)));
    }
    CodeMatches { lines, next: None }
}

pub(crate) fn functions(module: &Module) -> Vec<CodeFunction> {
    let plan = module.code_plan();
    let listed = plan.functions.iter().map(|&function| &module.function_table()[function]);
    listed
        .map(|found| CodeFunction {
            name: plan.name(found.id.0).into(),
            start: found.instructions.start,
            end: found.instructions.end,
        })
        .collect()
}
