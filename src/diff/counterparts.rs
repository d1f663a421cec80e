//! Finds the instructions and ids of one build in the next, so that a viewer can stay on them.

use serde::{Deserialize, Serialize};

use super::renumbering::is_renumbering;
use super::{Alignment, Both, DiffOptions};
use crate::binary::Id;
use crate::limits;
use crate::module::Module;

/// Instructions by index, and ids. Each is `None` where the later build has nothing for it.
#[derive(Debug, Default, Deserialize, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub(crate) struct Landmarks {
    #[cfg_attr(target_family = "wasm", tsify(type = "(number | null)[]"))]
    pub instructions: Vec<Option<u32>>,
    #[cfg_attr(target_family = "wasm", tsify(type = "(number | null)[]"))]
    pub ids: Vec<Option<u32>>,
}

/// What stands for `landmarks` in the later module. For a removed instruction, that is the next one left.
pub(crate) fn counterparts(modules: Both<&Module>, landmarks: &Landmarks) -> Landmarks {
    let [before, after] = modules;
    let partners = partners(modules);
    let instruction = |index: u32| {
        let (earlier, later) = partners.split_at_checked(index as usize)?;
        later.iter().chain(earlier.iter().rev()).find_map(|&partner| partner)
    };
    let id = |id: u32| {
        let partner = (*partners.get(before.definition(Id(id))?.index() as usize)?)?;
        Some(after.instruction(partner)?.result_id()?.0)
    };
    Landmarks {
        instructions: landmarks.instructions.iter().map(|&index| instruction(index?)).collect(),
        ids: landmarks.ids.iter().map(|&number| id(number?)).collect(),
    }
}

/// For each instruction of the earlier module. Empty if a module has too many to align.
fn partners(modules: Both<&Module>) -> Vec<Option<u32>> {
    let [count, _] = modules.map(Module::instruction_count);
    if is_renumbering(modules) {
        return (0..count).map(Some).collect();
    }
    if modules.iter().any(|module| module.instruction_count() > limits::ALIGNED_INSTRUCTIONS) {
        return Vec::new();
    }
    let mut partners = vec![None; count as usize];
    for row in Alignment::new(modules, DiffOptions::default()).rows {
        if let [Some(old), new] = row.instructions {
            partners[old as usize] = new;
        }
    }
    partners
}
