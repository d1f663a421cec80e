//! How one case of a switch may fall through to another (2.11.3).

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::constructs::Structure;
use super::rules;
use crate::binary::BlockIndex;

/// The block at which a case falls through, and the case that it leads to.
type Falls = FxHashMap<BlockIndex, [BlockIndex; 2]>;

pub fn check(structure: &mut Structure) {
    if structure.roles.iter().all(|roles| roles.case_of.is_none()) {
        return;
    }
    let Some(falls) = find_falls(structure) else { return };
    let mut headers: Vec<_> = falls.keys().filter_map(|&case| structure.roles[case].case_of).collect();
    headers.sort_unstable();
    headers.dedup();
    for header in headers {
        check_order(structure, header, &falls);
    }
}

fn find_falls(structure: &mut Structure) -> Option<Falls> {
    let (flow, dominators) = (structure.flow, structure.flow.structural_dominators());
    // The start of the innermost case that holds each block.
    let mut cases: TiVec<BlockIndex, Option<BlockIndex>> = vec![None; flow.blocks.len()].into();
    let (mut falls, mut sources) = (Falls::default(), FxHashMap::default());
    for from in dominators.top_down() {
        let is_start = structure.roles[from].case_of.is_some();
        cases[from] =
            if is_start { Some(from) } else { dominators.immediate(from).and_then(|above| cases[above]) };
        let Some(case) = cases[from] else { continue };
        for &to in flow.branches.successors(from) {
            let own_header = structure.roles[case].case_of?;
            let is_merge = flow.blocks[own_header].merge?.block == Some(to);
            let Some(header) = structure.roles[to].case_of else {
                if dominators.immediate(to) == Some(own_header) && !is_merge {
                    let complaint =
                        "which several cases share, though it is neither a case nor the merge block".into();
                    structure.fail_edge(&rules::CONSTRUCT_EXIT, [from, to], own_header, complaint);
                    return None;
                }
                continue;
            };
            if to == case || own_header != header {
                continue;
            }
            let complaint = match (falls.insert(case, [from, to]), sources.insert(to, case)) {
                (Some([_, other]), _) if other != to => {
                    format!("but its case also falls through to {}", structure.name(other))
                }
                (_, Some(other)) if other != case => {
                    format!("to which the case {} also falls through", structure.name(other))
                }
                _ => continue,
            };
            structure.fail_edge(&rules::FALL_THROUGH, [from, to], header, complaint);
            return None;
        }
    }
    Some(falls)
}

/// A case comes directly before the one that it falls through to, by way of the default or not.
fn check_order(structure: &mut Structure, header: BlockIndex, falls: &Falls) -> Option<()> {
    let (flow, module) = (structure.flow, structure.check.module);
    let mut targets = Vec::new();
    let switch = module.at(flow.blocks[header].terminator?);
    module.for_each_target(switch, &mut |label| targets.extend(flow.block_labelled(module, label)));
    let default = targets.remove(0);
    let is_default_listed = targets.contains(&default);
    targets.dedup();
    for (index, case) in targets.iter().enumerate() {
        let fall = match falls.get(case) {
            Some(&[_, to]) if to == default && !is_default_listed => falls.get(&default),
            fall => fall,
        };
        if let Some(&[from, to]) = fall.filter(|[_, to]| targets.get(index + 1) != Some(to)) {
            let complaint =
                format!("which must then directly follow {} in the OpSwitch", structure.name(*case));
            structure.fail_edge(&rules::FALL_THROUGH, [from, to], header, complaint);
            return None;
        }
    }
    Some(())
}
