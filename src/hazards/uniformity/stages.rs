//! What the entry points that reach a function have in common.

use typed_index_collections::TiVec;

use crate::binary::FunctionIndex;
use crate::grammar::MemoryModel;
use crate::module::Module;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct Stages: u64 {
        /// A workgroup may have more than one invocation along this axis.
        const WIDE_X = 1;
        const WIDE_Y = 2;
        const WIDE_Z = 4;
        const WIDE = 7;
        /// Any entry point reaches it, or the module is a library.
        const RUNS = 8;
        const SHADER = 16;
    }
}

impl Stages {
    pub fn of_functions(module: &Module) -> TiVec<FunctionIndex, Self> {
        let is_kernel = module.memory_model().is_some_and(|model| model.memory == MemoryModel::OpenCL);
        let common = if is_kernel { Self::RUNS } else { Self::RUNS | Self::SHADER };
        if module.entry_points().next().is_none() {
            return vec![common | Self::WIDE; module.functions().len()].into();
        }
        let mut roots = module.entry_points().filter_map(|entry| {
            let (mut stages, workgroup) = (common, module.workgroup_size(&entry));
            for axis in 0..3 {
                let is_one = workgroup.size.is_some_and(|size| size[axis] == 1);
                stages.set(Self::from_bits_retain(1 << axis), !is_one || workgroup.spec_ids[axis].is_some());
            }
            Some((module.function_index(entry.function)?, stages.bits()))
        });
        module.call_graph().reach(&mut roots).into_iter().map(Self::from_bits_retain).collect()
    }

    pub fn is_wide(self, axis: usize) -> bool {
        self.bits() >> axis & 1 == 1
    }
}
