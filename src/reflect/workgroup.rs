//! The size of a workgroup, and of the memory that it shares.

use super::layout_rule::round_up;
use super::{LayoutRule, Reflector, Target, VariableUse};
use crate::binary::{FunctionId, Id, Instruction, views};
use crate::grammar::{BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};
use crate::module::{Constant, EntryPointDeclaration, Globals, IdMap, Module, Type};

#[derive(Clone, Copy, Default)]
pub(crate) struct WorkgroupSize {
    pub size: Option<[u32; 3]>,
    pub spec_ids: [Option<u32>; 3],
}

struct WorkgroupSizes {
    built_in: Option<WorkgroupSize>,
    /// For each function, the first execution mode that gives a size.
    modes: IdMap,
}

impl Module {
    pub(crate) fn workgroup_size(&self, entry_point: &EntryPointDeclaration) -> WorkgroupSize {
        use ExecutionModel as M;
        let has_workgroups = matches!(
            entry_point.execution_model,
            M::GLCompute | M::Kernel | M::TaskEXT | M::MeshEXT | M::TaskNV | M::MeshNV
        );
        if !has_workgroups {
            return WorkgroupSize::default();
        }
        let sizes = self.cached(Self::workgroup_sizes);
        let declared =
            || self.declared_workgroup_size(self.instruction(sizes.modes.get(entry_point.function.into())?)?);
        sizes.built_in.or_else(declared).unwrap_or_default()
    }

    fn workgroup_sizes(&self) -> WorkgroupSizes {
        let mut modes = IdMap::default();
        for mode in self.globals(Globals::Settings) {
            if let Some(views::ExecutionMode { function, .. }) = mode.view()
                && modes.get(function.into()).is_none()
                && self.declared_workgroup_size(mode).is_some()
            {
                modes.insert(function.into(), mode.index());
            }
        }
        WorkgroupSizes { built_in: self.built_in_workgroup_size(), modes }
    }

    /// What a constant with the `WorkgroupSize` built-in says. It overrides every execution mode.
    fn built_in_workgroup_size(&self) -> Option<WorkgroupSize> {
        let is_built_in = |constant: &&Constant| {
            matches!(self.get_type(constant.type_id), Some(Type::Vector { .. }))
                && Target::from(constant.id).number(self, Decoration::BuiltIn)
                    == Some(BuiltIn::WorkgroupSize.0)
        };
        let constant = self.constants().iter().find(is_built_in)?;
        let definition = self.definition(constant.id)?;
        Some(match (definition.opcode(), definition.operand_words()) {
            (Op::ConstantComposite | Op::SpecConstantComposite, &[_, _, x, y, z]) => {
                self.size_from_ids([x, y, z])
            }
            (Op::SpecConstantCompositeReplicateEXT, &[_, _, each]) => self.size_from_ids([each; 3]),
            _ => {
                let dimension = |index| constant.value.element(index)?.to_length()?.try_into().ok();
                WorkgroupSize { size: all_known([0, 1, 2].map(dimension)), ..Default::default() }
            }
        })
    }

    fn declared_workgroup_size(&self, mode: Instruction) -> Option<WorkgroupSize> {
        match *mode.operand_words() {
            [_, mode, x, y, z] if mode == ExecutionMode::LocalSize.0 => {
                Some(WorkgroupSize { size: Some([x, y, z]), ..Default::default() })
            }
            [_, mode, x, y, z] if mode == ExecutionMode::LocalSizeId.0 => Some(self.size_from_ids([x, y, z])),
            _ => None,
        }
    }

    fn size_from_ids(&self, ids: [u32; 3]) -> WorkgroupSize {
        WorkgroupSize {
            size: all_known(ids.map(|id| self.constant(Id(id))?.value.to_length()?.try_into().ok())),
            spec_ids: ids.map(|id| self.constant(Id(id))?.spec_id),
        }
    }
}

impl Reflector<'_> {
    /// Variables follow one another by the std430 rules, which is the most that Vulkan lets them take
    /// ("Workgroup" in its chapter on shaders). Blocks alias one another, so the largest counts.
    pub(super) fn workgroup_memory_size(&self, function: FunctionId, uses: &[VariableUse]) -> Option<u64> {
        if self.has_workgroup_parameter(function) {
            return None;
        }
        let (mut sum, mut largest_block) = (0, 0);
        let variables = uses.iter().filter_map(|used| self.module.variable(used.id));
        for variable in variables.filter(|variable| variable.storage_class == StorageClass::Workgroup) {
            let measure =
                Some(self.layouts.measure(variable.data_type?)).filter(|measure| measure.is_known)?;
            if Target::from(measure.innermost).has(self.module, Decoration::Block) {
                largest_block = measure.size.max(largest_block);
            } else {
                let fit = measure.fit(LayoutRule::Std430);
                sum = round_up(sum, fit.alignment).saturating_add(fit.packed_size);
            }
        }
        Some(sum.saturating_add(largest_block))
    }

    /// The host sizes the memory behind a kernel's `local` pointer when it sets the argument.
    fn has_workgroup_parameter(&self, function: FunctionId) -> bool {
        self.parameters(function).iter().any(|parameter| {
            let parameter_type = parameter.result_type().and_then(|id| self.module.get_type(id));
            matches!(parameter_type, Some(Type::Pointer { storage_class: StorageClass::Workgroup, .. }))
        })
    }
}

fn all_known([x, y, z]: [Option<u32>; 3]) -> Option<[u32; 3]> {
    Some([x?, y?, z?])
}
