//! Structured control flow (2.11): headers and their merge blocks, back edges, and the ways out of a construct.
//!
//! Each step relies on those before it, so the first that finds a fault is the last for that function.

use typed_index_collections::TiVec;

use super::branches::label;
use super::{rules, switches};
use crate::analysis::{ConstructIndex, ConstructKind, ControlFlow, Merge};
use crate::binary::{BlockIndex, Instruction};
use crate::diagnostic::Rule;
use crate::grammar::Op;
use crate::limits;
use crate::validate::checker::{Checker, Site};

#[derive(Clone, Copy, Default)]
pub struct Roles {
    merge_of: Option<BlockIndex>,
    continue_of: Option<BlockIndex>,
    /// The header of the `OpSwitch` of which it starts a case.
    pub case_of: Option<BlockIndex>,
    /// If it is a loop's header, the block that branches back to it.
    back_edge: Option<BlockIndex>,
}

pub struct Structure<'f, 'c> {
    pub check: &'c Checker<'c>,
    pub flow: &'f ControlFlow,
    pub roles: TiVec<BlockIndex, Roles>,
    is_right: bool,
}

/// Returns whether the function is structured.
pub fn check<'c>(check: &'c Checker<'c>, flow: &ControlFlow, must_reconverge: bool) -> bool {
    if flow.blocks.len() == 1 {
        return true;
    }
    let roles = vec![Roles::default(); flow.blocks.len()].into();
    let mut structure = Structure { check, flow, roles, is_right: true };
    structure.run(Structure::check_headers)
        && structure.run(Structure::check_back_edges)
        && structure.run(Structure::check_selections)
        && structure.run(Structure::check_exits)
        && structure.run(switches::check)
        && (!must_reconverge || structure.run(Structure::check_joins))
}

impl<'c> Structure<'_, 'c> {
    fn run(&mut self, step: impl FnOnce(&mut Self)) -> bool {
        step(self);
        self.is_right
    }

    #[cold]
    pub fn name(&self, block: BlockIndex) -> String {
        self.check.name(self.flow.blocks[block].label)
    }

    /// The instruction that shows what a block does: its merge if that is asked for, or else its terminator.
    fn end(&self, block: BlockIndex, wants_merge: bool) -> Instruction<'c> {
        let own = &self.flow.blocks[block];
        let index = own.merge.filter(|_| wants_merge).map(|merge| merge.instruction).or(own.terminator);
        index.map_or_else(|| label(self.check, self.flow, block), |index| self.check.module.at(index))
    }

    /// Reports the branch from one block to another, with the header whose rules it breaks.
    pub fn fail_edge(
        &mut self,
        rule: &'static Rule,
        [from, to]: [BlockIndex; 2],
        header: BlockIndex,
        complaint: String,
    ) {
        let site = Site::id(self.end(from, false), self.flow.blocks[to].label);
        let message = format!("{} branches to {}, {complaint}", self.name(from), self.name(to));
        let note = format!("{} ends here", self.name(header));
        self.check.report(self.check.finding(rule, site, message).related(self.end(header, true), note));
        self.is_right = false;
    }

    fn fail_header(&mut self, rule: &'static Rule, header: BlockIndex, message: String) {
        self.check.fail(rule, self.end(header, true), message);
        self.is_right = false;
    }

    pub fn is_reachable(&self, block: BlockIndex) -> bool {
        self.flow.structural_dominators().contains(block)
    }

    fn check_headers(&mut self) {
        for (header, block) in self.flow.blocks.iter_enumerated() {
            let Some(Merge { block: Some(merge), continue_target, kind, .. }) = block.merge else { continue };
            let complaint = match self.roles[merge].merge_of.replace(header) {
                _ if merge == header && (kind == ConstructKind::Loop || self.is_reachable(header)) => {
                    "cannot be its own merge block".into()
                }
                Some(other) => {
                    format!("shares its merge block {} with {}", self.name(merge), self.name(other))
                }
                None => {
                    self.check_dominance(header, merge, "merge block");
                    if let Some(target) = continue_target {
                        self.roles[target].continue_of = Some(header);
                        self.check_dominance(header, target, "continue target");
                    }
                    if kind == ConstructKind::Switch {
                        for &case in
                            self.flow.branches.successors(header).iter().filter(|&&case| case != merge)
                        {
                            self.roles[case].case_of = Some(header);
                            self.check_dominance(header, case, "case");
                        }
                    }
                    continue;
                }
            };
            self.fail_header(
                &rules::MERGE_BLOCK,
                header,
                format!("The header {} {complaint}", self.name(header)),
            );
        }
    }

    fn check_dominance(&mut self, header: BlockIndex, target: BlockIndex, role: &str) {
        let dominators = self.flow.structural_dominators();
        // One stray branch can lead past many headers.
        if !self.is_right || !dominators.contains(header) || dominators.dominates(header, target) {
            return;
        }
        let is_outside =
            |&&from: &&BlockIndex| dominators.contains(from) && !dominators.dominates(header, from);
        let outsider = self.flow.branches.predecessors(target).iter().find(is_outside);
        let (name, target_name) = (self.name(header), self.name(target));
        let message = format!(
            "The header {name} must dominate its {role} {target_name}, but control can get there another way"
        );
        let site = Site::id(self.end(header, role != "case"), self.flow.blocks[target].label);
        let finding = self.check.finding(&rules::HEADER_DOMINANCE, site, message);
        self.check.report(match outsider {
            Some(&from) => {
                finding.related(self.end(from, false), format!("{} branches there", self.name(from)))
            }
            None => finding,
        });
        self.is_right = false;
    }

    fn check_back_edges(&mut self) {
        let flow = self.flow;
        let graph = flow.structural();
        // Blocks that nothing reaches may not form a cycle either.
        let sources = flow.blocks.keys().filter(|&block| graph.predecessors(block).is_empty());
        let order = graph.reverse_post_order(sources.chain(flow.blocks.keys()));
        let mut is_passed: TiVec<BlockIndex, bool> = vec![false; flow.blocks.len()].into();
        for &from in &order {
            is_passed[from] = true;
            for &header in flow.branches.successors(from).iter().filter(|&&to| is_passed[to]) {
                if let Some(complaint) = self.back_edge_fault(from, header) {
                    return self.fail_edge(&rules::BACK_EDGE, [from, header], header, complaint);
                }
            }
        }
        for header in order {
            let Some(target) = flow.blocks[header].merge.and_then(|merge| merge.continue_target) else {
                continue;
            };
            if self.roles[header].back_edge.is_none() && (target != header || self.is_reachable(header)) {
                let message = format!("No block branches back to the loop header {}", self.name(header));
                self.fail_header(&rules::BACK_EDGE, header, message);
            }
        }
    }

    fn back_edge_fault(&mut self, from: BlockIndex, header: BlockIndex) -> Option<String> {
        let flow = self.flow;
        let Some(target) = flow.blocks[header].merge.and_then(|merge| merge.continue_target) else {
            return Some("which closes a cycle but has no OpLoopMerge".into());
        };
        if !self.is_reachable(from) && !self.is_reachable(target) {
            self.roles[header].back_edge = Some(from);
            None
        } else if !self.is_reachable(from) && self.is_reachable(header) {
            None
        } else if !flow.structural_dominators().dominates(target, from) {
            Some(format!("the header of a loop, without passing its continue target {}", self.name(target)))
        } else if let Some(other) = self.roles[header].back_edge.replace(from) {
            Some(format!("and so does {}, but a loop has only one back edge", self.name(other)))
        } else if from != target && !flow.structural_post_dominators().dominates(from, target) {
            Some(format!(
                "but not every path from the continue target {} leads to this back edge",
                self.name(target)
            ))
        } else {
            None
        }
    }

    /// A branch needs a merge unless all its targets but one are ways out that a header has declared.
    fn check_selections(&mut self) {
        for (index, block) in self.flow.blocks.iter_enumerated() {
            if block.merge.is_some_and(|merge| merge.kind != ConstructKind::Loop) || !self.is_reachable(index)
            {
                continue;
            }
            let is_undeclared = |&&target: &&BlockIndex| {
                let Roles { merge_of, continue_of, case_of, .. } = self.roles[target];
                ![merge_of, continue_of, case_of]
                    .into_iter()
                    .flatten()
                    .any(|header| self.is_reachable(header))
            };
            let terminator = self.end(index, false);
            let targets = self.flow.branches.successors(index);
            if terminator.opcode() == Op::Switch || targets.iter().filter(is_undeclared).count() > 1 {
                let message = format!(
                    "{} starts a selection, and so must follow an OpSelectionMerge",
                    terminator.opcode()
                );
                self.check.fail(&rules::UNSTRUCTURED_SELECTION, terminator, message);
                self.is_right = false;
            }
        }
    }

    fn check_exits(&mut self) {
        let (flow, constructs) = (self.flow, self.flow.constructs());
        // For each construct, the headers of the nearest loop, and of the nearest switch within that loop.
        let mut breakable: TiVec<ConstructIndex, [Option<BlockIndex>; 2]> = TiVec::new();
        for construct in &constructs.list {
            let [outer_loop, outer_switch] = construct.parent.map_or([None; 2], |parent| breakable[parent]);
            breakable.push(match construct.kind {
                ConstructKind::Selection => [outer_loop, outer_switch],
                ConstructKind::Switch => [outer_loop, Some(construct.header)],
                ConstructKind::Loop | ConstructKind::Continue => [Some(construct.header), None],
            });
            let most =
                self.check.options.max_control_flow_nesting_depth.unwrap_or(limits::PORTABLE_CONSTRUCT_DEPTH);
            if construct.depth == most.saturating_add(1) && self.is_right {
                let message = format!("Constructs may nest {most} deep at most");
                self.fail_header(&rules::UNIVERSAL_LIMIT, construct.header, message);
            }
        }
        for from in flow.structural_dominators().top_down() {
            let inner = constructs.innermost(from);
            let [nearest_loop, nearest_switch] = inner.map_or([None; 2], |inner| breakable[inner]);
            let header = inner.map(|inner| constructs.list[inner].header);
            for &to in flow.branches.successors(from) {
                let entered = match (constructs.innermost(to), flow.blocks[to].merge) {
                    (Some(own), Some(_)) => constructs.list[own].parent,
                    (around, _) => around,
                };
                let Roles { merge_of, continue_of, back_edge, .. } = self.roles[to];
                let is_allowed = entered == inner
                    || back_edge == Some(from)
                    || merge_of.is_some() && [header, nearest_loop, nearest_switch].contains(&merge_of)
                    || continue_of.is_some() && continue_of == nearest_loop;
                if !is_allowed {
                    let is_entry = entered.is_some_and(|entered| constructs.list[entered].parent == inner);
                    let (crossed, verb, way) = match is_entry || inner.is_none() {
                        true => (entered, "enters", "its header"),
                        false => (inner, "leaves", "its merge block, a break or a continue"),
                    };
                    let header = crossed.map_or(from, |crossed| constructs.list[crossed].header);
                    let complaint =
                        format!("which {verb} the construct of {} other than by {way}", self.name(header));
                    return self.fail_edge(&rules::CONSTRUCT_EXIT, [from, to], header, complaint);
                }
            }
        }
    }

    /// With maximal reconvergence, paths join only where a header says that they do.
    fn check_joins(&mut self) {
        for (index, block) in self.flow.blocks.iter_enumerated() {
            let Roles { merge_of, continue_of, case_of, .. } = self.roles[index];
            let is_declared = merge_of.or(continue_of).or(case_of).is_some()
                || block.merge.is_some_and(|merge| merge.kind == ConstructKind::Loop);
            if let (false, &[first, second, ..]) = (is_declared, self.flow.branches.predecessors(index)) {
                let complaint = format!(
                    "and so does {}, but with MaximallyReconvergesKHR paths only join where a header declares it",
                    self.name(first)
                );
                self.fail_edge(&rules::RECONVERGENCE, [second, index], first, complaint);
            }
            if let (Op::BranchConditional, &[only]) =
                (self.end(index, false).opcode(), self.flow.branches.successors(index))
            {
                let complaint = "both ways, which MaximallyReconvergesKHR does not allow".into();
                self.fail_edge(&rules::RECONVERGENCE, [index, only], index, complaint);
            }
        }
    }
}
