//! The lines and columns of debug information lie within the source that the module embeds.

use rustc_hash::FxHashMap;

use super::rules;
use crate::binary::{Id, split_string};
use crate::grammar::ShaderDebugInfo as I;
use crate::module::DebugInstruction;
use crate::validate::checker::Checker;

/// The length in bytes of each line of each `DebugSource` that has a text.
pub struct Sources(FxHashMap<Id, Vec<u32>>);

impl Sources {
    pub fn new(check: &Checker) -> Self {
        let module = check.module;
        let (mut sources, mut current) = (FxHashMap::<Id, Vec<u32>>::default(), None);
        for debug in module.global_instructions().filter_map(|found| module.debug_instruction(found)) {
            match debug.kind {
                I::DebugSource => current = debug.instruction.result_id(),
                I::DebugSourceContinued => {}
                _ => continue,
            }
            let (Some(id), Some(string)) = (current, debug.id("Text").and_then(|id| module.definition(id)))
            else {
                continue;
            };
            // Any number of sources can share one text.
            if !check.take_steps(string.word_count()) {
                return Self(FxHashMap::default());
            }
            let lengths = sources.entry(id).or_default();
            let mut unfinished = lengths.pop().unwrap_or(0);
            let lines = split_string(string.operand_words().get(1..).unwrap_or_default())
                .0
                .split(|&byte| byte == b'\n');
            lengths
                .extend(lines.map(|line| std::mem::take(&mut unfinished).saturating_add(line.len() as u32)));
        }
        Self(sources)
    }

    pub fn check_position(&self, check: &Checker, debug: DebugInstruction) -> Option<()> {
        let fail = |complaint: String| {
            check.fail(&rules::DEBUG_POSITION, debug.instruction, format!("{} {complaint}", debug.kind));
            None
        };
        let source = debug.id("Source")?;
        let check_within = |(line, column): (u32, u32)| {
            let (Some(lengths), Some(index)) = (self.0.get(&source), line.checked_sub(1)) else {
                return Some(());
            };
            match lengths.get(index as usize) {
                None => fail(format!("is at line {line}, but its source has {} lines", lengths.len())),
                Some(&length) if column.saturating_sub(1) > length => fail(format!(
                    "is at column {column}, but line {line} of its source has {length} characters"
                )),
                _ => Some(()),
            }
        };
        if debug.kind != I::DebugLine {
            return check_within((debug.number("Line")?, debug.number("Column")?));
        }
        let start = (debug.number("Line Start")?, debug.number("Column Start")?);
        let end = (debug.number("Line End")?, debug.number("Column End")?);
        if end < start {
            return fail(format!("ends at {}:{}, before it starts at {}:{}", end.0, end.1, start.0, start.1));
        }
        if start.0 == 0 {
            return fail("starts at line 0, but lines count from 1".into());
        }
        check_within(start).and_then(|()| check_within(end))
    }
}
