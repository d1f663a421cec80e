//! Gathers what functions use for each entry point that reaches them.
//!
//! A walk for each entry point is quadratic when thousands share a deep call graph, and so is a set
//! for each function. Here one walk serves 64 entry points, each as one bit of a mask.

use super::pointer_flow::Part;
use super::usage::{NO_FUNCTION, Usage};
use super::{Access, MemberUse, Reflector, VariableUse};
use crate::collections::sort_by_key;
use crate::module::{IdMap, Variable};

type Mask = u64;

/// One function's access to one part of a variable.
struct Touch {
    variable: u32,
    part: Part,
    function: u32,
    access: Access,
}

impl Reflector<'_> {
    /// For each of the functions at these places, the variables that it and its callees use, in file order.
    pub(super) fn uses_from(&self, roots: &[Option<usize>], heap_views: &IdMap) -> Vec<Vec<VariableUse>> {
        let mut uses = vec![Vec::new(); roots.len()];
        if roots.is_empty() {
            return uses;
        }
        let usage = self.usage(heap_views);
        let (touches, order) = (touches(&usage), callers_first(&usage.callees));
        for (roots, uses) in roots.chunks(Mask::BITS as usize).zip(uses.chunks_mut(Mask::BITS as usize)) {
            let reached_by = reach(&usage.callees, &order, roots);
            for of_variable in touches.chunk_by(|one, next| one.variable == next.variable) {
                if of_variable.iter().any(|touch| reached_by[touch.function as usize] != 0) {
                    self.add_variable(of_variable, &reached_by, uses);
                }
            }
        }
        uses
    }

    /// Adds one variable to the `uses` of each entry point that reaches any of its `touches`.
    fn add_variable(&self, touches: &[Touch], reached_by: &[Mask], uses: &mut [Vec<VariableUse>]) {
        let variable = &self.variables[touches[0].variable as usize];
        for (entry_point, access) in accesses(touches, reached_by).filter(|_| self.budget.take(1)) {
            uses[entry_point].push(VariableUse { id: variable.id, access, members: Vec::new() });
        }
        for of_part in touches.chunk_by(|one, next| one.part == next.part) {
            for (entry_point, access) in accesses(of_part, reached_by).filter(|_| self.budget.take(1)) {
                let Some(VariableUse { members, .. }) = uses[entry_point].last_mut() else { continue };
                match of_part[0].part {
                    Part::WHOLE | Part::ANY if access == Access::NONE => {}
                    Part::WHOLE | Part::ANY => self.use_every_member(variable, access, members),
                    Part(index) => members.push(MemberUse { index, access }),
                }
            }
        }
    }

    fn use_every_member(&self, variable: &Variable, access: Access, members: &mut Vec<MemberUse>) {
        let block = variable.data_type.and_then(|id| self.layouts.innermost_struct(id));
        let Some(count) = block.map(|(_, types)| types.iter().len()).filter(|&count| self.budget.take(count))
        else {
            return;
        };
        let every = (0..count as u32).map(|index| MemberUse { index, access }).collect();
        for own in std::mem::replace(members, every) {
            if let Some(member) = members.get_mut(own.index as usize) {
                member.access = access | own.access;
            }
        }
    }
}

/// By variable and then by part. Members come before the whole.
fn touches(usage: &Usage) -> Vec<Touch> {
    let mut touches = Vec::new();
    for node in &usage.flow.nodes {
        if let Some(mention) = node.mention.filter(|mention| mention.function != NO_FUNCTION) {
            let (variable, function) = (mention.variable, mention.function);
            touches.push(Touch { variable, function, part: node.part, access: node.access });
        }
    }
    sort_by_key(&mut touches, |touch| u64::from(touch.variable) << 32 | u64::from(touch.part.0));
    touches
}

/// Each entry point that reaches any of `touches`, with all the access that it reaches.
fn accesses(touches: &[Touch], reached_by: &[Mask]) -> impl Iterator<Item = (usize, Access)> {
    let (mut any, mut by_way) = (0, [0; Access::EACH.len()]);
    for touch in touches {
        let mask = reached_by[touch.function as usize];
        any |= mask;
        for (way, reached) in Access::EACH.into_iter().zip(&mut by_way) {
            *reached |= if touch.access.contains(way) { mask } else { 0 };
        }
    }
    let bit_count = (Mask::BITS - any.leading_zeros()) as usize;
    (0..bit_count).filter(move |bit| any >> bit & 1 != 0).map(move |bit| {
        let ways = Access::EACH.into_iter().zip(by_way).filter(|(_, reached)| reached >> bit & 1 != 0);
        (bit, ways.fold(Access::NONE, |access, (way, _)| access | way))
    })
}

/// Every function, after all its callers. Those in or below a recursion, which is invalid, come last.
fn callers_first(callees: &[Vec<u32>]) -> Vec<usize> {
    let mut waiting_calls = vec![0_u32; callees.len()];
    for &callee in callees.iter().flatten() {
        waiting_calls[callee as usize] += 1;
    }
    let mut order: Vec<_> = (0..callees.len()).filter(|&function| waiting_calls[function] == 0).collect();
    let mut done = 0;
    while let Some(&caller) = order.get(done) {
        for &callee in &callees[caller] {
            waiting_calls[callee as usize] -= 1;
            if waiting_calls[callee as usize] == 0 {
                order.push(callee as usize);
            }
        }
        done += 1;
    }
    order.extend((0..callees.len()).filter(|&function| waiting_calls[function] != 0));
    order
}

/// For each function, which of `roots` reach it.
fn reach(callees: &[Vec<u32>], order: &[usize], roots: &[Option<usize>]) -> Vec<Mask> {
    let mut reached_by = vec![0; callees.len()];
    for (bit, &root) in roots.iter().enumerate() {
        if let Some(root) = root {
            reached_by[root] |= 1 << bit;
        }
    }
    let (mut is_passed, mut pending) = (vec![false; callees.len()], Vec::new());
    for &function in order {
        is_passed[function] = true;
        pending.extend((reached_by[function] != 0).then_some(function));
        while let Some(caller) = pending.pop() {
            for callee in callees[caller].iter().map(|&callee| callee as usize) {
                let news = reached_by[caller] & !reached_by[callee];
                reached_by[callee] |= news;
                // Only a recursion leads back to a function that has had its turn.
                if news != 0 && is_passed[callee] {
                    pending.push(callee);
                }
            }
        }
    }
    reached_by
}
