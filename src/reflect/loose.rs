//! Resources that have no set or no binding.

use serde::Serialize;

use super::{Descriptor, DescriptorType, Reflector, Target};
use crate::binary::{TypeId, VariableId};
use crate::grammar::{Decoration, StorageClass};
use crate::module::Variable;

/// One of OpenGL's uniforms outside a block, or a buffer, image or sampler that lacks a set or a binding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LooseResource {
    /// The variable.
    pub id: VariableId,
    /// The variable's name.
    pub name: Option<String>,
    /// The type of what it holds. A buffer's struct is among the report's layouts.
    pub type_id: TypeId,
    /// What a host would bind to it. `Unknown` for plain data.
    pub descriptor_type: DescriptorType,
    /// Its `DescriptorSet`.
    pub set: Option<u32>,
    /// Its `Binding`.
    pub binding: Option<u32>,
    /// Its first uniform location in OpenGL.
    pub location: Option<u32>,
    /// How many of those it takes: one for each element and member that is no array or struct.
    pub location_count: u64,
    /// The value of its initializer.
    pub initial_value: Option<String>,
}

impl Reflector<'_> {
    /// In file order. A sampler with both a binding and a location is among the descriptors too.
    pub(super) fn loose_resources(&self, descriptors: &[Descriptor]) -> Vec<LooseResource> {
        use StorageClass as S;
        let mut descriptors = descriptors.iter().peekable();
        let loose = self.variables.iter().filter(|it| {
            let is_descriptor = descriptors.next_if(|descriptor| descriptor.id == it.id).is_some();
            matches!(it.storage_class, S::Uniform | S::StorageBuffer | S::UniformConstant | S::AtomicCounter)
                && (!is_descriptor || Target::from(it.id).number(self.module, Decoration::Location).is_some())
        });
        loose.filter_map(|variable| self.loose_resource(variable)).collect()
    }

    fn loose_resource(&self, variable: &Variable) -> Option<LooseResource> {
        let (module, &Variable { id, data_type, initializer, .. }) = (self.module, variable);
        let number = |decoration| Target::from(id).number(module, decoration);
        // In a kernel, `UniformConstant` is constant memory. A descriptor heap is a built-in.
        if self.layouts.is_opencl() || number(Decoration::BuiltIn).is_some() {
            return None;
        }
        let location = number(Decoration::Location);
        let measure = self.layouts.measure(data_type?);
        Some(LooseResource {
            id,
            name: self.name(id),
            type_id: data_type?,
            descriptor_type: self.variable_descriptor_type(variable, Some(measure.innermost)),
            set: number(Decoration::DescriptorSet),
            binding: number(Decoration::Binding),
            location,
            location_count: if location.is_some() { measure.uniform_locations } else { 0 },
            initial_value: initializer
                .and_then(|id| module.constant(id))
                .map(|it| module.value_text(&it.value)),
        })
    }
}
