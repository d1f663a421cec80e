//! Entry points, with all that each of them needs from the host.

use serde::Serialize;

use super::execution_mode::ModeInstructions;
use super::layout_rule::round_up;
use super::workgroup::WorkgroupSize;
use super::{DeclaredMode, Descriptor, LayoutRule, Reflector, StageVariable, Target, VariableUse};
use crate::binary::{FunctionId, Instruction, TypeId, VariableId};
use crate::collections::sort_by_key;
use crate::grammar::{Decoration, ExecutionMode, ExecutionModel, StorageClass};
use crate::module::{EntryPointDeclaration, IdMap, Variable};

/// The offset and the size of a `VkPushConstantRange` are multiples of this.
const RANGE_UNIT: u64 = 4;

/// An entry point. It uses a variable if any function in its call graph names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name by which a client API selects it.
    pub name: String,
    /// The stage.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub execution_model: ExecutionModel,
    /// The function that runs.
    pub function: FunctionId,
    /// The index of its `OpEntryPoint`.
    pub instruction: u32,
    /// Its execution modes, in file order.
    pub execution_modes: Vec<DeclaredMode>,
    /// The invocations in a workgroup, in x, y and z.
    pub workgroup_size: Option<[u32; 3]>,
    /// For each of those, the `SpecId` that sets it.
    pub workgroup_size_spec_ids: [Option<u32>; 3],
    /// The bytes of workgroup memory that it uses. `None` where the module cannot tell.
    pub workgroup_memory_size: Option<u64>,
    /// The descriptors that it uses.
    pub descriptors: Vec<VariableId>,
    /// The push constant block that it uses.
    pub push_constant: Option<VariableId>,
    /// The bytes from that block's first member to the end of its last, widened to multiples of 4.
    pub push_constant_range: Option<ByteRange>,
    /// What it does with each variable that it uses, but for inputs, outputs and private ones.
    pub uses: Vec<VariableUse>,
    /// Its inputs. A block appears as its members.
    pub inputs: Vec<StageVariable>,
    /// Its outputs. A block appears as its members.
    pub outputs: Vec<StageVariable>,
    /// What it shares with other shaders by other means than inputs and outputs.
    pub payloads: Vec<Payload>,
}

impl EntryPoint {
    pub(crate) fn mode(&self, mode: ExecutionMode) -> Option<&DeclaredMode> {
        self.execution_modes.iter().find(|declared| declared.mode == mode)
    }
}

/// A run of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ByteRange {
    /// The first byte.
    pub offset: u64,
    /// The number of bytes.
    pub size: u64,
}

/// A ray payload, hit attribute, callable data, shader record or task payload.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Payload {
    /// The variable.
    pub id: VariableId,
    /// The variable's name.
    pub name: Option<String>,
    /// Which of these it is.
    #[cfg_attr(target_family = "wasm", tsify(type = "string"))]
    pub storage_class: StorageClass,
    /// Its `Location`.
    pub location: Option<u32>,
    /// Its type. A shader record's is among the report's layouts.
    pub type_id: TypeId,
    /// In bytes, as Vulkan counts it: ray data by the scalar rules, a task payload by std430.
    pub size: Option<u64>,
}

impl Reflector<'_> {
    #[inline(never)]
    pub(super) fn entry_points(&self, descriptors: &[Descriptor], heap_views: &IdMap) -> Vec<EntryPoint> {
        let declarations: Vec<_> = self.module.entry_points().collect();
        let roots: Vec<_> =
            declarations.iter().map(|found| self.module.function_index(found.function)).collect();
        let modes = ModeInstructions::new(self.module);
        let mut is_descriptor = self.module.id_map_for(descriptors.len());
        for descriptor in descriptors {
            is_descriptor.insert(descriptor.id.into(), 0);
        }
        let (mut entry_points, mut listers) =
            (Vec::with_capacity(declarations.len()), self.module.no_listers());
        for (declaration, uses) in declarations.iter().zip(self.uses_from(&roots, heap_views)) {
            let modes = Some(modes.of(declaration.function)).filter(|modes| self.budget.take(modes.len()));
            let mut entry_point = self.entry_point(declaration, modes.unwrap_or_default(), &uses);
            entry_point.descriptors = uses
                .iter()
                .map(|used| used.id)
                .filter(|&id| is_descriptor.get(id.into()).is_some())
                .collect();
            self.add_variables(&mut entry_point, declaration, uses, &mut listers);
            entry_points.push(entry_point);
        }
        entry_points
    }

    fn entry_point(
        &self,
        declaration: &EntryPointDeclaration,
        modes: &[(FunctionId, Instruction)],
        uses: &[VariableUse],
    ) -> EntryPoint {
        let WorkgroupSize { size, spec_ids } = self.module.workgroup_size(declaration);
        EntryPoint {
            name: declaration.name.to_string(),
            execution_model: declaration.execution_model,
            function: declaration.function,
            instruction: declaration.instruction.index(),
            execution_modes: modes.iter().filter_map(|&(_, mode)| self.declared_mode(mode)).collect(),
            workgroup_size: size,
            workgroup_size_spec_ids: spec_ids,
            workgroup_memory_size: self.workgroup_memory_size(declaration.function, uses),
            descriptors: Vec::new(),
            push_constant: None,
            push_constant_range: None,
            uses: Vec::new(),
            inputs: Vec::new(),
            outputs: Vec::new(),
            payloads: Vec::new(),
        }
    }

    /// Sorts the variables that an entry point lists or uses into its fields.
    fn add_variables(
        &self,
        entry_point: &mut EntryPoint,
        declaration: &EntryPointDeclaration,
        mut uses: Vec<VariableUse>,
        listers: &mut IdMap,
    ) {
        let mut by_id: Vec<_> = uses.iter().collect();
        sort_by_key(&mut by_id, |used| used.id.0.0.into());
        // Before SPIR-V 1.4 the interface may repeat a variable, and lists only inputs and outputs.
        for id in declaration.interface().chain(uses.iter().map(|used| used.id)) {
            let new = declaration.lists_anew(id, listers).then(|| self.module.variable(id));
            let Some(variable) = new.flatten() else { continue };
            let usage = by_id.binary_search_by_key(&id, |used| used.id).ok().map(|index| by_id[index]);
            let model = declaration.execution_model;
            match variable.storage_class {
                StorageClass::Input => {
                    self.add_stage_variable(&mut entry_point.inputs, variable, model, usage)
                }
                StorageClass::Output => {
                    self.add_stage_variable(&mut entry_point.outputs, variable, model, usage)
                }
                StorageClass::PushConstant if usage.is_some() => {
                    self.add_push_constant(entry_point, variable)
                }
                _ => entry_point.payloads.extend(self.payload(variable)),
            }
        }
        self.share_attribute_formats(&mut entry_point.inputs);
        uses.retain(|used| {
            let storage_class = self.module.variable(used.id).map(|variable| variable.storage_class);
            !matches!(storage_class, Some(StorageClass::Input | StorageClass::Output))
        });
        entry_point.uses = uses;
    }

    fn add_push_constant(&self, entry_point: &mut EntryPoint, variable: Variable) {
        let Some(measure) = variable.data_type.map(|id| self.layouts.measure(id)) else { return };
        let (mut start, mut end) =
            (measure.first_offset / RANGE_UNIT * RANGE_UNIT, round_up(measure.size, RANGE_UNIT));
        // Only `SPV_NV_push_constant_bank` allows several blocks.
        if let Some(other) = entry_point.push_constant_range {
            (start, end) = (start.min(other.offset), end.max(other.offset.saturating_add(other.size)));
        }
        entry_point.push_constant.get_or_insert(variable.id);
        entry_point.push_constant_range = Some(ByteRange { offset: start, size: end.saturating_sub(start) });
    }

    fn payload(&self, Variable { id, storage_class, data_type, .. }: Variable) -> Option<Payload> {
        let rule = match storage_class {
            StorageClass::RayPayloadKHR
            | StorageClass::IncomingRayPayloadKHR
            | StorageClass::HitAttributeKHR
            | StorageClass::HitObjectAttributeNV
            | StorageClass::HitObjectAttributeEXT
            | StorageClass::CallableDataKHR
            | StorageClass::IncomingCallableDataKHR => Some(LayoutRule::Scalar),
            StorageClass::TaskPayloadWorkgroupEXT => Some(LayoutRule::Std430),
            StorageClass::ShaderRecordBufferKHR | StorageClass::NodePayloadAMDX => None,
            _ => return None,
        };
        let measure = self.layouts.measure(data_type?);
        let size = match rule {
            Some(rule) => measure.is_known.then_some(measure.fit(rule).packed_size),
            None => (measure.size != 0).then_some(measure.size),
        };
        let location = Target::from(id).number(self.module, Decoration::Location);
        Some(Payload { id, name: self.name(id), storage_class, location, type_id: data_type?, size })
    }
}
