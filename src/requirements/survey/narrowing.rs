//! Leaves out what only other entry points ask for.

use crate::binary::views;
use crate::reflect::EntryPoint;
use crate::requirements::scan::Scan;

impl Scan<'_> {
    /// Declarations stay: Vulkan asks for the features behind all of a module's, whichever entry point runs.
    pub(super) fn narrow_to(&mut self, entry_point: &EntryPoint) {
        let module = self.module;
        let mut root = module.function_index(entry_point.function).map(|function| (function, 1)).into_iter();
        let reached = module.call_graph().reach(&mut root);
        let is_own = |&index: &u32| {
            let instruction = module.instruction(index);
            if let Some(function) = module.function_holding(index) {
                reached[function] != 0
            } else if let Some(views::ExecutionMode { function, .. }) = instruction.and_then(|it| it.view()) {
                function == entry_point.function
            } else {
                index == entry_point.instruction
                    || instruction.and_then(|it| it.view::<views::EntryPoint>()).is_none()
            }
        };
        for demand in &mut self.demands {
            demand.instructions.retain(is_own);
        }
        self.demands.retain(|demand| !demand.instructions.is_empty());
    }
}
