//! Gathers what functions use for each entry point that reaches them.

use typed_index_collections::TiSlice;

use super::pointer_flow::{Mention, Part, PointerFlow};
use super::{Access, MemberUse, Reflector, VariableUse};
use crate::analysis::{RootMask, roots_in};
use crate::binary::FunctionIndex;
use crate::collections::sort_by_key;
use crate::module::{IdMap, Variable};

/// For each function, the entry points of one batch that reach it.
type Reach = TiSlice<FunctionIndex, RootMask>;

/// One function's access to one part of a variable.
struct Touch {
    variable: u32,
    part: Part,
    function: FunctionIndex,
    access: Access,
}

impl Reflector<'_> {
    /// For each of these functions, the variables that it and its callees use, in file order.
    pub(super) fn uses_from(
        &self,
        roots: &[Option<FunctionIndex>],
        heap_views: &IdMap,
    ) -> Vec<Vec<VariableUse>> {
        let mut uses = vec![Vec::new(); roots.len()];
        if roots.is_empty() {
            return uses;
        }
        let touches = touches(&self.usage(heap_views));
        for (roots, uses) in
            roots.chunks(RootMask::BITS as usize).zip(uses.chunks_mut(RootMask::BITS as usize))
        {
            let mut masks = roots.iter().zip(0..).filter_map(|(&root, bit)| Some((root?, 1 << bit)));
            let reached_by = self.module.call_graph().reach(&mut masks);
            for of_variable in touches.chunk_by(|one, next| one.variable == next.variable) {
                if of_variable.iter().any(|touch| reached_by[touch.function] != 0) {
                    self.add_variable(of_variable, &reached_by, uses);
                }
            }
        }
        uses
    }

    /// Adds one variable to the `uses` of each entry point that reaches any of its `touches`.
    fn add_variable(&self, touches: &[Touch], reached_by: &Reach, uses: &mut [Vec<VariableUse>]) {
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
fn touches(flow: &PointerFlow) -> Vec<Touch> {
    let mut touches = Vec::new();
    for node in &flow.nodes {
        if let Some(Mention { variable, function: Some(function) }) = node.mention {
            touches.push(Touch { variable, function, part: node.part, access: node.access });
        }
    }
    sort_by_key(&mut touches, |touch| u64::from(touch.variable) << 32 | u64::from(touch.part.0));
    touches
}

/// Each entry point that reaches any of `touches`, with all the access that it reaches.
fn accesses(touches: &[Touch], reached_by: &Reach) -> impl Iterator<Item = (usize, Access)> {
    let (mut any, mut by_way) = (0, [0; Access::EACH.len()]);
    for touch in touches {
        let mask = reached_by[touch.function];
        any |= mask;
        for (way, reached) in Access::EACH.into_iter().zip(&mut by_way) {
            *reached |= if touch.access.contains(way) { mask } else { 0 };
        }
    }
    roots_in(any).map(move |bit| {
        let ways = Access::EACH.into_iter().zip(by_way).filter(|(_, reached)| reached >> bit & 1 != 0);
        (bit, ways.fold(Access::NONE, |access, (way, _)| access | way))
    })
}
