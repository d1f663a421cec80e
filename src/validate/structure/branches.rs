//! The operands of branches and merges, the order of blocks, and `OpPhi`.

use rustc_hash::FxHashSet;

use super::{error_if, rules};
use crate::analysis::ControlFlow;
use crate::binary::{BlockIndex, Id, Instruction, views};
use crate::grammar::{LoopControl, Op, Version};
use crate::limits;
use crate::module::Type;
use crate::validate::checker::{Checker, Site};

/// Returns whether every label leads to a block that it may lead to.
pub fn check(check: &Checker, flow: &ControlFlow) -> bool {
    let mut has_right_labels = true;
    for block in &flow.blocks {
        let ends = [block.merge.map(|merge| merge.instruction), block.terminator];
        for instruction in ends.into_iter().flatten().map(|index| check.module.at(index)) {
            has_right_labels &= !check.is_faulty(instruction) && check_labels(check, flow, instruction);
            check_operands(check, instruction);
        }
    }
    if has_right_labels && flow.blocks.len() > 1 {
        for block in flow.blocks.keys() {
            check_order(check, flow, block);
            let second = check.module.instruction(flow.blocks[block].instructions.start + 1);
            if second.is_some_and(|it| it.opcode() == Op::Phi || check.module.is_debug_information(it)) {
                check_phis(check, flow, block);
            }
        }
    }
    has_right_labels
}

fn check_labels(check: &Checker, flow: &ControlFlow, instruction: Instruction) -> bool {
    let (opcode, mut are_right) = (instruction.opcode(), true);
    let mut check_label = |label: Id| {
        let complaint = match flow.block_labelled(check.module, label) {
            Some(BlockIndex(0)) => "the function's first block, to which nothing may lead",
            Some(_) => return,
            None if check.sound(label).is_none() => return are_right = false,
            None => "which is not a block of this function",
        };
        if std::mem::replace(&mut are_right, false) {
            let message = format!("{opcode} names {}, {complaint}", check.name(label));
            check.fail(&rules::BRANCH_TARGET, Site::id(instruction, label), message);
        }
    };
    if let Some(views::LoopMerge { merge_block, continue_target, .. }) = instruction.view() {
        [merge_block, continue_target].into_iter().for_each(check_label);
    } else if let Some(views::SelectionMerge { merge_block, .. }) = instruction.view() {
        check_label(merge_block);
    } else {
        check.module.for_each_target(instruction, &mut check_label);
    }
    are_right
}

fn check_operands(check: &Checker, instruction: Instruction) -> Option<()> {
    let opcode = instruction.opcode();
    let fail = |word, complaint: &str| {
        check.fail(&rules::BRANCH_OPERAND, Site::word(instruction, word), format!("{opcode} {complaint}"));
    };
    let expect = |id: Id, expected: &str, is_right: fn(Type) -> bool| {
        let type_id = check.sound(id)?.result_type();
        if !type_id.and_then(|type_id| check.module.get_type(type_id)).is_some_and(is_right) {
            let found = match type_id {
                Some(type_id) => check.sound(type_id.0).map(|_| check.type_name(type_id))?,
                None => "not a value".into(),
            };
            fail(0, &format!("needs {expected}, but {} is {found}", check.name(id)));
        }
        Some(())
    };
    if let Some(views::BranchConditional { condition, if_true, if_false }) = instruction.view() {
        expect(condition, "a bool as its condition", |found| found == Type::Bool);
        if if_true == if_false && check.version >= Version::new(1, 6) {
            fail(2, &format!("leads to {} both ways, which SPIR-V 1.6 does not allow", check.name(if_true)));
        }
        if !matches!(instruction.operand_words(), [_, _, _] | [_, _, _, _, _]) {
            fail(3, "must have two branch weights or none");
        }
    } else if let Some(views::Switch { selector, .. }) = instruction.view() {
        expect(selector, "an integer as its selector", |found| matches!(found, Type::Int { .. }));
        check_literals(check, instruction);
    } else if let Some(views::LoopMerge { merge_block, continue_target, control }) = instruction.view() {
        if merge_block == continue_target {
            fail(
                1,
                &format!("names {} as both its merge block and its continue target", check.name(merge_block)),
            );
        }
        let has = |bit: LoopControl| control & bit.0 != 0;
        let unrolling = [LoopControl::Unroll, LoopControl::PeelCount, LoopControl::PartialCount];
        if let Some(bit) = unrolling.into_iter().find(|&bit| has(bit) && has(LoopControl::DontUnroll)) {
            fail(2, &format!("cannot have both {bit} and DontUnroll"));
        }
        let counted = [LoopControl::DependencyLength, LoopControl::MinIterations, LoopControl::MaxIterations];
        let word = 3 + counted.into_iter().filter(|&bit| has(bit)).count();
        if has(LoopControl::IterationMultiple) && instruction.word(word)? == 0 {
            fail(word, "needs an IterationMultiple above 0");
        }
    }
    None
}

fn check_literals(check: &Checker, switch: Instruction) {
    let mut seen = FxHashSet::default();
    if let Some((literal, _)) =
        check.module.switch_cases(switch).find(|(literal, _)| !seen.insert(literal.bits))
    {
        let message = format!("OpSwitch has the case {literal} twice");
        check.report(error_if(false, check.finding(&rules::BRANCH_OPERAND, switch, message)));
    }
    let most = check.options.max_switch_branches.unwrap_or(limits::PORTABLE_SWITCH_CASES);
    if check.module.switch_cases(switch).count() > most as usize {
        let message = format!("OpSwitch may have {most} cases at most");
        check.fail(&rules::UNIVERSAL_LIMIT, switch, message);
    }
}

pub fn label<'c>(check: &Checker<'c>, flow: &ControlFlow, block: BlockIndex) -> Instruction<'c> {
    check.module.at(crate::binary::InstructionIndex(flow.blocks[block].instructions.start))
}

fn check_order(check: &Checker, flow: &ControlFlow, block: BlockIndex) {
    if let Some(dominator) = flow.dominators().immediate(block).filter(|&dominator| dominator > block) {
        let [name, other] = [block, dominator].map(|block| check.name(flow.blocks[block].label));
        let message = format!("The block {name} must come after {other}, which dominates it");
        let finding = check.finding(&rules::BLOCK_ORDER, label(check, flow, block), message);
        check.report(finding.related(label(check, flow, dominator), format!("{other} starts here")));
    }
}

#[inline(never)]
fn check_phis(check: &Checker, flow: &ControlFlow, block: BlockIndex) {
    let module = check.module;
    let start = module.instructions_in(flow.blocks[block].instructions.clone()).skip(1);
    let start = start.take_while(|&found| found.opcode() == Op::Phi || module.is_debug_information(found));
    let mut predecessors = Vec::new();
    for phi in start.filter(|&found| found.opcode() == Op::Phi && !check.is_faulty(found)) {
        if predecessors.is_empty() {
            predecessors = flow.branches.predecessors(block).to_vec();
            predecessors.sort_unstable();
        }
        // A wrong edge shows in every OpPhi of the block.
        if check_parents(check, flow, phi, &predecessors).is_none() {
            return;
        }
        check_values(check, flow, phi);
    }
}

fn check_parents(
    check: &Checker,
    flow: &ControlFlow,
    phi: Instruction,
    predecessors: &[BlockIndex],
) -> Option<()> {
    let views::Phi { incoming } = phi.view()?;
    let mut is_named = vec![false; predecessors.len()];
    for (pair, &[_, parent]) in incoming.iter().enumerate() {
        let block = flow.block_labelled(check.module, parent);
        let complaint = match block.and_then(|block| predecessors.binary_search(&block).ok()) {
            Some(index) if !std::mem::replace(&mut is_named[index], true) => continue,
            Some(_) => " twice",
            None => ", which does not branch to this block",
        };
        check.sound(parent)?;
        let message = format!("OpPhi names the parent {}{complaint}", check.name(parent));
        check.fail(&rules::PHI_PARENTS, Site::word(phi, 3 + 2 * pair), message);
        return None;
    }
    let Some(missing) = is_named.iter().position(|is_named| !is_named) else { return Some(()) };
    let missing = &flow.blocks[predecessors[missing]];
    let name = check.name(missing.label);
    let message = format!("OpPhi has no value for {name}, which branches to this block");
    let finding = check.finding(&rules::PHI_PARENTS, phi, message);
    check.report(finding.related(check.module.at(missing.terminator?), format!("{name} branches here")));
    None
}

fn check_values(check: &Checker, flow: &ControlFlow, phi: Instruction) -> Option<()> {
    let (views::Phi { incoming }, result_type) = (phi.view()?, phi.result_type()?);
    let opcode = check.sound(result_type.0)?.opcode();
    let is_handle = matches!(opcode, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage)
        && check.has(crate::grammar::Capability::Shader)
        && !check.has(crate::grammar::Capability::BindlessTextureNV)
        && !check.options.before_hlsl_legalization;
    if is_handle || opcode == Op::TypeVoid {
        let message = format!("OpPhi cannot choose between values of {}", check.type_name(result_type));
        check.fail(&rules::PHI_TYPE, Site::word(phi, 0), message);
        return None;
    }
    for (pair, &[value, parent]) in incoming.iter().enumerate() {
        let (definition, site) = (check.sound(value)?, Site::word(phi, 2 + 2 * pair));
        let own_type = definition.result_type()?;
        let parent_block = flow.block_labelled(check.module, parent)?;
        let is_there =
            |home| !flow.is_reachable(parent_block) || flow.dominators().dominates(home, parent_block);
        let (rule, complaint) = if own_type != result_type {
            check.sound(own_type.0)?;
            let [own, wanted] = [own_type, result_type].map(|id| check.type_name(id));
            (&rules::PHI_TYPE, format!("but that is {own} and the result is {wanted}"))
        } else if !flow.block_holding(definition.index()).is_none_or(is_there) {
            (&rules::USE_NOT_DOMINATED, "but control can get there without passing its definition".into())
        } else {
            continue;
        };
        let name = check.name(value);
        let finding =
            check.finding(rule, site, format!("OpPhi takes {name} from {}, {complaint}", check.name(parent)));
        check.report(finding.related(definition, format!("{name} is defined here")));
        return None;
    }
    Some(())
}
